package corpus_test

import (
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestDeadlocks(t *testing.T) {
	verify(t, "deadlocks", "on", []program{
		{8, receiveCycle}, {2, ssendsHeadToHead}, {2, longSendsHeadToHead}, {1, ssendToSelf}, {4, barrierBehindReceive},
		{2, awaitedTagDiffers}, {2, awaitedCommDiffers}, {3, waitallLacksOne}, {2, probesHeadToHead},
		{4, wildcardOnceTooOften}, {2, sendrecvWithoutAnswer}, {2, allGoroutinesReceive},
	})
}

func receiveCycle(w *mpi.Comm, wrong bool) {
	left, right := (w.Rank()+w.Size()-1)%w.Size(), (w.Rank()+1)%w.Size()
	if !wrong {
		done(mpi.Sendrecv(w, ints(1), right, 0, ints(1), left, 0))
		return
	}
	done(mpi.Recv(w, ints(1), left, 0))
	ok(mpi.Send(w, ints(1), right, 0))
}

func ssendsHeadToHead(w *mpi.Comm, wrong bool) {
	if wrong || w.Rank() == 0 {
		ok(mpi.Ssend(w, ints(1), other(w), 0))
	}
	done(mpi.Recv(w, ints(1), other(w), 0))
	if !wrong && w.Rank() == 1 {
		ok(mpi.Ssend(w, ints(1), 0, 0))
	}
}

func longSendsHeadToHead(w *mpi.Comm, wrong bool) {
	out, in := ints(1<<18), ints(1<<18)
	if !wrong {
		done(mpi.Sendrecv(w, out, other(w), 0, in, other(w), 0))
		return
	}
	ok(mpi.Send(w, out, other(w), 0))
	done(mpi.Recv(w, in, other(w), 0))
}

func ssendToSelf(w *mpi.Comm, wrong bool) {
	if wrong {
		ok(mpi.Ssend(w, ints(1), 0, 0))
	}
	request := mpi.Irecv(w, ints(1), 0, 0)
	ok(mpi.Ssend(w, ints(1), 0, 0))
	done(request.Wait())
}

func barrierBehindReceive(w *mpi.Comm, wrong bool) {
	if wrong && w.Rank() == 1 {
		done(mpi.Recv(w, ints(1), 0, 0))
	}
	ok(w.Barrier())
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(1), 1, 0))
	} else if !wrong && w.Rank() == 1 {
		done(mpi.Recv(w, ints(1), 0, 0))
	}
}

func awaitedTagDiffers(w *mpi.Comm, wrong bool) {
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(1), 1, 7))
		return
	}
	done(mpi.Recv(w, ints(1), 0, choose(w, wrong, 8, 7)))
}

func awaitedCommDiffers(w *mpi.Comm, wrong bool) {
	solver := must(w.Dup())
	ok(solver.SetName("solver"))
	if w.Rank() == 0 {
		ok(mpi.Send(solver, ints(1), 1, 0))
		return
	}
	done(mpi.Recv(choose(w, wrong, w, solver), ints(1), 0, 0))
}

func waitallLacksOne(w *mpi.Comm, wrong bool) {
	if w.Rank() > 0 {
		if !wrong || w.Rank() == 1 {
			ok(mpi.Send(w, ints(1), 0, 0))
		}
		return
	}
	first := mpi.Irecv(w, ints(1), 1, 0)
	second := mpi.Irecv(w, ints(1), 2, 0)
	ok(mpi.Waitall(first, second))
}

func probesHeadToHead(w *mpi.Comm, wrong bool) {
	var request mpi.Request
	if !wrong {
		request = mpi.Isend(w, ints(3), other(w), 0)
	}
	done(w.Probe(other(w), mpi.AnyTag))
	done(mpi.Recv(w, ints(3), other(w), 0))
	done(request.Wait())
}

func wildcardOnceTooOften(w *mpi.Comm, wrong bool) {
	if w.Rank() > 0 {
		ok(mpi.Send(w, ints(1), 0, 0))
		return
	}
	workers := w.Size() - 1
	if wrong {
		workers = w.Size()
	}
	for range workers {
		done(mpi.Recv(w, ints(1), mpi.AnySource, 0))
	}
}

func sendrecvWithoutAnswer(w *mpi.Comm, wrong bool) {
	done(mpi.Sendrecv(w, ints(1), choose(w, wrong, mpi.ProcNull, other(w)), 0, ints(1), other(w), 0))
}

func allGoroutinesReceive(w *mpi.Comm, wrong bool) {
	var both sync.WaitGroup
	for tag := range 2 {
		if !wrong {
			both.Go(func() { done(mpi.Isend(w, ints(1), other(w), tag).Wait()) })
		}
		both.Go(func() { _, _ = mpi.Recv(w, ints(1), other(w), tag) }) // it fails when the job ends
	}
	both.Wait()
}
