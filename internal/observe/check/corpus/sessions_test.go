package corpus_test

import (
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func TestSessions(t *testing.T) {
	verify(t, "sessions", "on", []program{{2, memberMakesNoCommunicator}, {2, sentInOtherSession}, {1, grequestNeverWaitedFor}})
}

func memberMakesNoCommunicator(w *mpi.Comm, wrong bool) {
	if everyone := must(w.Session().GroupFromPset(mpi.PsetWorld)); choose(w, wrong, false, true) {
		must(everyone.CommCreate("solver"))
	}
}

func sentInOtherSession(w *mpi.Comm, wrong bool) {
	s := must(w.Session().Init())
	c := must(must(s.GroupFromPset(mpi.PsetWorld)).CommCreate("solver"))
	if w.Rank() == 0 {
		ok(mpi.Send(c, ints(1), 1, 0))
	} else if !wrong {
		done(mpi.Recv(c, ints(1), 0, 0))
	}
	ok(s.Finalize())
}

func grequestNeverWaitedFor(w *mpi.Comm, wrong bool) {
	work := must(w.GrequestStart())
	ok(work.Complete(mpi.Status{}))
	if !wrong {
		done(work.Request().Wait())
	}
}
