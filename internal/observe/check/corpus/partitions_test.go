package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestPartitions(t *testing.T) {
	verify(t, "partitions", "on", []program{
		{2, filledAfterReady}, {2, forwardedBeforeArrival}, {2, readyWhileBeingReceived}, {2, partitionsOfOtherType},
		{2, roundNeverWaitedFor}, {2, roundNeverReceived}, {2, partitionNeverReady},
	})
}

// receiveRound is rank 1's part in most of these programs.
func receiveRound(w *mpi.Comm) { done(must(mpi.PrecvInit(w, ints(4), 1, 0, 7)).Start().Wait()) }

func filledAfterReady(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		receiveRound(w)
		return
	}
	buf := ints(4)
	send := must(mpi.PsendInit(w, buf, 4, 1, 7))
	round := send.Start()
	ok(send.PreadyRange(0, 1))
	buf[2] = 1
	if wrong {
		buf[1] = 1
	}
	ok(send.PreadyList(3, 2))
	done(round.Wait())
}

func forwardedBeforeArrival(w *mpi.Comm, wrong bool) {
	if w.Rank() == 0 {
		send := must(mpi.PsendInit(w, ints(4), 2, 1, 7))
		round := send.Start()
		ok(send.Pready(0))
		done(mpi.Recv(w, ints(2), 1, 0))
		ok(send.Pready(1))
		done(round.Wait())
		return
	}
	buf := ints(4)
	receive := must(mpi.PrecvInit(w, buf, 2, 0, 7))
	round := receive.Start()
	for !must(receive.Parrived(0)) {
	}
	ok(mpi.Send(w, choose(w, wrong, buf[2:], buf[:2]), 0, 0))
	done(round.Wait())
}

func readyWhileBeingReceived(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		ok(mpi.Send(w, ints(2), 0, 0))
		receiveRound(w)
		return
	}
	buf := ints(4)
	send := must(mpi.PsendInit(w, buf, 2, 1, 7))
	round := send.Start()
	filling := mpi.Irecv(w, buf[2:], 1, 0)
	ok(send.Pready(0))
	if !wrong {
		done(filling.Wait())
	}
	ok(send.Pready(1))
	done(round.Wait())
}

func partitionsOfOtherType(w *mpi.Comm, wrong bool) {
	switch {
	case w.Rank() == 0:
		send := must(mpi.PsendInit(w, ints(4), 2, 1, 7))
		round := send.Start()
		ok(send.PreadyRange(0, 1))
		done(round.Wait())
	case wrong:
		done(must(mpi.PrecvInit(w, make([]float64, 4), 4, 0, 7)).Start().Wait())
	default:
		receiveRound(w)
	}
}

func roundNeverWaitedFor(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		receiveRound(w)
		return
	}
	send := must(mpi.PsendInit(w, ints(4), 2, 1, 7))
	round := send.Start()
	ok(send.PreadyRange(0, 1))
	if !wrong {
		done(round.Wait())
	}
}

func roundNeverReceived(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		receiveRound(w)
		return
	}
	send := must(mpi.PsendInit(w, ints(4), 2, 1, 7))
	for i := 0; i < 1 || wrong && i < 2; i++ {
		round := send.Start()
		ok(send.PreadyRange(0, 1))
		done(round.Wait())
	}
}

func partitionNeverReady(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		receiveRound(w)
		return
	}
	send := must(mpi.PsendInit(w, ints(4), 2, 1, 7))
	round := send.Start()
	ok(send.Pready(1))
	if !wrong {
		ok(send.Pready(0))
	}
	done(round.Wait())
}
