package corpus_test

import (
	"context"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

// These work only because short messages are buffered, or break another rule of portability.
func TestUnbuffered(t *testing.T) {
	verify(t, "unbuffered", "strict", []program{
		{2, receivedInReverseOrder}, {2, receivedAfterBarrier}, {2, waitsBeforeReceives}, {2, lateInLongLoop},
		{2, sendBehindBroadcast}, {2, wrongTagIsNoMatterOfBuffering}, {2, receiveFreed}, {4, ringWithContext},
	})
}

func receivedInReverseOrder(w *mpi.Comm, wrong bool) {
	for i := range 2 {
		if w.Rank() == 0 {
			ok(mpi.Send(w, ints(1), 1, i))
		} else {
			done(mpi.Recv(w, ints(1), 0, choose(w, wrong, 1-i, i)))
		}
	}
}

func receivedAfterBarrier(w *mpi.Comm, wrong bool) {
	if wrong && w.Rank() == 1 {
		ok(w.Barrier())
	}
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(1), 1, 0))
	} else {
		done(mpi.Recv(w, ints(1), 0, 0))
	}
	if !wrong || w.Rank() == 0 {
		ok(w.Barrier())
	}
}

func waitsBeforeReceives(w *mpi.Comm, wrong bool) {
	request := mpi.Isend(w, ints(1), other(w), 0)
	if wrong {
		done(request.Wait())
	}
	done(mpi.Recv(w, ints(1), other(w), 0))
	done(request.Wait())
}

func lateInLongLoop(w *mpi.Comm, wrong bool) {
	for round := range 50 {
		sendsFirst := w.Rank() == 0 || wrong && round == 49
		if !sendsFirst {
			done(mpi.Recv(w, ints(1), other(w), 0))
		}
		ok(mpi.Send(w, ints(1), other(w), 0))
		if sendsFirst {
			done(mpi.Recv(w, ints(1), other(w), 0))
		}
	}
}

func sendBehindBroadcast(w *mpi.Comm, wrong bool) {
	if wrong && w.Rank() == 1 {
		await(w)
	}
	ok(mpi.Bcast(w, ints(1), 0))
	if w.Rank() == 0 {
		signal(w)
	} else if !wrong {
		await(w)
	}
}

func wrongTagIsNoMatterOfBuffering(w *mpi.Comm, wrong bool) {
	if w.Rank() == 0 {
		ok(mpi.Send(w, ints(1), 1, 0))
	} else {
		done(mpi.Recv(w, ints(1), 0, choose(w, wrong, 1, 0)))
	}
}

func receiveFreed(w *mpi.Comm, wrong bool) {
	if w.Rank() == 1 {
		request := mpi.Irecv(w, ints(1), 0, 0)
		if !wrong {
			ok(request.Cancel())
		}
		request.Free()
	}
}

// A call that its context may end cannot be known to deadlock, so the cycle is found after the fact.
func ringWithContext(w *mpi.Comm, wrong bool) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	ringOfSends(w.WithContext(ctx), wrong)
}

// A wildcard may match otherwise without buffering, and so may the receives of two goroutines.
func TestWhatWorksWithoutBufferingIsPortable(t *testing.T) {
	for _, p := range []program{{3, anySourceInAnyOrder}, {2, tagsOnTwoGoroutines}} {
		if err := p.local(t, "strict", false); err != nil {
			t.Errorf("%s: %v", p.name(), err)
		}
	}
}

func anySourceInAnyOrder(w *mpi.Comm, _ bool) {
	switch w.Rank() {
	case 0:
		ok(mpi.Send(w, ints(1), 1, 0))
		ok(mpi.Send(w, ints(1), 2, 0))
	case 1:
		done(mpi.Recv(w, ints(1), mpi.AnySource, 0))
		done(mpi.Recv(w, ints(1), mpi.AnySource, 0))
	default:
		done(mpi.Recv(w, ints(1), 0, 0))
		ok(mpi.Send(w, ints(1), 1, 0))
	}
}

func tagsOnTwoGoroutines(w *mpi.Comm, _ bool) {
	if w.Rank() == 1 {
		done(mpi.Recv(w, ints(1), 0, 1))
		done(mpi.Recv(w, ints(1), 0, 0))
		return
	}
	sent := make(chan error)
	go func() { sent <- mpi.Send(w, ints(1), 1, 0) }()
	ok(mpi.Send(w, ints(1), 1, 1))
	ok(<-sent)
}
