//go:build !linux

package shmem

import (
	"errors"
	"os"
)

// Identity returns this process's id. No namespace is known on this system.
func Identity() (pid int, namespace uint64) { return os.Getpid(), 0 }

func (*Batch) call() error { return errors.ErrUnsupported }
