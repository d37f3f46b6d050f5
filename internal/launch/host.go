//go:build unix

package launch

import (
	"cmp"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// rankID names a rank among all that one launcher starts. The first job is 0, and later ones go on counting its ranks.
type rankID struct{ job, rank int }

func (a rankID) compare(b rankID) int { return cmp.Or(a.job-b.job, a.rank-b.rank) }

// process describes one rank in plain values, which mean the same on any host.
type process struct {
	id         rankID
	appNum     int
	path, dir  string
	args       []string
	env        []string // on top of the host's environment
	libraries  []string // to preload, all from one folder
	abi        ABI      // of the executable; only the coordinator knows it
	readsStdin bool

	host  int       // its destination.Index
	place int       // which of that host's placements it takes, from 1; 0 is the next in turn
	brief pmi.Brief // of its job
}

// An owner acts on the ranks that it has started, from any goroutine.
type owner interface {
	// reply sends a PMI message to a rank.
	reply(id rankID, line string)
	// hangUp closes a rank's PMI connection.
	hangUp(id rankID)
	// kill signals one rank, and the processes that it started.
	kill(id rankID, sig syscall.Signal)
}

// A host runs ranks on one machine, or on all to which a helper leads. One goroutine gives it orders.
type host interface {
	owner
	// start starts a rank, perhaps only with the next order of another kind. If it
	// succeeds, the host will report exited or failed, and then drained.
	start(p process) error
	// flush ends a series of starts.
	flush()
	// announce reaches the helpers that serve ranks of a job.
	announce(job int, bulletin pmi.Bulletin)
	// signal reaches every rank, and the processes that it started.
	signal(sig syscall.Signal)
	// close releases the host, when nobody listens to its reports any more.
	close()
}

// A reporter hears from a host, on any goroutine, what its ranks do.
type reporter interface {
	// request carries a PMI message, or the reason why no more can be read.
	request(id rankID, line string, err error)
	// relayed carries a PMI message that a helper's deputy has seen.
	relayed(id rankID, line string, urgency pmi.Urgency)
	// output carries bytes that a rank wrote. It blocks while their destination does.
	output(id rankID, s stream, data []byte)
	// exited says that a rank's process has ended.
	exited(id rankID, status exitStatus)
	// failed says that a rank could not be started after all, or that its host is lost.
	failed(id rankID, code int, err error)
	// dismissed says that a rank's helper got a signal that ends jobs.
	dismissed(id rankID, sig syscall.Signal)
	// drained says that nothing is left of a rank, neither process nor output.
	drained(id rankID)
}

// exitStatus holds either an exit code or a fatal signal.
type exitStatus struct {
	code   int
	signal syscall.Signal
}
