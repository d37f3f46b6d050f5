//go:build unix && !linux

package launch

import (
	"runtime"
	"syscall"
)

func rankAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func allowedCores() ([][]int, error) {
	cores := make([][]int, runtime.NumCPU())
	for cpu := range cores {
		cores[cpu] = []int{cpu}
	}
	return cores, nil
}

// withAffinity does not bind: only Linux lets a launcher do that.
func withAffinity(_ []int, fork func() error) error { return fork() }
