package main

import (
	"errors"
	"fmt"

	"github.com/tutti-mpi/tutti/mpi"
)

// survive talks until a rank is lost, and then prints the hosts of those that are left.
func survive(world *mpi.Comm) error {
	if err := talk(world); !errors.Is(err, mpi.ErrProcFailed) {
		return fmt.Errorf("talking ended with %w", err)
	}
	left, err := world.Shrink()
	if err != nil {
		return err
	}
	return hosts(left)
}
