package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Precv is a partitioned receive. It receives the sender's pieces, however its own buffer is cut.
type Precv struct {
	partitioned
	hello  Handle // the receive of the greeting
	broken error  // why there is none

	incoming []Handle // this round's receives, by piece; null once the data is in Buf
	stage    []byte   // where they land if they end within items of a layout with holes
}

// NewPrecv waits for the sender's greeting, without blocking.
func (e *Engine) NewPrecv(c *Channel) *Precv {
	p := new(Precv)
	if p.Channel, p.engine = *c, e; c.Peer == NoPeer {
		return p
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	words := make([]byte, greetingSize)
	r := e.requestFor(&Op{Key: p.greetingKey(), Peer: c.Peer, Buf: datatype.Bytes(words)})
	r.detached, p.hello = true, r.handle()
	r.needRare().onDone = func() {
		if p.broken = r.status.Err; p.broken == nil {
			p.greeting, p.broken = decodeGreeting(words)
		}
	}
	e.startReceive(r)
	return p
}

// Start starts a round. The one before must have completed.
func (p *Precv) Start(watch *Watch) Handle { return p.start(watch, p) }

// Step implements Task.
func (p *Precv) Step(r *Request) (over bool) {
	if p.round == nil {
		p.begin(r)
		p.incoming = p.incoming[:0]
	}
	r.Fail(p.broken)
	switch {
	case r.Err() != nil:
		return p.end(r)
	case p.hello.pending():
		p.hello.request.parent, p.hello.request.detached = r, false
		r.left++
	case len(p.incoming) == 0:
		p.post(r)
	default:
		p.settle(0, p.pieces)
		r.status.describe(p.Key, p.bytes, p.Unit)
		return p.end(r)
	}
	return false
}

// post starts a receive for each piece. If the sizes do not suit it discards them, so that the sender need not wait.
func (p *Precv) post(r *Request) {
	if size := p.Buf.Size(); p.bytes > size || p.bytes < size && !p.MayBeLonger {
		class := errs.Count
		if p.bytes > size {
			class = errs.Truncate
		}
		r.Fail(errs.New(class, "the partitioned send from rank %d with tag %d has %d bytes, and the buffer has %d", p.Key.Source, p.Key.Tag, p.bytes, size))
	}
	fits := r.Err() == nil
	for i := range p.pieces {
		op := Op{Key: p.pieceKey(i), Peer: p.Peer}
		if fits {
			op.Buf = p.landing(i)
		}
		if i == 0 {
			p.watchFirst(&op)
		}
		child := r.child(&op)
		p.incoming = append(p.incoming, child.handle())
		p.engine.startReceive(child)
	}
}

// landing returns the memory for a piece.
func (p *Precv) landing(i int) datatype.Buffer {
	size := p.bytes / p.pieces
	if size == 0 {
		return datatype.Buffer{}
	}
	if item := p.Buf.Type.Size(); size%item == 0 {
		count := size / item
		return p.Buf.Slice(i*count, count)
	}
	mem, contiguous := p.Buf.Contiguous()
	if !contiguous {
		if p.stage == nil {
			p.stage = make([]byte, p.bytes)
		}
		mem = p.stage
	}
	return datatype.Bytes(mem[i*size:][:size])
}

// piecesOf returns the range of the pieces that reach into a partition.
func (p *Precv) piecesOf(partition int) (first, end int) {
	piece, size := p.bytes/p.pieces, p.Buf.Size()/p.Partitions
	if piece == 0 { // any length will do that both sides cut evenly
		piece, size = p.Partitions, p.pieces
	}
	return partition * size / piece, min(((partition+1)*size+piece-1)/piece, p.pieces)
}

// settle reports whether the pieces from first up to end are in Buf, and unpacks those that it finds staged.
func (p *Precv) settle(first, end int) bool {
	for i := first; i < end; i++ {
		h := &p.incoming[i]
		if h.request == nil {
			continue
		}
		if h.pending() {
			return false
		}
		if *h = (Handle{}); p.stage != nil {
			size := p.bytes / p.pieces
			p.Buf.Unpack(p.stage[i*size:][:size], i*size)
		}
	}
	return true
}

// Arrived polls, and reports whether a partition holds this round's data. Between rounds all do, unless the last failed.
func (p *Precv) Arrived(partition int) (bool, error) {
	if err := p.checkPartition(partition); err != nil {
		return false, err
	}
	e := p.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	if arrived, err := p.look(partition); arrived || err != nil {
		return arrived, err
	}
	e.pollOnce(1, nil, nil)
	return p.look(partition)
}

func (p *Precv) look(partition int) (bool, error) {
	switch {
	case p.round == nil && p.failure != nil:
		return false, p.failure
	case p.round == nil:
	case p.round.Err() != nil || len(p.incoming) == 0:
		return false, p.round.Err()
	case !p.settle(p.piecesOf(partition)):
		return false, nil
	}
	if p.follower != nil {
		p.follower.Arrived(partition)
	}
	return true, nil
}

func (p *Precv) describe(op *Operation) { op.Key, op.Peer = p.Key, p.Peer }
