//go:build unix

package launch

import "syscall"

// process describes one rank in plain values, which mean the same on any host.
type process struct {
	rank, appNum int
	path, dir    string
	args         []string
	env          []string // on top of the host's environment
}

// A host runs ranks on one machine. The coordinator calls it from one goroutine.
type host interface {
	// start starts a rank. If it succeeds, the host will report exited and then drained.
	start(p process) error
	// reply sends a PMI message to a rank.
	reply(rank int, line string)
	// hangUp closes a rank's PMI connection.
	hangUp(rank int)
	// signal reaches every rank, and the processes that it started.
	signal(sig syscall.Signal)
}

// A reporter hears from a host, on any goroutine, what its ranks do.
type reporter interface {
	// request carries a PMI message, or the reason why no more can be read.
	request(rank int, line string, err error)
	// output carries bytes that a rank wrote. It blocks while their destination does.
	output(rank int, s stream, data []byte)
	// exited says that a rank's process has ended.
	exited(rank int, status exitStatus)
	// drained says that nothing is left of a rank, neither process nor output.
	drained(rank int)
}

// exitStatus holds either an exit code or a fatal signal.
type exitStatus struct {
	code   int
	signal syscall.Signal
}
