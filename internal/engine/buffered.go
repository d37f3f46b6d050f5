package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// BsendOverhead is what a buffered message takes beyond its bytes.
const BsendOverhead = 64

// Automatic is the capacity of a buffer that grows as needed.
const Automatic = -1

// SendBuffer accounts for buffered sends. The copies themselves are on the heap.
type SendBuffer struct {
	engine   *Engine
	capacity int
	used     int
	batches  queue[*batch] // oldest first; new messages join the last
}

// batch is the messages that were sent between two flushes.
type batch struct {
	pending int
	flush   *flush // waits for this batch and the earlier ones; nil if it is the last, or cancelled
}

// NewSendBuffer returns a buffer of so many bytes, or an Automatic one.
func (e *Engine) NewSendBuffer(capacity int) *SendBuffer {
	b := &SendBuffer{engine: e, capacity: capacity}
	b.batches.push(new(batch))
	return b
}

// Send sends a copy of the data, and does not wait. Its error names no call.
func (b *SendBuffer) Send(op *Op) error {
	e := b.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	size := op.Buf.Size()
	if !b.fits(size) {
		e.progress(1, nil)
	}
	if !b.fits(size) {
		return errs.New(errs.Buffer, "the message needs %d+%d bytes, and %d of the attached %d are free",
			size, BsendOverhead, b.capacity-b.used, b.capacity)
	}
	if e.sendAtOnce(op) {
		return nil
	}
	own := *op
	if op.Watch != nil { // the caller reports the rest: for the program, the send is over
		own.Watch = &Watch{Follower: halves{}, Note: op.Watch.Note}
	}
	if op.Peer != e.config.Self { // which makes a copy anyway
		packed := make([]byte, size)
		op.Buf.Pack(packed, 0)
		own.Buf = datatype.Bytes(packed)
		e.frame.Body = own.Buf
	}
	r := e.requestFor(&own)
	e.startSend(r, false)
	if r.stage == complete {
		err := r.status.Err
		e.release(r)
		return err
	}
	r.origin.Ctx = nil // the call has succeeded, so nobody would hear of a withdrawal
	b.used += size + BsendOverhead
	last := b.lastBatch()
	last.pending++
	r.detached, r.needRare().onDone = true, func() { b.sent(last, size) }
	return nil
}

func (b *SendBuffer) lastBatch() *batch { return *b.batches.at(b.batches.size - 1) }

func (b *SendBuffer) fits(size int) bool {
	return b.capacity == Automatic || size+BsendOverhead <= b.capacity-b.used
}

func (b *SendBuffer) sent(of *batch, size int) {
	b.used -= size + BsendOverhead
	of.pending--
	for b.batches.size > 1 && (*b.batches.at(0)).pending == 0 {
		if f := b.batches.pop().flush; f != nil {
			f.batch = nil
			b.engine.resume(f.request)
		}
	}
}

// Flush starts an operation that completes when the messages now in the buffer have left it.
func (b *SendBuffer) Flush(origin *Origin) Handle {
	return b.engine.Start(&Op{Origin: *origin, Key: match.Key{Context: RecoveryContext}}, &flush{buffer: b})
}

// flush is the task of waiting for a batch.
type flush struct {
	buffer  *SendBuffer
	request *Request
	batch   *batch // nil unless it waits
}

func (f *flush) Step(r *Request) bool {
	b := f.buffer
	if f.request != nil || b.used == 0 || r.Err() != nil {
		return true
	}
	f.request, f.batch = r, b.lastBatch()
	f.batch.flush = f
	b.batches.push(new(batch))
	r.left++
	return false
}

func (f *flush) Cancel(r *Request, cause error) error {
	if f.batch != nil {
		f.batch.flush, f.batch = nil, nil
		f.buffer.engine.resume(r)
	} else if f.request != nil {
		return nil // it has finished, and only waits for its step
	}
	r.status.Err, r.status.Cancelled = cause, true
	return nil
}

func (*flush) Buffers(func(datatype.Buffer)) {}
