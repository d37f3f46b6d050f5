package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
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
	started  uint64
	pending  int
	flushes  []*flush
}

// NewSendBuffer returns a buffer of so many bytes, or an Automatic one.
func (e *Engine) NewSendBuffer(capacity int) *SendBuffer {
	return &SendBuffer{engine: e, capacity: capacity}
}

// Send sends a copy of the data, and does not wait. Its error names no call.
func (b *SendBuffer) Send(op *Op) error {
	e := b.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	size := op.Buf.Size()
	if !b.fits(size) {
		e.progress()
	}
	if !b.fits(size) {
		return errs.New(errs.Buffer, "the message needs %d+%d bytes, and %d of the attached %d are free",
			size, BsendOverhead, b.capacity-b.used, b.capacity)
	}
	if e.sendAtOnce(op) {
		return nil
	}
	r := e.requestFor(op)
	if op.Watch != nil { // the caller reports the rest: for the program, the send is over
		r.origin.Watch = &Watch{Follower: halves{}, Note: op.Watch.Note}
	}
	if op.Peer != e.config.Self { // which makes a copy anyway
		packed := make([]byte, size)
		op.Buf.Pack(packed, 0)
		r.buf = datatype.Bytes(packed)
		e.frame.Body = r.buf
	}
	e.startSend(r, false)
	if r.stage == complete {
		err := r.status.Err
		e.release(r)
		return err
	}
	b.used += size + BsendOverhead
	b.pending++
	b.started++
	number := b.started
	r.detached, r.needRare().onDone = true, func() { b.sent(number, size) }
	return nil
}

func (b *SendBuffer) fits(size int) bool {
	return b.capacity == Automatic || size+BsendOverhead <= b.capacity-b.used
}

func (b *SendBuffer) sent(number uint64, size int) {
	b.used -= size + BsendOverhead
	b.pending--
	b.flushes = slices.DeleteFunc(b.flushes, func(f *flush) bool {
		if number <= f.last {
			f.pending--
		}
		if f.pending == 0 {
			b.engine.resume(f.request)
		}
		return f.pending == 0
	})
}

// Flush starts an operation that completes when the messages now in the buffer have left it.
func (b *SendBuffer) Flush(origin *Origin) Handle {
	return b.engine.Start(origin, RecoveryLane, &flush{buffer: b})
}

// flush is the task of waiting for the messages up to number last.
type flush struct {
	buffer  *SendBuffer
	request *Request
	last    uint64
	pending int
}

func (f *flush) Step(r *Request) bool {
	b := f.buffer
	if f.request != nil || b.pending == 0 || r.Err() != nil {
		return true
	}
	f.request, f.last, f.pending = r, b.started, b.pending
	b.flushes = append(b.flushes, f)
	r.left++
	return false
}

func (f *flush) Cancel(r *Request, cause error) error {
	b := f.buffer
	if i := slices.Index(b.flushes, f); i >= 0 {
		b.flushes = slices.Delete(b.flushes, i, i+1)
		b.engine.resume(r)
	} else if f.request != nil {
		return nil // it has finished, and only waits for its step
	}
	r.status.Err, r.status.Cancelled = cause, true
	return nil
}

func (*flush) Touches([]byte) bool { return false }
