package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// A victim dies after a step: just before a save, so that the others meet its death inside one, or between two.
func TestSurvivorsReachTheSameField(t *testing.T) {
	for _, c := range []struct{ victim, step, resumed int }{{0, 25, 20}, {3, 40, 20}, {2, 60, 40}} {
		t.Run(fmt.Sprintf("rank%d", c.victim), func(t *testing.T) {
			Survive(t, 4, []int{c.victim}, func(world *mpi.Comm, die func()) {
				p := problem{size: 24, steps: 60, checkpoint: filepath.Join(Dir(), "plate"), saveEvery: 20}
				p.afterStep = func(step int) error {
					if step == c.step && world.Rank() == c.victim {
						die()
					}
					return nil
				}
				var field []float64
				var progress strings.Builder
				last := Must(mpi.Resilient(world, func(left *mpi.Comm) (err error) {
					field, err = solve(left, p, &progress)
					return err
				}))
				Equal(last.Size(), 3)
				Expect(strings.HasPrefix(progress.String(), fmt.Sprintf("resumed after %d steps\n", c.resumed)), "printed %q", &progress)
				if last.Rank() == 0 {
					Same(field, serial(p.size, p.steps))
				}
			})
		})
	}
}

func TestAnErrorOnOneRankReachesAll(t *testing.T) {
	full := errors.New("the disk is full")
	err := mpi.Local(3, func(world *mpi.Comm) error {
		p := problem{size: 12, steps: 20, afterStep: func(step int) error {
			if step == 5 && world.Rank() == 1 {
				return full
			}
			return nil
		}}
		err := ErrOf(mpi.Resilient(world, func(left *mpi.Comm) error { return ErrOf(solve(left, p, io.Discard)) }))
		Fails(err, full)
		return nil
	}, mpi.WithInfo(mpi.Info{"tutti_survive": "on"}))
	OK(err)
}
