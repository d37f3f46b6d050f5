package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// fabricState is empty unless one of the transports is a Fabric.
type fabricState struct {
	fabric     transport.Fabric
	accesses   map[*transport.Access]func(error) // those under way, and who hears of their end
	reaches    map[uint64]*Reach                 // by context
	accessDone func(*transport.Access, error)    // onAccessDone, bound once
	spareReads []*offerRead
}

// startAccess calls done under the lock, from a poll or from FailAll.
func (e *Engine) startAccess(a *transport.Access, done func(error)) {
	e.accesses[a], a.Done = done, e.accessDone
	e.fabric.Start(a)
	e.mu.Need()
}

func (e *Engine) onAccessDone(a *transport.Access, err error) {
	e.settleCaller()
	e.chores++
	e.endAccess(a, err)
}

func (e *Engine) endAccess(a *transport.Access, err error) {
	done := e.accesses[a]
	delete(e.accesses, a)
	if err != nil && e.lostPeer(a.Peer) != nil {
		err = e.lostPeer(a.Peer)
	}
	done(err)
}

// exposeSend names the buffer of a send to its receiver, until the send completes.
func (e *Engine) exposeSend(p *peer, r *Request) transport.Region {
	mem, contiguous := r.buf.Contiguous()
	if !p.onFabric || !contiguous || len(mem) < minDirect {
		return expose(p, r.buf)
	}
	x := e.fabric.Expose(mem, false)
	if x == nil {
		return transport.Region{}
	}
	r.needRare().exposure = x
	return x.Region()
}

// offerRead is the remote read that fills a receive.
type offerRead struct {
	access  transport.Access
	receive *Request
	name    uint64      // of the offer
	done    func(error) // end, bound once
}

// readOffer fills a receive, which has matched and is contiguous, with one remote read.
func (e *Engine) readOffer(p *peer, r *Request, offer control, n int) {
	mem, _ := r.buf.Contiguous()
	r.reading = true
	read := takeLast(&e.spareReads)
	if read == nil {
		read = new(offerRead)
		read.done = read.end
	}
	read.access = transport.Access{Peer: p.number, Region: offer.region, Verb: transport.Read, Result: mem[:n]}
	read.receive, read.name = r, offer.name
	e.startAccess(&read.access, read.done)
}

func (read *offerRead) end(err error) {
	r, e := read.receive, read.receive.engine
	if err != nil { // and then the fabric may still refer to it
		e.fail(r, err)
		return
	}
	p, name, n := e.peer(read.access.Peer), read.name, read.access.Size()
	*read = offerRead{done: read.done}
	if len(e.spareReads) < maxSpareRequests {
		e.spareReads = append(e.spareReads, read)
	}
	e.signal(p, frameMoved, name, uint64(n))
	e.moved(r, n)
}

// Confirm returns when the process may exit without losing what it has sent. Only a fabric can be holding any.
func (e *Engine) Confirm() {
	if e.fabric != nil {
		e.Echo()
	}
}

// Reach is one rank's end of a window on the fabric: its exposed part, and its accesses to those of others.
type Reach struct {
	engine   *Engine
	context  uint64
	exposure transport.Exposure // nil if the part is empty
	pending  map[int]int        // accesses, by peer
	retiring map[int]uint64     // by peer that takes its part back: the name of its request, or 0 once that is answered
	closed   bool
}

// HasFabric reports whether the rank has one. All ranks of a job agree.
func (e *Engine) HasFabric() bool { return e.fabric != nil }

// HasAtomics reports whether the fabric has them for a kind.
func (e *Engine) HasAtomics(kind datatype.Kind) bool { return e.fabric.HasAtomics(kind) }

// OpenReach exposes mem to the ranks of this job whose windows have the same context. It returns nil if the fabric cannot do that.
func (e *Engine) OpenReach(context uint64, mem []byte) (r *Reach, region transport.Region) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.halted != nil {
		return nil, region
	}
	r = &Reach{engine: e, context: context, pending: map[int]int{}, retiring: map[int]uint64{}}
	if len(mem) > 0 {
		if r.exposure = e.fabric.Expose(mem, true); r.exposure == nil {
			return nil, region
		}
		region = r.exposure.Region()
	}
	e.reaches[context] = r
	return r, region
}

// Start begins an access, and later calls done as a handler is. It returns false, and does
// neither, if the peer has retired its part or the rank has ended.
func (r *Reach) Start(a *transport.Access, done func(error)) bool {
	e := r.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if _, retired := r.retiring[a.Peer]; retired || r.closed || e.halted != nil {
		return false
	}
	r.pending[a.Peer]++
	e.startAccess(a, func(err error) {
		if r.pending[a.Peer]--; r.pending[a.Peer] == 0 {
			delete(r.pending, a.Peer)
		}
		r.answerRetirement(a.Peer)
		e.calls.push(handlerCall{done: done, err: err})
	})
	return true
}

// Retire returns when each of the peers has ended its accesses to this rank's part, and will start no more.
func (r *Reach) Retire(peers []int) {
	e := r.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	var answers []Handle
	for _, number := range peers {
		if p := e.peer(number); p.lost == nil && e.halted == nil {
			answers = append(answers, e.startQuestion(p, frameRetire, r.context))
		}
	}
	e.blockAll(answers)
}

func (e *Engine) onRetire(p *peer, name, context uint64) {
	r := e.reaches[context]
	if r == nil {
		e.answer(p, name)
		return
	}
	r.retiring[p.number] = name
	r.answerRetirement(p.number)
}

func (r *Reach) answerRetirement(peer int) {
	if name := r.retiring[peer]; name != 0 && r.pending[peer] == 0 {
		r.retiring[peer] = 0
		r.engine.answer(r.engine.peer(peer), name)
	}
}

// Close withdraws the part. No rank may have an access to it left, nor this one to any.
func (r *Reach) Close() {
	e := r.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if r.closed {
		return
	}
	r.closed = true
	delete(e.reaches, r.context)
	if r.exposure != nil && e.halted == nil { // or else the transport's own Close does
		r.exposure.Withdraw()
	}
}
