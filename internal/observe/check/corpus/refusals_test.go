package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

// These have requests that fail to start, and agreements that do not match.
func TestRefusals(t *testing.T) {
	verify(t, "refusals", "on", []program{
		{1, refusedSendDropped}, {2, refusedReductionDropped}, {2, refusedSendBehindDeadlock}, {1, persistentNeverCompleted},
		{2, agreeAgainstShrink}, {2, shrinkOfRevokedAgainstAgree},
	})
}

func refusedSendDropped(w *mpi.Comm, wrong bool) {
	if request := mpi.Isend(w, ints(1), 5, 0); !wrong {
		_, _ = request.Wait()
	}
}

func refusedReductionDropped(w *mpi.Comm, wrong bool) {
	request := mpi.Iallreduce(w, ints(2), ints(choose(w, wrong, 1, 2)), mpi.Sum)
	if choose(w, wrong, false, true) {
		done(request.Wait())
	}
}

func refusedSendBehindDeadlock(w *mpi.Comm, wrong bool) {
	request := mpi.Isend(w, ints(1), other(w), choose(w, wrong, -7, 0))
	if w.Rank() == 1 {
		done(mpi.Recv(w, ints(1), 0, 0))
		await(w)
	} else {
		done(mpi.Recv(w, ints(1), 1, 0))
		signal(w)
	}
	done(request.Wait())
}

func persistentNeverCompleted(w *mpi.Comm, wrong bool) {
	receive := must(mpi.RecvInit(w, ints(1), 0, 0))
	request := receive.Start()
	if !wrong {
		ok(mpi.Send(w, ints(1), 0, 0))
		done(request.Wait())
	}
}

func agreeAgainstShrink(w *mpi.Comm, wrong bool) {
	if choose(w, wrong, false, true) {
		must(w.Agree(1))
	}
	must(w.Shrink())
}

func shrinkOfRevokedAgainstAgree(w *mpi.Comm, wrong bool) {
	dup := must(w.Dup())
	ok(dup.Revoke())
	agreeAgainstShrink(dup, wrong)
}
