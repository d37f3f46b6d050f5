package main

import (
	"errors"
	"math/bits"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// A table counts keys. Its slots are spread over the ranks, and any rank reads
// and changes any slot without a call by the owner. A slot is two words: a key, and its count.
type table struct {
	window         *rma.Window[uint64]
	ranks, perRank int
}

const vacant = 0 // the key of an unused slot

var (
	errFull = errors.New("the table is full")
	errKey  = errors.New("0 is not a key")
)

// newTable is collective.
func newTable(world *mpi.Comm, slotsPerRank int) (*table, error) {
	window, err := rma.Allocate[uint64](world, 2*slotsPerRank)
	if err != nil {
		return nil, err
	}
	return &table{window, world.Size(), slotsPerRank}, window.LockAll()
}

// close is collective.
func (t *table) close() error { return errors.Join(t.window.UnlockAll(), t.window.Free()) }

// find probes from the key's home slot on, and leaves claim in the first vacant one.
// It returns where the key's count is, or that slot's. A slot's key never changes once it is set.
func (t *table) find(key, claim uint64) (rank, disp int, found bool, err error) {
	if key == vacant {
		return 0, 0, false, errKey
	}
	slots := t.ranks * t.perRank
	home, _ := bits.Mul64(key*0x9e3779b97f4a7c15, uint64(slots)) // Fibonacci hashing
	for probe := range slots {
		slot := (int(home) + probe) % slots
		rank, disp = slot/t.perRank, slot%t.perRank*2
		held, err := t.window.CompareAndSwap(claim, vacant, rank, disp)
		if err != nil || held == key || held == vacant {
			return rank, disp + 1, held == key, err
		}
	}
	return 0, 0, false, errFull
}

// add counts the key once more, and returns its count before that.
func (t *table) add(key uint64) (uint64, error) {
	rank, disp, _, err := t.find(key, key)
	if err != nil {
		return 0, err
	}
	return t.window.FetchAndOp(1, rank, disp, mpi.Sum)
}

// count returns how often the key has been added.
func (t *table) count(key uint64) (uint64, error) {
	rank, disp, found, err := t.find(key, vacant)
	if errors.Is(err, errFull) {
		return 0, nil
	} else if err != nil || !found {
		return 0, err
	}
	return t.window.FetchAndOp(0, rank, disp, rma.NoOp)
}
