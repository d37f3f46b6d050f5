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

	sharesCores        bool // this rank does with others of the job, so it waits for a core anyway
	samples, disturbed int
}

// disturbance is the part of a sample that a rank may wait for its core. Other work on the
// host favours algorithms of few rounds every time, so no repetition would tell it from a true win.
const disturbance = 0.2

// entrant times a step by its slowest rank. A rank that has no part in it passes nil.
func (m *meter) entrant(step func(i int) error) entrant {
	return func(steps int) float64 {
		queued, entered := watchQueue(), time.Now()
		if m.err == nil {
			m.err = m.world.Barrier()
		}
		began := time.Now()
		for i := 0; i < steps && step != nil && m.err == nil; i++ {
			m.err = step(i)
		}
		figures := []float64{time.Since(began).Seconds(), time.Since(m.start).Seconds(), 0}
		if !m.sharesCores && step != nil {
			figures[2] = queued().Seconds() / time.Since(entered).Seconds()
		}
		if m.err == nil {
			m.err = mpi.Allreduce(m.world, figures, figures, mpi.Max)
		}
		if m.err != nil {
			m.spent = math.Inf(1)
			return 1
		}
		m.spent = figures[1]
		m.samples++
		if figures[2] > disturbance {
			m.disturbed++
		}
		return figures[0] / float64(steps)
	}
}

// until returns a referee for whom the time is up once so many seconds have been spent.
func (m *meter) until(seconds float64) referee {
	return referee{late: func() bool { return m.spent >= seconds }, disturbed: func() int { return m.disturbed }}
}
