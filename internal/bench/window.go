package bench

import (
	"errors"
	"fmt"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// A windowKernel is an access to time. In every step each of two ranks makes one to the other's word of an allocated window.
type windowKernel struct {
	step func(s *state[float64], i int) error // leaves i+1 there
}

func putAndFlush(s *state[float64], i int) error {
	s.word[0] = int64(i + 1)
	if err := s.window.Put(s.word[:], s.peer(), 0); err != nil {
		return err
	}
	return s.window.Flush(s.peer())
}

func fetchAndAdd(s *state[float64], _ int) error {
	_, err := s.window.FetchAndOp(1, s.peer(), 0, mpi.Sum)
	return err
}

func (k windowKernel) measure(c *mpi.Comm, bytes int, budget time.Duration) (Result, error) {
	if bytes != doubleSize {
		return Result{}, fmt.Errorf("needs exactly %d bytes", doubleSize)
	}
	timed := kernel[float64]{pair: true, step: k.step}
	s, err := timed.prepare(c, bytes)
	if err != nil {
		return Result{}, err
	}
	if s.window, err = rma.Allocate[int64](c, wordsApart); err != nil {
		return Result{}, err
	}
	if err := s.window.LockAll(); err != nil {
		return Result{}, err
	}
	steps, err := timed.calibrate(s, budget.Seconds())
	if err != nil {
		return Result{}, err
	}
	if _, err := s.window.FetchAndOp(0, s.peer(), 0, rma.Replace); err != nil {
		return Result{}, err
	}
	total, err := timed.loop(s, steps)
	if err != nil {
		return Result{}, err
	}
	got, err := s.window.FetchAndOp(0, s.peer(), 0, rma.NoOp)
	if err == nil && got != int64(steps) {
		err = fmt.Errorf("rank %d holds %d after %d steps", s.peer(), got, steps)
	}
	return total.per(steps), errors.Join(err, s.window.UnlockAll(), s.window.Free())
}

// wordsApart is the size of a rank's part. It keeps the two words in different cache lines in every library.
const wordsApart = 512
