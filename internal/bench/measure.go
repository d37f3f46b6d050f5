// Package bench times MPI operations by the method of the OSU benchmarks: a
// warm-up, a timed loop over buffers already touched, and then a check of the
// received or written data.
//
// It has a twin in C, bench/twin, for measuring other libraries. Change
// the two together. [Peer] builds and runs such twins.
package bench

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// Budget is a length of timed loop that gives steady figures. The twin uses it too.
const Budget = 40 * time.Millisecond

// A Result is the cost of one operation, on the rank where it is highest.
type Result struct {
	Seconds float64
	Allocs  float64 // heap allocations in the whole process
}

// per divides the cost of a loop among its steps.
func (r Result) per(steps int) Result {
	return Result{r.Seconds / float64(steps), r.Allocs / float64(steps)}
}

// Has reports whether there is a kernel of that name.
func Has(name string) bool { return kernels[name] != nil }

// Measure times the named kernel on blocks of so many bytes, in a loop that
// lasts about as long as the budget. It is collective over c.
func Measure(c *mpi.Comm, name string, bytes int, budget time.Duration) (Result, error) {
	if !Has(name) {
		return Result{}, fmt.Errorf("no kernel %q", name)
	}
	result, err := kernels[name].measure(c, bytes, budget)
	if err != nil {
		return Result{}, fmt.Errorf("%s of %d bytes: %w", name, bytes, err)
	}
	return result, nil
}

type measurer interface {
	measure(c *mpi.Comm, bytes int, budget time.Duration) (Result, error)
}

func (k kernel[T]) measure(c *mpi.Comm, bytes int, budget time.Duration) (_ Result, err error) {
	s, err := k.start(c, bytes, false)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	steps, err := k.calibrate(s, budget.Seconds())
	if err != nil {
		return Result{}, err
	}
	s.countAllocs = true
	return k.checkedLoop(s, steps)
}

// start returns a state that is ready for steps. The caller closes it.
func (k kernel[T]) start(c *mpi.Comm, bytes int, wild bool) (*state[T], error) {
	s, err := k.prepare(c, bytes)
	if err != nil {
		return nil, err
	}
	s.wild = wild
	if err := s.call(k.open); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// checkedLoop returns the cost of one among so many steps, if they delivered the right data.
func (k kernel[T]) checkedLoop(s *state[T], steps int) (Result, error) {
	clear(s.recv) // so that only this loop can pass the check
	if err := s.call(k.before); err != nil {
		return Result{}, err
	}
	total, err := k.loop(s, steps)
	if err != nil {
		return Result{}, err
	}
	if err := s.call(k.after); err != nil {
		return Result{}, err
	}
	s.steps = steps
	for i, got := range s.recv {
		if want := k.want(s.place, i); want != undefined && float64(got) != want {
			return Result{}, fmt.Errorf("rank %d received %v at element %d, want %v", s.rank, got, i, want)
		}
	}
	return total.per(steps), nil
}

// calibrate warms up, and returns the number of steps that fills the budget:
// the same on all ranks, and a whole number of turns of the root.
func (k kernel[T]) calibrate(s *state[T], budget float64) (int, error) {
	if _, err := k.loop(s, s.size); err != nil { // pays for connections and first use
		return 0, err
	}
	for turns := 1; ; turns *= 2 {
		total, err := k.loop(s, turns*s.size)
		if err != nil {
			return 0, err
		}
		if total.Seconds >= budget/4 {
			return (1 + int(float64(turns)*budget/total.Seconds)) * s.size, nil
		}
	}
}

// loop returns the total cost of so many steps, back to back.
func (k kernel[T]) loop(s *state[T], steps int) (Result, error) {
	before := s.mallocs()
	if err := s.comm.Barrier(); err != nil {
		return Result{}, err
	}
	start := time.Now()
	for i := range steps {
		if err := k.step(s, i); err != nil {
			return Result{}, err
		}
	}
	elapsed := time.Since(start)
	// Reading the statistics stops the process, which must not delay a slower rank's last step.
	if err := s.comm.Barrier(); err != nil {
		return Result{}, err
	}
	worst := []float64{elapsed.Seconds(), float64(s.mallocs() - before)}
	err := mpi.Allreduce(s.comm, worst, worst, mpi.Max)
	return Result{worst[0], worst[1]}, err
}

func (s *state[T]) mallocs() uint64 {
	if !s.countAllocs {
		return 0
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// Median returns the middle of the values, of which there must be some.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
