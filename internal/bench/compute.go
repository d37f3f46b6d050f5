package bench

import (
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// One step's arithmetic takes about 2 ms, in pieces that most interruptions miss.
const (
	pieces      = 100
	pieceLength = 10_000
)

var overlapped = kernel[byte]{send: 1, recv: 1, step: computeBetween, want: fromLeft}

// piece is a chain in which each result needs the last, which leaves a compiler little to choose.
//
//go:noinline
func piece(x uint64) uint64 {
	for range pieceLength {
		x = (x ^ x>>29) * 0x2545f4914f6cdd1d
	}
	return x + 1
}

// computeBetween computes between the start of an exchange and its wait.
func computeBetween(s *state[byte], _ int) error {
	requests := s.startRing()
	for range pieces {
		s.seed = piece(s.seed)
	}
	return mpi.Waitall(requests...)
}

// A relativeKernel gives, in place of seconds, a step's time over that of its arithmetic alone.
type relativeKernel struct{ timed kernel[byte] }

func (k relativeKernel) measure(c *mpi.Comm, bytes int, budget time.Duration) (Result, error) {
	const steps = 4 // in a slice
	s, err := k.timed.prepare(c, bytes)
	if err != nil {
		return Result{}, err
	}
	ratios := make([]float64, 1+budget/(4*time.Millisecond))
	for i := range ratios {
		alone, err := mpi.AllreduceOne(c, arithmeticAlone(s), mpi.Max)
		if err != nil {
			return Result{}, err
		}
		step, err := k.timed.checkedLoop(s, steps)
		if err != nil {
			return Result{}, err
		}
		ratios[i] = step.Seconds / alone
	}
	return Result{Seconds: Median(ratios)}, nil
}

// arithmeticAlone goes by the median piece, so that it leaves out a library's threads even if they never rest.
func arithmeticAlone(s *state[byte]) float64 {
	seconds := make([]float64, pieces)
	for i := range seconds {
		start := time.Now()
		s.seed = piece(s.seed)
		seconds[i] = time.Since(start).Seconds()
	}
	return Median(seconds) * pieces
}
