package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestCollectives(t *testing.T) {
	verify(t, "collectives", "on", []program{
		{2, barrierAgainstBroadcast}, {2, reduceAgainstAllreduce}, {2, broadcastsInOtherOrder}, {2, everyRankItsOwnRoot},
		{2, sumAgainstMax}, {2, commutativeOnOneRank}, {2, blockingAgainstNonblocking}, {2, dupAgainstSplit},
		{2, persistentInOtherOrder}, {2, earlyReturn}, {2, oneBroadcastTooMany}, {2, twoRootsAcrossGroups},
		{2, twoGoroutinesInCollectives},
	})
}

func barrierAgainstBroadcast(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, false, true) {
		ok(w.Barrier())
	}
	ok(mpi.Bcast(w, ints(1), 0))
}

func reduceAgainstAllreduce(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, true, false) {
		must(mpi.ReduceOne(w, 1, mpi.Sum, 0))
	} else {
		ok(mpi.Allreduce(w, []int{1}, []int{0}, mpi.Sum))
	}
}

func broadcastsInOtherOrder(w *mpi.Comm, wrong bool) {
	var requests []mpi.Request
	for _, root := range choose(w, wrong, []int{1, 0}, []int{0, 1}) {
		requests = append(requests, mpi.Ibcast(w, ints(1), root))
	}
	ok(mpi.Waitall(requests...))
}

func everyRankItsOwnRoot(w *mpi.Comm, wrong bool) {
	ok(mpi.Gather(w, ints(1), ints(2), choose(w, wrong, w.Rank(), 0)))
}

func sumAgainstMax(w *mpi.Comm, wrong bool) {
	must(mpi.AllreduceOne(w, 1.5, choose(w, wrong, mpi.Max, mpi.Sum)))
}

func commutativeOnOneRank(w *mpi.Comm, wrong bool) {
	first := mpi.NewOp(func(in, inout []int64) { copy(inout, in) }, choose(w, wrong, true, false))
	ok(mpi.Scan(w, ints(1), ints(1), first))
}

func blockingAgainstNonblocking(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, true, false) {
		ok(w.Barrier())
	} else {
		done(w.Ibarrier().Wait())
	}
}

func dupAgainstSplit(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, true, false) {
		must(w.Dup())
	} else {
		must(w.Split(0, 0))
	}
}

func persistentInOtherOrder(w *mpi.Comm, wrong bool) {
	var barrier *mpi.Persistent
	if choose(w, wrong, true, false) {
		barrier = must(w.BarrierInit())
	}
	bcast := must(mpi.BcastInit(w, ints(1), 0))
	if barrier == nil {
		barrier = must(w.BarrierInit())
	}
	ok(mpi.Waitall(mpi.Startall(barrier, bcast)...))
}

func earlyReturn(w *mpi.Comm, wrong bool) {
	if wrong && w.Rank() == 1 {
		return
	}
	must(mpi.AllreduceOne(w, 1, mpi.Sum))
}

func oneBroadcastTooMany(w *mpi.Comm, wrong bool) {
	team := must(w.Dup())
	ok(team.SetName("team"))
	for range choose(w, wrong, 3, 2) {
		ok(mpi.Bcast(team, ints(1), 1))
	}
}

func twoRootsAcrossGroups(w *mpi.Comm, wrong bool) {
	bridge := must(w.Session().Self().IntercommCreate(0, w, other(w), 0))
	root := mpi.Root
	if w.Rank() == 1 && !wrong {
		root = 0
	}
	ok(mpi.Bcast(bridge, ints(1), root))
}

func twoGoroutinesInCollectives(w *mpi.Comm, wrong bool) {
	second := choose(w, wrong, w, must(w.Dup()))
	if w.Rank() == 0 {
		await(w)
	}
	finished := make(chan error)
	go func() { finished <- w.Barrier() }()
	if w.Rank() == 1 {
		untilAsleepIn("Barrier")
		if !wrong {
			signal(w)
		}
	}
	must(mpi.AllreduceOne(second, 1, mpi.Sum))
	ok(<-finished)
}
