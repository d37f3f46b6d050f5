package comm

import (
	"runtime"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// planCache keeps the schedules of short collectives. Programs
// repeat those with the same arguments, and building one takes longer than running it.
type planCache struct {
	mu    spinlock.Mutex // held while a blocking one runs; a second goroutine does without
	plans *[planSets]planSet
	turn  int
}

const (
	planSetBits = 5
	planSets    = 1 << planSetBits
	planWays    = 2
	// maxPlanCounts bounds the cost of comparing the slices of a v or w form.
	maxPlanCounts = 64
)

type planSet struct {
	ways   [planWays]*keptPlan
	missed [planWays]uint32 // the hashes of the latest nonblocking calls that found no plan
}

type keptPlan struct {
	args     coll.Call // with slices of its own
	counted  bool      // args has counts, so a call that lacks them is another
	schedule sched.Schedule
}

// take locks the cache, or returns nil if another goroutine has. A nil cache finds nothing.
func (r *planCache) take() *planCache {
	if r.mu.TryLock() {
		return r
	}
	return nil
}

func (r *planCache) release() {
	if r != nil {
		r.mu.Unlock()
	}
}

func hashOf(args *coll.Call) uint32 {
	return uint32((uint64(args.Send.Address()>>1+args.Recv.Address()) + uint64(args.Kind)<<48 + uint64(args.Root)<<32) * 0x9e3779b97f4a7c15 >> 32)
}

func (r *planCache) setOf(args *coll.Call) *planSet {
	if r.plans == nil {
		r.plans = new([planSets]planSet)
		r.forgetAfterCollection()
	}
	return &r.plans[hashOf(args)>>(32-planSetBits)]
}

// repeats reports whether a call that has no plan has been seen lately. Keeping one for each
// nonblocking call would slow down the programs that always have new buffers.
func (r *planCache) repeats(args *coll.Call) bool {
	set, hash := r.setOf(args), hashOf(args)
	if slices.Contains(set.missed[:], hash) {
		return true
	}
	set.missed = [planWays]uint32{hash, set.missed[0]}
	return false
}

func (r *planCache) find(args *coll.Call) *sched.Schedule {
	if r == nil || r.plans == nil {
		return nil
	}
	for _, p := range &r.plans[hashOf(args)>>(32-planSetBits)].ways {
		if p == nil || p.args.Kind != args.Kind || p.args.Root != args.Root || p.args.Op != args.Op || p.args.InPlace != args.InPlace ||
			p.args.Send.Buffer != args.Send.Buffer || p.args.Send.Limit != args.Send.Limit ||
			p.args.Recv.Buffer != args.Recv.Buffer || p.args.Recv.Limit != args.Recv.Limit {
			continue
		}
		if p.schedule.Busy() {
			continue
		}
		if !p.counted && args.Send.Counts == nil && args.Recv.Counts == nil || sameSlices(&p.args.Send, &args.Send) && sameSlices(&p.args.Recv, &args.Recv) {
			return &p.schedule
		}
	}
	return nil
}

func sameSlices(a, b *coll.Side) bool {
	return slices.Equal(a.Counts, b.Counts) && slices.Equal(a.Displs, b.Displs) && slices.Equal(a.Types, b.Types) &&
		(a.Displs == nil) == (b.Displs == nil)
}

// keep returns a lasting schedule in place of s, which is from sched.Once, or else s if that is too large.
func (r *planCache) keep(args *coll.Call, s *sched.Schedule) *sched.Schedule {
	if max(len(args.Send.Counts), len(args.Recv.Counts)) > maxPlanCounts || !s.Small() {
		return s
	}
	ways := &r.setOf(args).ways
	way := slices.Index(ways[:], nil)
	if way < 0 {
		r.turn++
		way = r.turn % planWays
	}
	slot := &ways[way]
	if *slot == nil || (*slot).schedule.Busy() {
		*slot = new(keptPlan)
	}
	p := *slot
	copyCall(&p.args, args)
	p.counted = args.Send.Counts != nil || args.Recv.Counts != nil
	p.schedule.Swap(s)
	p.schedule.Polish()
	s.Discard()
	return &p.schedule
}

// copyCall gives dst slices of its own.
func copyCall(dst, src *coll.Call) {
	dst.Kind, dst.Root, dst.Op, dst.InPlace = src.Kind, src.Root, src.Op, src.InPlace
	copySide(&dst.Send, &src.Send)
	copySide(&dst.Recv, &src.Recv)
}

func copySide(dst, src *coll.Side) {
	dst.Buffer, dst.Limit = src.Buffer, src.Limit
	dst.Counts, dst.Types = append(dst.Counts[:0], src.Counts...), append(dst.Types[:0], src.Types...)
	dst.Displs = append(dst.Displs[:0], src.Displs...)
	if src.Displs == nil {
		dst.Displs = nil
	}
}

// forgetAfterCollection keeps the plans from holding on to the program's buffers.
func (r *planCache) forgetAfterCollection() {
	runtime.AddCleanup(new(*byte), func(r *planCache) {
		if !r.mu.TryLock() {
			r.forgetAfterCollection()
			return
		}
		r.plans = nil
		r.mu.Unlock()
	}, r)
}
