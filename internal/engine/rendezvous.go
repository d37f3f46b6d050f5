package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// A rendezvous starts with the sender's offer. Once that matches, the receiver
// decides how each range moves: it reads the range itself, or pulls it, and
// the sender then writes or streams it. Each side counts down the bytes, and
// tells the other of those that it moved directly.

const (
	// minDirect bytes are worth a direct copy, and minSplit are worth one by each side.
	minDirect = 4 << 10
	minSplit  = 32 << 10
	// A sender that must first get a core back is worth waiting for only from minCrowdedSplit on.
	minCrowdedSplit = 512 << 10
	// maxCopyStep bounds how long a copy holds the lock, and stalls the collector.
	maxCopyStep = 1 << 20
)

// directCopy is a range that this rank is to copy to or from its peer's memory.
type directCopy struct {
	request Handle
	remote  control // the peer's request and region, with the range that is left
	write   bool
	done    int // bytes that the peer has not yet been told of

	// A ticket is the receiver's offer of a range. The sender's copy must accept it
	// first. The receiver's takes it back last, and then goes on with that range.
	ticket       int
	sharedOffset int
	sharedLength int
}

func expose(p *peer, buf datatype.Buffer) transport.Region {
	if mem, ok := buf.Contiguous(); ok && p.direct != nil && len(mem) >= minDirect {
		return p.direct.Expose(mem)
	}
	return transport.Region{}
}

func (e *Engine) onOffer(p *peer, h *transport.Header, offer control) {
	envelope, stamp := unstamp(envelopeOf(h), p.number)
	c := e.record(envelope.Context)
	receive := c.posted.Take(envelope)
	if receive != nil && !receive.Value.Owner.claims {
		e.noteMatch(receive.Value.Owner, p, envelope, offer.length)
		e.accept(p, receive.Value.Owner, envelope, stamp, offer)
		return
	}
	e.arrive(c, p, e.newOffer(envelope, stamp, p.number, offer), receive)
}

// accept starts the transfer of an offer that has matched r.
func (e *Engine) accept(p *peer, r *Request, envelope match.Key, stamp Stamp, offer control) {
	n := r.matched(envelope, stamp, p.number, offer.length)
	if p.lost != nil {
		e.fail(r, p.lost)
		return
	}
	if n < offer.length || n == 0 {
		e.signal(p, frameMoved, offer.name, uint64(offer.length-n))
	}
	if n == 0 {
		e.finish(r)
		return
	}
	e.names.give(r)
	_, contiguous := r.buf.Contiguous()
	if p.onFabric && contiguous && offer.region != (transport.Region{}) {
		e.readOffer(p, r, offer, n)
		return
	}
	if p.direct == nil || !contiguous || offer.region == (transport.Region{}) {
		e.pull(p, offer.name, 0, control{name: r.name, length: n, region: expose(p, r.buf)})
		return
	}
	c := directCopy{request: r.handle(), remote: control{name: offer.name, length: n, region: offer.region}}
	// In an exchange both sides have copying to do already, and each had better fill its own cache.
	if exchanging := p.lastOffer.request != nil && p.lastOffer.pending(); !exchanging && e.worthSplitting(p, n) {
		e.share(p, r, &c)
	}
	e.copies.push(c)
	e.mu.Need()
}

func (e *Engine) worthSplitting(p *peer, n int) bool {
	return n >= minCrowdedSplit || n >= minSplit && (!e.mu.SharesCore() || e.onCore(p))
}

// share offers half of a copy to the sender. The lower peer takes the first
// half whichever way the data goes, so what it passes back is in its own cache.
func (e *Engine) share(p *peer, r *Request, c *directCopy) {
	region := expose(p, r.buf)
	if region == (transport.Region{}) {
		return
	}
	if c.ticket = p.direct.Offer(r.name); c.ticket == 0 {
		return
	}
	n := c.remote.length
	half := n / 2 &^ 63
	if e.config.Self < p.number {
		c.remote.length, c.sharedOffset, c.sharedLength = half, half, n-half
	} else {
		c.remote.offset, c.remote.length, c.sharedLength = half, n-half, half
	}
	e.pull(p, c.remote.name, c.ticket, control{r.name, c.sharedOffset, c.sharedLength, region})
}

func (e *Engine) pull(p *peer, send uint64, ticket int, c control) {
	e.sendControl(p, transport.Header{Kind: framePull, A: send, B: uint64(ticket)}, c)
}

func (e *Engine) onPull(p *peer, name uint64, ticket int, pull control) (valid bool) {
	r := e.named(name, p)
	if r == nil {
		return true
	}
	if pull.length == 0 || pull.length > r.buf.Size()-pull.offset || ticket != 0 && p.direct == nil {
		return false
	}
	r.stage = moving
	if ticket != 0 && e.mu.SharesCore() && e.names.inUse() > 1 {
		return true // its other receivers keep the cores busy, and each had better fill its own cache
	}
	_, contiguous := r.buf.Contiguous()
	if ticket != 0 || p.direct != nil && contiguous && pull.region != (transport.Region{}) {
		e.copies.push(directCopy{request: r.handle(), remote: pull, write: true, ticket: ticket})
		e.mu.Need()
	} else {
		e.stream(p, r, pull)
	}
	return true
}

func (e *Engine) stream(p *peer, r *Request, pull control) {
	item := e.newParcel(parcelStream)
	item.frame = transport.Frame{Header: transport.Header{Kind: frameData, A: pull.name}, Body: r.buf}
	item.send, item.end = r.handle(), pull.offset+pull.length
	item.aimAt(pull.offset)
	e.post(p, item)
}

// stepCopy does a bounded part of the oldest direct copy.
func (e *Engine) stepCopy() {
	c := e.copies.at(0)
	if !c.request.pending() {
		e.copies.pop()
		return
	}
	r := c.request.request
	p := e.peer(r.peer)
	if c.write && c.ticket != 0 {
		if !p.direct.Accept(c.ticket, c.remote.name) {
			e.copies.pop()
			return
		}
		c.ticket = 0
	}
	e.copyPart(p, r, c)
	if c.remote.length > 0 {
		return
	}
	if c.ticket != 0 && p.direct.Retract(c.ticket, r.name) {
		c.ticket, c.remote.offset, c.remote.length = 0, c.sharedOffset, c.sharedLength
		return
	}
	if last := e.copies.pop(); last.done > 0 {
		e.signal(p, frameMoved, last.remote.name, uint64(last.done))
		e.moved(r, last.done)
	}
}

// copyPart advances c, or hands what is left of it to the frames if the copy is refused.
func (e *Engine) copyPart(p *peer, r *Request, c *directCopy) {
	mem, _ := r.buf.Contiguous()
	part := mem[c.remote.offset:][:min(c.remote.length, maxCopyStep)]
	var err error
	if c.write {
		err = p.direct.Write(part, c.remote.region, c.remote.offset)
	} else {
		err = p.direct.Read(part, c.remote.region, c.remote.offset)
	}
	if err == nil {
		c.remote.offset += len(part)
		c.remote.length -= len(part)
		c.done += len(part)
		return
	}
	rest := c.remote
	c.remote.length = 0
	if c.write {
		e.stream(p, r, rest)
	} else {
		e.pull(p, rest.name, 0, control{name: r.name, offset: rest.offset, length: rest.length})
	}
}
