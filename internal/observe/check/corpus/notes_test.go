package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestNotes(t *testing.T) {
	verify(t, "notes", "strict", []program{
		{1, blockingSendToSelf}, {1, sendToSelfFromOneGoroutine}, {2, headToHeadSends}, {4, ringOfSends},
		{2, countsReused}, {2, displacementsOfPersistentReused},
	})
}

func blockingSendToSelf(w *mpi.Comm, wrong bool) {
	var request mpi.Request
	if !wrong {
		request = mpi.Irecv(w, ints(1), 0, 0)
	}
	ok(mpi.Send(w, ints(1), 0, 0))
	if wrong {
		request = mpi.Irecv(w, ints(1), 0, 0)
	}
	done(request.Wait())
}

func sendToSelfFromOneGoroutine(w *mpi.Comm, wrong bool) {
	sent := make(chan error, 1)
	send := func() { sent <- mpi.Send[int64](w, nil, 0, 0) }
	if wrong {
		send()
	} else {
		go send()
	}
	done(w.Probe(0, 0))
	done(mpi.Recv[int64](w, nil, 0, 0))
	ok(<-sent)
}

func headToHeadSends(w *mpi.Comm, wrong bool) {
	for range 3 {
		sendsFirst := wrong || w.Rank() == 0
		if sendsFirst {
			ok(mpi.Send(w, ints(1), other(w), 0))
		}
		done(mpi.Recv(w, ints(1), other(w), 0))
		if !sendsFirst {
			ok(mpi.Send(w, ints(1), other(w), 0))
		}
	}
}

func ringOfSends(w *mpi.Comm, wrong bool) {
	next, previous := (w.Rank()+1)%4, (w.Rank()+3)%4
	if wrong || w.Rank() > 0 {
		ok(mpi.Send(w, ints(1), next, 0))
		done(mpi.Recv(w, ints(1), previous, 0))
	} else {
		done(mpi.Sendrecv(w, ints(1), next, 0, ints(1), previous, 0)) // one is enough to break the ring
	}
}

func countsReused(w *mpi.Comm, wrong bool) {
	counts := []int{1, 1}
	request := mpi.Ialltoallv(w, ints(2), counts, nil, ints(2), []int{1, 1}, nil)
	if wrong && w.Rank() == 1 {
		clear(counts)
	}
	done(request.Wait())
	clear(counts)
}

func displacementsOfPersistentReused(w *mpi.Comm, wrong bool) {
	displs := []int{0, 1}
	gather := must(mpi.AllgathervInit(w, ints(1), ints(2), []int{1, 1}, displs))
	if wrong && w.Rank() == 1 {
		displs[0], displs[1] = 1, 0
	}
	done(gather.Start().Wait())
	ok(gather.Free())
	clear(displs)
}
