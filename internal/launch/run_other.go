//go:build !unix

package launch

import (
	"context"
	"os"
	"runtime"
)

// Notify returns nil, since no job can run here.
func Notify() <-chan os.Signal { return nil }

// ServeHost fails, since no rank can run here.
func ServeHost() error { return run(context.Background(), Job{}) }

func run(context.Context, Job) *Failure {
	return failure(NoRank, codeFailure,
		"ranks cannot be started on %s, where a process cannot inherit PMI_FD: use mpi.Local, or WSL", runtime.GOOS)
}
