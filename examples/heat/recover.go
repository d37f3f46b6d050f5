package main

import (
	"errors"
	"os"

	"github.com/tutti-mpi/tutti/mpi"
)

// outlast runs work again, on the ranks that are left, until none has died during it.
// A rank that fails in another way leaves: the others go on, and the job's exit code tells of it.
func outlast(world *mpi.Comm, work func(world *mpi.Comm) error) error {
	for {
		err := work(world)
		if err != nil && !lostRank(err) {
			return err
		}
		// A death may have reached only some ranks. Agree tells them all.
		if _, verdict := world.Agree(0); !lostRank(verdict) {
			return errors.Join(err, verdict)
		}
		if world, err = world.Shrink(); err != nil {
			return err
		}
	}
}

// lostRank reports whether err comes of a death: one that this rank has met, or another that then revoked the grid.
func lostRank(err error) bool {
	return errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked)
}

// crash kills this process with no warning.
func crash() error {
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return err
	}
	return self.Kill()
}
