package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestFinalize(t *testing.T) {
	verify(t, "finalize", "on", []program{
		{2, sendNeverWaitedFor}, {1, receiveNeverMatched}, {1, cancelledAndForgotten}, {2, requestOverwrittenInLoop},
		{2, barrierNeverWaitedFor}, {2, messageNeverReceived}, {2, longMessageOnOtherCommunicator}, {2, probedAndDropped},
	})
}

func sendNeverWaitedFor(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		done(mpi.Recv(w, ints(1), 0, 0))
	} else if request := mpi.Isend(w, ints(1), 1, 0); !wrong {
		request.Free()
	}
}

func receiveNeverMatched(w *mpi.Comm, wrong bool) {
	request := mpi.Irecv(w, ints(1), mpi.AnySource, 7)
	if !wrong {
		ok(request.Cancel())
		done(request.Wait())
	}
}

func cancelledAndForgotten(w *mpi.Comm, wrong bool) {
	request := must(mpi.RecvInit(w, ints(1), 0, 0)).Start()
	ok(request.Cancel())
	if !wrong {
		done(request.Wait())
	}
}

func requestOverwrittenInLoop(w *mpi.Comm, wrong bool) {
	var requests []mpi.Request
	for tag := range 3 {
		if w.Rank() == 1 {
			done(mpi.Recv(w, ints(1), 0, tag))
			continue
		}
		if wrong {
			requests = nil
		}
		requests = append(requests, mpi.Isend(w, ints(1), 1, tag))
	}
	ok(mpi.Waitall(requests...))
}

func barrierNeverWaitedFor(w *mpi.Comm, wrong bool) {
	if request := w.Ibarrier(); choose(w, wrong, false, true) {
		done(request.Wait())
	}
}

func messageNeverReceived(w *mpi.Comm, wrong bool) {
	for range choose(w, wrong, 1, 2) {
		if w.Rank() == 0 {
			ok(mpi.Send(w, ints(2), 1, 3))
		} else {
			done(mpi.Recv(w, ints(2), 0, 3))
		}
	}
}

func longMessageOnOtherCommunicator(w *mpi.Comm, wrong bool) {
	dup := must(w.Dup())
	if w.Rank() == 0 {
		mpi.Isend(dup, ints(1<<17), 1, 0).Free()
		signal(w)
		return
	}
	await(w)
	c := choose(w, wrong, w, dup)
	if _, found, _ := c.Iprobe(0, 0); found {
		done(mpi.Recv(c, ints(1<<17), 0, 0))
	}
}

func probedAndDropped(w *mpi.Comm, wrong bool) {
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(1), 1, 0))
		return
	}
	message, _, err := w.Mprobe(0, 0)
	ok(err)
	if !wrong {
		done(mpi.Mrecv(message, ints(1)))
	}
}
