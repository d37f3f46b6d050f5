//go:build unix

package launch

import "syscall"

// rankID names a rank among all that one launcher starts. The first job is 0, and later ones go on counting its ranks.
type rankID struct{ job, rank int }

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
}

// A host runs ranks on one machine. The coordinator calls it from one goroutine.
type host interface {
	// start starts a rank. If it succeeds, the host will report exited or failed, and then drained.
	start(p process) error
	// reply sends a PMI message to a rank.
	reply(id rankID, line string)
	// hangUp closes a rank's PMI connection.
	hangUp(id rankID)
	// signal reaches every rank, and the processes that it started.
	signal(sig syscall.Signal)
	// kill ends one rank, and the processes that it started.
	kill(id rankID)
	// close releases the host, when nobody listens to its reports any more.
	close()
}

// A reporter hears from a host, on any goroutine, what its ranks do.
type reporter interface {
	// request carries a PMI message, or the reason why no more can be read.
	request(id rankID, line string, err error)
	// output carries bytes that a rank wrote. It blocks while their destination does.
	output(id rankID, s stream, data []byte)
	// exited says that a rank's process has ended.
	exited(id rankID, status exitStatus)
	// failed says that a rank could not be started after all, or that its host is lost.
	failed(id rankID, code int, err error)
	// drained says that nothing is left of a rank, neither process nor output.
	drained(id rankID)
}

// exitStatus holds either an exit code or a fatal signal.
type exitStatus struct {
	code   int
	signal syscall.Signal
}
