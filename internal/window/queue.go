package window

import (
	"cmp"
	"encoding/binary"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// queue is the origin's side of a ring. From collected to tail the ring is in use.
type queue struct {
	ring
	collected, published, tail uint32
	claimed                    uint32        // up to here its lines are likely to be in this rank's cache
	fetches                    []fetch       // of the records in use
	cost                       time.Duration // what the kernel would take for those that nobody waits for yet
	// After the target has not come in time, so many waits are skipped. Each further miss doubles that.
	skips, penalty int

	spanCache // of the step that is being queued
}

// fetch is a buffer that a queued step uses: for its result or, with no old bytes, as its lent operand.
type fetch struct {
	buf    datatype.Buffer
	offset int
	old    []byte // in the ring
}

// What the kernel's copies cost, roughly.
const (
	callCost     = 1500 * time.Nanosecond
	runCost      = 400 * time.Nanosecond
	bytesPerNano = 8
)

// The pace of a wait for the target.
const (
	callAfter     = 1000 * time.Nanosecond // one that polls the ring has come by then
	progressAfter = 5 * time.Microsecond
	wakeCost      = 50 * time.Microsecond // from here on, even a target that sleeps or computes is the faster way
	pollsPerClock = 16
	maxPenalty    = 64
	// So many bytes are published without a flush, so that the target can start on them.
	publishAfter = 4 << 10
	claimAhead   = 1 << 10
)

// An Accumulate lends an operand from this length on: the target then has the kernel copy it once.
const minLent = 32 << 10

// enqueue appends an access whose units fit a step of limit bytes. Flags are those of its records.
func (r *remote) enqueue(p *plan, flags uint8, limit int) error {
	q := &r.queue
	for offset, n := 0, 0; offset < p.size; offset += n {
		n = p.piece(offset, limit)
		q.find(p, offset, n)
		size := recordBytes(flags, p.writes(), n, len(q.spans))
		var err error
		switch {
		case size <= len(q.data)/2: // so that an empty ring has room, wherever its tail is
			err = r.push(p, flags, offset, n, size)
			q.cost += costOf(p, n, q.runs)
		case n > p.unit: // the layout is irregular
			limit, n = max(n/2, p.unit), 0
		default: // one element of very many runs
			err = r.performAlone(p, offset, n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func costOf(p *plan, n, runs int) time.Duration {
	cost := time.Duration(runs)*runCost + time.Duration(n/bytesPerNano)
	if p.Verb > Get { // a read and a write, which share no call with other steps
		return 2 * (cost + callCost)
	}
	return cost
}

// push appends the record, of size bytes, for n packed bytes of an access from offset on. They lie in r.queue.spans.
func (r *remote) push(p *plan, flags uint8, offset, n, size int) error {
	q := &r.queue
	mem, err := r.reserve(size)
	if err != nil {
		return err
	}
	*q.recordAt(q.tail) = record{p.op, flags, uint16(n - 1), uint16(len(q.spans))}
	spans := view[span](mem[recordSize:], len(q.spans))
	for i := range spans {
		spans[i] = q.spans[i]
	}
	mem = mem[recordSize+len(spans)*spanSize:]
	if flags&flagLent != 0 {
		operand, _ := p.Origin.Contiguous()
		binary.NativeEndian.PutUint64(mem, uint64(addressOf(operand[offset:])))
		q.fetches = append(q.fetches, fetch{buf: p.Origin})
	} else if p.writes() {
		p.Origin.Pack(mem[:n], offset)
		mem = mem[n:]
	}
	if p.compare != nil {
		mem = mem[copy(mem, p.compare):]
	}
	if p.fetch {
		q.fetches = append(q.fetches, fetch{p.Result, offset, mem[:n]})
	}
	q.tail += uint32(size)
	if q.tail-q.published >= publishAfter || flags&flagLent != 0 {
		r.offer()
	}
	return nil
}

// reserve returns size bytes at the tail, which it moves to the start of the ring if they would not fit before the end.
func (r *remote) reserve(size int) ([]byte, error) {
	q := &r.queue
	for {
		mem, needed := q.at(q.tail), size
		if len(mem) < size {
			needed += len(mem)
		}
		switch {
		case q.room() < needed:
			if err := r.makeRoom(needed); err != nil {
				return nil, err
			}
		case len(mem) < size:
			*q.recordAt(q.tail) = record{flags: padToEnd}
			q.tail += uint32(len(mem))
		default:
			if q.tail != q.published && !reached(q.claimed, q.tail+uint32(size)) {
				// In a run of records, take the next lines from the target's cache together rather than one by one.
				n := min(claimAhead, len(mem), q.room())
				clear(mem[:n])
				q.claimed = q.tail + uint32(n)
			}
			return mem[:size], nil
		}
	}
}

// offer lets the target start on the records, if that needs no wait.
func (r *remote) offer() {
	q := &r.queue
	if q.published == q.tail || !r.settled() {
		return
	}
	q.publish()
	if q.skips == 0 && !q.polled.Load() {
		r.call()
	}
}

func (q *queue) room() int { return len(q.data) - int(q.tail-q.collected) }

func (r *remote) makeRoom(size int) error {
	q := &r.queue
	if len(q.fetches) == 0 {
		q.collected = q.head.Load()
	}
	if q.room() >= size {
		return nil
	}
	return r.drainQueue()
}

// performAlone carries out a step that no ring could hold.
func (r *remote) performAlone(p *plan, offset, n int) error {
	if err := cmp.Or(r.overtake(), r.alive()); err != nil {
		return err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	r.toggleVisit()
	defer r.toggleVisit()
	return r.performNow(s, p, offset, n)
}

// settled reports whether the target has applied all that any rank queued before this one's last fence.
func (r *remote) settled() bool { return reached(r.gate.settled.Load(), r.window.fenced.Load()) }

// awaitSettled is short: the target has entered that fence, and all others have too.
func (r *remote) awaitSettled() error {
	for b := (backoff{}); !r.settled(); b.pause() {
		if b.patient() {
			if err := cmp.Or(r.window.loss(r.rank), r.window.halted()); err != nil {
				return err
			}
		}
	}
	return nil
}

// publish leaves the rest of the tail's line unused, so that the two sides never write the same one.
func (q *queue) publish() {
	if q.tail%cacheLine != 0 {
		*q.recordAt(q.tail) = record{}
		q.tail = (q.tail + cacheLine) &^ (cacheLine - 1)
	}
	q.published = q.tail
	q.cursors.tail.Store(q.tail)
}

// publish lets the target see the records. If it fails they are dropped, so that no buffer is written later.
func (r *remote) publish() error {
	q := &r.queue
	if q.published == q.tail {
		return nil
	}
	err := r.awaitSettled()
	if err == nil {
		q.publish()
	} else {
		q.tail, q.fetches = q.published, nil
	}
	return err
}

// attendRequest is never written.
var attendRequest = []byte{}

// call has the target's progress look at the ring. This side has stored tail and loads called,
// and the handler does the reverse, so a request that is still on its way will find the records.
func (r *remote) call() {
	if called := &r.queue.called; !called.Load() {
		called.Store(true)
		c := r.window.comm
		c.Engine().Ask(c.Peer(r.rank), c.ServiceContext(), attendRequest)
	}
}

// drainQueue returns when all records have been applied, and their results delivered.
func (r *remote) drainQueue() error {
	q := &r.queue
	if q.collected == q.tail {
		return nil
	}
	err := r.publish()
	if err == nil && !r.leaveToTarget() {
		err = r.applyOwn()
	}
	if err == nil && q.failure.Load() != 0 {
		err = errOutside(r.rank)
		if q.failure.Swap(0) == failedToRead {
			err = errs.New(errs.Other, "the kernel did not let rank %d read an operand; with TUTTI_CROSS_COPY=off it need not", r.rank)
		}
	}
	for i := 0; i < len(q.fetches) && err == nil; i++ {
		f := &q.fetches[i]
		f.buf.Unpack(f.old, f.offset)
	}
	clear(q.fetches)
	r.fail(err) // it may be that of any record, and not only of the caller's
	q.fetches, q.collected, q.cost = q.fetches[:0], q.head.Load(), 0
	return err
}

var clockStart = time.Now()

// leaveToTarget waits for as long as the kernel would take, and reports whether the target has applied the records by then.
func (r *remote) leaveToTarget() bool {
	w, q := r.window, &r.queue
	patience := q.cost + callCost
	if q.head.Load() == q.tail {
		return true
	}
	if q.skips > 0 && patience < wakeCost {
		q.skips--
		w.attend()
		return false
	}
	if !q.polled.Load() {
		r.call()
	}
	var since time.Duration // when head was first seen where it is
	seen := q.tail
	for polls := 1; ; polls++ {
		head := q.head.Load()
		if len(q.fetches) > 0 {
			q.touch(q.tail - cacheLine)
		}
		if head == q.tail {
			q.skips, q.penalty = 0, 0
			if !q.prompt.Load() {
				q.prompt.Store(true)
			}
			return true
		}
		if w.attend() || polls%pollsPerClock != 0 {
			continue
		}
		now := time.Since(clockStart)
		if head != seen {
			seen, since = head, now
		}
		switch waited := now - since; {
		case waited > patience:
			q.skips, q.penalty = q.penalty, min(2*q.penalty+1, maxPenalty)
			q.prompt.Store(false)
			return false
		case waited > progressAfter:
			_ = w.progress() // which also hands over a core that the target may need
			fallthrough
		case waited > callAfter+patience/8: // a call may wake a goroutine there, so long work gets more time
			r.call()
		}
	}
}

// applyOwn applies the records through the kernel. Those from a failure on are dropped.
func (r *remote) applyOwn() error {
	q := &r.queue
	if err := r.latch(); err != nil {
		return err
	}
	defer r.unlatch()
	if q.head.Load() == q.tail {
		return nil
	}
	q.applying.Store(true)
	q.polled.Store(false)
	err := r.alive()
	if err == nil {
		s := scratches.Get().(*scratch)
		err = r.applyRecords(s, q.ring, q.tail, nil)
		scratches.Put(s)
	}
	q.head.Store(q.tail)
	q.applying.Store(false)
	return err
}
