package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestSizesAndTypes(t *testing.T) {
	verify(t, "sizes", "on", []program{
		{2, broadcastIntoShortBuffer}, {2, broadcastIntoEmptyBuffer}, {2, reductionOfOtherType}, {2, bytesAgainstNumbers},
		{2, gathervCountTooLarge}, {2, scattervOfOtherType}, {2, allgathervCountsDiffer}, {2, alltoallvExpectsNothing},
		{2, reduceScatterCountsDiffer}, {2, neighborsDisagree}, {1, ownBlockOfOtherType},
	})
}

func broadcastIntoShortBuffer(w *mpi.Comm, wrong bool) {
	ok(mpi.Bcast(w, ints(choose(w, wrong, 3, 4)), 0))
}

func broadcastIntoEmptyBuffer(w *mpi.Comm, wrong bool) {
	ok(mpi.Bcast(w, choose(w, wrong, nil, ints(4)), 0))
}

func reductionOfOtherType(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, true, false) {
		must(mpi.AllreduceOne(w, 1, mpi.Sum))
	} else {
		must(mpi.AllreduceOne(w, 1.0, mpi.Sum))
	}
}

func bytesAgainstNumbers(w *mpi.Comm, wrong bool) {
	switch {
	case w.Rank() == 0 && wrong:
		must(mpi.AllreduceOne(w, int64(1), mpi.Sum))
	case wrong:
		ok(mpi.Allreduce(w, make([]byte, 8), make([]byte, 8), mpi.Sum))
	case w.Rank() == 0:
		ok(mpi.Bcast(w, ints(1), 0))
	default:
		ok(mpi.Bcast(w, make([]byte, 8), 0)) // bytes can carry numbers, but not add them
	}
}

func gathervCountTooLarge(w *mpi.Comm, wrong bool) {
	ok(mpi.Gatherv(w, ints(choose(w, wrong, 1, 2)), ints(4), []int{2, 2}, nil, 0))
}

func scattervOfOtherType(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, true, false) {
		ok(mpi.Scatterv(w, nil, nil, nil, make([]float64, 2), 0))
	} else {
		ok(mpi.Scatterv(w, ints(3), []int{1, 2}, nil, ints(1+w.Rank()), 0))
	}
}

func allgathervCountsDiffer(w *mpi.Comm, wrong bool) {
	counts := choose(w, wrong, []int{3, 2}, []int{1, 2})
	ok(mpi.Allgatherv(w, ints(1+w.Rank()), ints(5), counts, nil))
}

func alltoallvExpectsNothing(w *mpi.Comm, wrong bool) {
	expected := choose(w, wrong, []int{0, 1}, []int{1, 1})
	ok(mpi.Alltoallv(w, ints(2), []int{1, 1}, nil, ints(2), expected, nil))
}

func reduceScatterCountsDiffer(w *mpi.Comm, wrong bool) {
	counts := choose(w, wrong, []int{1, 3}, []int{2, 2})
	ok(mpi.ReduceScatter(w, ints(4), ints(counts[w.Rank()]), counts, mpi.Sum))
}

func neighborsDisagree(w *mpi.Comm, wrong bool) {
	line := must(w.CartCreate([]int{2}, []bool{false}, false))
	ok(mpi.NeighborAllgatherv(line, ints(choose(w, wrong, 1, 2)), ints(4), []int{2, 2}, nil))
}

func ownBlockOfOtherType(w *mpi.Comm, wrong bool) {
	as := mpi.RecvAs(mpi.TypeOf[int64](), 2)
	if wrong {
		as = mpi.RecvAs(mpi.TypeOf[float64](), 2)
	}
	ok(mpi.Allgather(w, make([]byte, 16), make([]byte, 16), mpi.SendAs(mpi.TypeOf[int64](), 2), as))
}
