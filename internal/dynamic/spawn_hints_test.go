package dynamic

import (
	"errors"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

func soft(procs int, list string) Program {
	return Program{Procs: procs, Info: map[string]string{softHint: list}}
}

func TestSoftCounts(t *testing.T) {
	for list, want := range map[string][]int{
		"": {9}, "2:10:2,7": {8, 7, 6, 4, 2}, "-3:1": {1, 0}, "12:1:-5 , 1": {7, 2, 1}, "3:3:-1": {3},
		"10": nil, "1:": nil, "3:1": nil, "1:3:-1": nil, "1:3:0": nil, "1:2:1:1": nil, "1,,2": nil,
	} {
		got, err := new(soft(9, list)).counts()
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q allows %v with error %v, want %v", list, got, err, want)
		}
	}
}

func TestSoftSpawnFillsTheRoom(t *testing.T) {
	for room, want := range map[int][]int{100: {4, 8}, 11: {4, 4}, 5: {4, 0}, 3: {3, 0}, 1: {0, 0}} {
		programs := []Program{soft(4, "2:4"), soft(10, "0:16:4")}
		err := startLargest(programs, func(sized []Program) error {
			total := 0
			for _, p := range sized {
				total += p.Procs
			}
			if total > room {
				return pmi.ErrNoRoom
			}
			return nil
		})
		got := []int{programs[0].Started, programs[1].Started}
		if !slices.Equal(got, want) || errors.Is(err, errs.Spawn) != (room == 1) {
			t.Errorf("with room for %d, started %v with error %v, want %v", room, got, err, want)
		}
	}
}

func TestSoftSpawnRetriesOnlyForRoom(t *testing.T) {
	tries, missing := 0, errors.New("no such program")
	err := startLargest([]Program{soft(8, "1:8")}, func([]Program) error {
		tries++
		return missing
	})
	if tries != 1 || !errors.Is(err, missing) {
		t.Errorf("%d tries, and error %v", tries, err)
	}
}
