package mpi_test

import (
	"encoding/gob"
	"errors"
	"fmt"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestBcastValueKeepsEveryField(t *testing.T) {
	type config struct {
		Seed *int
		rate float64
	}
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		var mine config
		if c.Rank() == 0 {
			mine = config{new(0), 0.01}
		}
		got := must(mpi.BcastValue(c, mine, 0))
		expect(got.Seed != nil && *got.Seed == 0 && got.rate == 0.01, "got %+v", got)
	})
}

func TestRecvValueOfAnotherTypeNamesBoth(t *testing.T) {
	type task struct{ ID, Lo int }
	type result struct{ ID, Sum int }
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		if c.Rank() == 0 {
			ok(mpi.SendValue(c, task{7, 100}, 1, 0))
			return
		}
		got, _, err := mpi.RecvValue[result](c, 0, 0)
		fails(err, mpi.ErrType, "RecvValue", "mpi_test.task", "mpi_test.result")
		equal(got, result{})
	})
}

func TestErrorFieldArrives(t *testing.T) {
	type outcome struct{ Err error }
	diverged := errors.New("diverged")
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		var mine outcome
		if c.Rank() == 1 {
			mine.Err = fmt.Errorf("step 3: %w", diverged)
		}
		all := must(mpi.AllgatherValue(c, mine))
		ok(all[0].Err)
		equal(all[1].Err.Error(), "step 3: diverged")
		expect(errors.Is(all[1].Err, diverged), "%v has lost its cause", all[1].Err)
	})
}

type registeredPoint struct{ X, y int }

func TestRegisteredTypeInAnInterface(t *testing.T) {
	gob.Register(registeredPoint{})
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		got := must(mpi.BcastValue[any](c, registeredPoint{c.Rank() + 1, 2}, 0))
		equal(got, any(registeredPoint{1, 2}))
	})
}

type panicky struct{}

func (panicky) GobEncode() ([]byte, error) { panic("no encoding") }
func (*panicky) GobDecode([]byte) error    { return nil }

func TestRefusedValueIsNamedOnEveryRank(t *testing.T) {
	type job struct{ Run func() }
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		var mine job
		if c.Rank() == 2 {
			mine.Run = func() {}
		}
		fails(errOf(mpi.AllgatherValue(c, mine)), mpi.ErrType, "rank 2", ".Run")
		fails(errOf(mpi.BcastValue(c, panicky{}, 1)), mpi.ErrType, "rank 1", "no encoding")
		fails(errOf(mpi.BcastValue(c, c, 1)), mpi.ErrType, "rank 1", "no meaning in another process")
	})
}

func TestPlainDataIsNotAValue(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		messages := [][]int{{}, {-1}, {1 << 30, 1 << 30}}
		if c.Rank() == 0 {
			for _, m := range messages {
				ok(mpi.Send(c, m, 1, 0))
			}
			ok(mpi.Bcast(c, messages[2], 0))
			return
		}
		for range messages {
			_, _, err := mpi.RecvValue[*[]int](c, 0, 0)
			fails(err, mpi.ErrType, "is not an encoded value")
		}
		fails(errOf(mpi.BcastValue(c, "", 0)), mpi.ErrType, "other than an encoded value")
	}, unchecked)
}
