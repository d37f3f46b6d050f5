//go:build !linux

package pmi

import (
	"os"

	"github.com/tutti-mpi/tutti/internal/errs"
)

func startBridge() (*os.File, error) {
	return nil, errs.New(errs.Other, "this launcher offers only PMIx, and %s needs Linux: use tutti run, or MPICH's mpiexec", bridgeCommand)
}
