package tune

import (
	"math"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// A meter times operations on all ranks at once. They all see the same figures, and so decide alike.
type meter struct {
	world *mpi.Comm
	start time.Time
	spent float64 // seconds since start, as of the last measurement; infinite after an error
	err   error   // the first; nothing runs after it
}

// entrant times a step by its slowest rank. A rank that has no part in it passes nil.
func (m *meter) entrant(step func(i int) error) entrant {
	return func(steps int) float64 {
		if m.err == nil {
			m.err = m.world.Barrier()
		}
		began := time.Now()
		for i := 0; i < steps && step != nil && m.err == nil; i++ {
			m.err = step(i)
		}
		seconds := []float64{time.Since(began).Seconds(), time.Since(m.start).Seconds()}
		if m.err == nil {
			m.err = mpi.Allreduce(m.world, seconds, seconds, mpi.Max)
		}
		if m.err != nil {
			m.spent = math.Inf(1)
			return 1
		}
		m.spent = seconds[1]
		return seconds[0] / float64(steps)
	}
}

// deadline returns what reports whether so many seconds have been spent.
func (m *meter) deadline(seconds float64) (late func() bool) {
	return func() bool { return m.spent >= seconds }
}
