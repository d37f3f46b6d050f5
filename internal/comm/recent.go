package comm

import (
	"runtime"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// recentPlans keeps the schedules of short blocking collectives. Programs
// repeat those with the same arguments, and building one takes longer than running it.
type recentPlans struct {
	mu    engine.Mutex // held while one runs; a second goroutine does without
	plans *[recentSets][recentWays]*recentPlan
	turn  int
}

const (
	recentSets = 8
	recentWays = 2
	// maxRecentCounts bounds the cost of comparing the slices of a v or w form.
	maxRecentCounts = 64
)

type recentPlan struct {
	args     coll.Call // with slices of its own
	counted  bool      // args has counts, so a call that lacks them is another
	schedule sched.Schedule
}

func setOf(args *coll.Call) int { return (int(args.Kind) + args.Root) & (recentSets - 1) }

func (r *recentPlans) find(args *coll.Call) *sched.Schedule {
	if r.plans == nil {
		return nil
	}
	for _, p := range &r.plans[setOf(args)] {
		if p != nil && p.args.Kind == args.Kind && p.args.Root == args.Root && p.args.Op == args.Op && p.args.InPlace == args.InPlace &&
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
	if r.plans == nil {
		r.plans = new([recentSets][recentWays]*recentPlan)
		r.forgetAfterCollection()
	}
	r.turn++
	slot := &r.plans[setOf(args)][r.turn%recentWays]
	if *slot == nil {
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
