package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestOverlaps(t *testing.T) {
	verify(t, "overlaps", "on", []program{
		{2, twoReceivesInOneBuffer}, {2, receiveIntoPendingSend}, {2, sendFromPendingReceive}, {2, rowCrossesColumn},
		{1, sendrecvLayoutsCross}, {2, twoReductionsInOneResult}, {2, receiveIntoBroadcast}, {2, gatheredColumnsCoincide},
	})
}

func twoReceivesInOneBuffer(w *mpi.Comm, wrong bool) {
	buf := ints(8)
	if w.Rank() == 0 {
		ok(mpi.Waitall(mpi.Isend(w, buf[:4], 1, 1), mpi.Isend(w, buf[:4], 1, 2))) // sends may share
		return
	}
	first := mpi.Irecv(w, buf[:4], 0, 1)
	second := mpi.Irecv(w, choose(w, wrong, buf[3:7], buf[4:]), 0, 2)
	ok(mpi.Waitall(first, second))
}

func receiveIntoPendingSend(w *mpi.Comm, wrong bool) {
	out, in := ints(4), ints(4)
	request := mpi.Isend(w, out, other(w), 0)
	done(mpi.Recv(w, choose(w, wrong, out, in), other(w), 0))
	done(request.Wait())
}

func sendFromPendingReceive(w *mpi.Comm, wrong bool) {
	buf := ints(4)
	if w.Rank() == 0 {
		done(mpi.Sendrecv(w, buf, 1, 0, ints(4), 1, 0))
		return
	}
	request := mpi.Irecv(w, buf, mpi.AnySource, mpi.AnyTag)
	if !wrong {
		done(request.Wait())
	}
	ok(mpi.Send(w, buf, 0, 0))
	done(request.Wait())
}

func rowCrossesColumn(w *mpi.Comm, wrong bool) {
	grid, column := ints(16), must(mpi.TypeOf[int64]().Vector(4, 1, 4))
	if w.Rank() == 0 {
		ok(mpi.Waitall(mpi.Isend(w, grid[:4], 1, 1), mpi.Isend(w, grid[:3], 1, 2)))
		return
	}
	west := mpi.Irecv(w, grid, 0, 1, mpi.As(column, 1))
	row := mpi.Irecv(w, choose(w, wrong, grid[4:7], grid[5:8]), 0, 2)
	ok(mpi.Waitall(west, row))
}

func sendrecvLayoutsCross(w *mpi.Comm, wrong bool) {
	buf, everyOther := ints(12), must(mpi.TypeOf[int64]().Vector(4, 1, 2))
	into := buf[1:]
	if wrong {
		into = buf[2:]
	}
	done(mpi.Sendrecv(w, buf, 0, 0, into, 0, 0, mpi.As(everyOther, 1)))
}

func twoReductionsInOneResult(w *mpi.Comm, wrong bool) {
	mine, low, high := ints(2), ints(2), ints(2)
	first := mpi.Iallreduce(w, mine, low, mpi.Min)
	second := mpi.Iallreduce(w, mine, choose(w, wrong, low, high), mpi.Max)
	ok(mpi.Waitall(first, second))
}

func receiveIntoBroadcast(w *mpi.Comm, wrong bool) {
	buf := ints(4)
	request := mpi.Ibcast(w, buf, 0)
	if w.Rank() == 0 {
		ok(mpi.Send(w, buf, 1, 0)) // the root only reads
	} else {
		done(mpi.Recv(w, choose(w, wrong, buf, ints(4)), 0, 0))
	}
	done(request.Wait())
}

func gatheredColumnsCoincide(w *mpi.Comm, wrong bool) {
	column := must(must(mpi.TypeOf[int64]().Vector(3, 1, 2)).Resized(0, 8))
	displs := choose(w, wrong, []int{0, 2}, []int{0, 1})
	ok(mpi.Gatherv(w, ints(3), ints(8), []int{1, 1}, displs, 1, mpi.RecvAs(column, 1)))
}
