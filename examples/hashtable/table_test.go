package main

import (
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestCountsAreRight(t *testing.T) {
	Run(t, 3, func(world *mpi.Comm) { OK(countKeys(world, 300)) })
}

func TestAFullTable(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		table := Must(newTable(world, 2))
		for key := range uint64(4) {
			Expect(Must(table.add(key+1)) < 2, "key %d was there twice already", key+1)
		}
		OK(world.Barrier())
		Fails(ErrOf(table.add(5)), errFull)
		Fails(ErrOf(table.add(0)), errKey)
		Equal(Must(table.count(5)), 0)
		Equal(Must(table.count(4)), 2)
		OK(table.close())
	})
}
