package comm

import (
	"runtime"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// recentPlans keeps the schedules of short collectives. Programs
// repeat those with the same arguments, and building one takes longer than running it.
type recentPlans struct {
	mu    spinlock.Mutex // held while a blocking one runs; a second goroutine does without
	plans *[recentSets]recentSet
	turn  int
}

const (
	recentSetBits = 5
	recentSets    = 1 << recentSetBits
	recentWays    = 2
	// maxRecentCounts bounds the cost of comparing the slices of a v or w form.
	maxRecentCounts = 64
)

type recentSet struct {
	ways   [recentWays]*recentPlan
	missed [recentWays]uint32 // the hashes of the latest nonblocking calls that found no plan
}

type recentPlan struct {
	args     coll.Call // with slices of its own
	counted  bool      // args has counts, so a call that lacks them is another
	schedule sched.Schedule
}

func hashOf(args *coll.Call) uint32 {
	return uint32((uint64(args.Send.Address()>>1+args.Recv.Address()) + uint64(args.Kind)<<48 + uint64(args.Root)<<32) * 0x9e3779b97f4a7c15 >> 32)
}

func (r *recentPlans) setOf(args *coll.Call) *recentSet {
	if r.plans == nil {
		r.plans = new([recentSets]recentSet)
		r.forgetAfterCollection()
	}
	return &r.plans[hashOf(args)>>(32-recentSetBits)]
}

// repeats reports whether a call that has no plan has been seen lately. Keeping one for each
// nonblocking call would slow down the programs that always have new buffers.
func (r *recentPlans) repeats(args *coll.Call) bool {
	set, hash := r.setOf(args), hashOf(args)
	if slices.Contains(set.missed[:], hash) {
		return true
	}
	set.missed = [recentWays]uint32{hash, set.missed[0]}
	return false
}

func (r *recentPlans) find(args *coll.Call) *sched.Schedule {
	for _, p := range &r.setOf(args).ways {
		if p != nil && !p.schedule.Busy() && p.args.Kind == args.Kind && p.args.Root == args.Root && p.args.Op == args.Op && p.args.InPlace == args.InPlace &&
			p.args.Send.Buffer == args.Send.Buffer && p.args.Send.Limit == args.Send.Limit &&
			p.args.Recv.Buffer == args.Recv.Buffer && p.args.Recv.Limit == args.Recv.Limit &&
			(!p.counted && args.Send.Counts == nil && args.Recv.Counts == nil || sameSlices(&p.args.Send, &args.Send) && sameSlices(&p.args.Recv, &args.Recv)) {
			return &p.schedule
		}
	}
	return nil
}

func sameSlices(a, b *coll.Side) bool {
	return slices.Equal(a.Counts, b.Counts) && slices.Equal(a.Displs, b.Displs) && slices.Equal(a.Types, b.Types) &&
		(a.Displs == nil) == (b.Displs == nil)
}

// keep takes over the steps of a short schedule, and leaves it empty. It returns nil for any other.
func (r *recentPlans) keep(args *coll.Call, s *sched.Schedule) *sched.Schedule {
	if max(len(args.Send.Counts), len(args.Recv.Counts)) > maxRecentCounts || !s.MakeQuick() {
		return nil
	}
	ways := &r.setOf(args).ways
	way := slices.Index(ways[:], nil)
	if way < 0 {
		r.turn++
		way = r.turn % recentWays
	}
	slot := &ways[way]
	if *slot == nil || (*slot).schedule.Busy() {
		*slot = new(recentPlan)
	}
	p := *slot
	copyCall(&p.args, args)
	p.counted = args.Send.Counts != nil || args.Recv.Counts != nil
	p.schedule.Swap(s)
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
	if dst.Displs = append(dst.Displs[:0], src.Displs...); src.Displs == nil {
		dst.Displs = nil
	}
}

// forgetAfterCollection keeps the plans from holding on to the program's buffers.
func (r *recentPlans) forgetAfterCollection() {
	runtime.AddCleanup(new(*byte), func(r *recentPlans) {
		if !r.mu.TryLock() {
			r.forgetAfterCollection()
			return
		}
		r.plans = nil
		r.mu.Unlock()
	}, r)
}
