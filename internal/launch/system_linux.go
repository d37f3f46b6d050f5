package launch

import (
	"syscall"

	"golang.org/x/sys/unix"
)

const canBind = true

func rankAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// withAffinity calls fork with the calling thread, which must be locked, bound
// to cpus. The child is then bound before its runtime counts the cores.
func withAffinity(cpus []int, fork func() error) error {
	if cpus == nil {
		return fork()
	}
	var before, bound unix.CPUSet
	for _, cpu := range cpus {
		bound.Set(cpu)
	}
	// Binding is only for speed, so a sandbox that forbids it does not stop the job.
	if unix.SchedGetaffinity(0, &before) == nil && unix.SchedSetaffinity(0, &bound) == nil {
		defer func() { _ = unix.SchedSetaffinity(0, &before) }()
	}
	return fork()
}
