package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

const (
	pairs    = 31           // of slices, for each condition
	asideTag = 2 * reversed // no kernel uses it
)

// A condition is something ordinary that should not slow a kernel.
type condition struct {
	name    string
	context bool // the kernel's communicator has one
	wild    bool
	stray   bool // it leaves a message on the kernel's own communicator

	// begin, if there is one, puts it into effect until end is called. It is collective.
	begin func(own, other *mpi.Comm) (end func() error, err error)
}

var conditions = []condition{
	{name: "Nothing"}, // shows the noise
	{name: "Context", context: true},
	{name: "Wildcard", wild: true},
	{name: "Pending elsewhere", begin: func(_, other *mpi.Comm) (func() error, error) { return postReceive(other) }},
	{name: "Pending here", begin: func(own, _ *mpi.Comm) (func() error, error) { return postReceive(own) }},
	{name: "Stray elsewhere", begin: func(_, other *mpi.Comm) (func() error, error) { return sendStray(other) }},
	{name: "Stray here", stray: true, begin: func(own, _ *mpi.Comm) (func() error, error) { return sendStray(own) }},
	// Last, since a library may not forget it when the communicator is freed.
	{name: "Revoked elsewhere", begin: func(_, other *mpi.Comm) (func() error, error) { return revokeCopy(other) }},
}

// Conditions names the figures that [MeasureConditions] returns.
func Conditions() []string {
	var names []string
	for _, c := range conditions {
		names = append(names, c.name)
	}
	return names
}

type conditioned interface {
	underConditions(c *mpi.Comm, bytes int, budget time.Duration) ([]float64, error)
}

// TakesConditions reports whether [MeasureConditions] can run the named kernel.
func TakesConditions(name string) bool {
	_, ok := kernels[name].(conditioned)
	return ok
}

// MeasureConditions returns, for each of [Conditions], the named kernel's time under it over its
// plain time, or NaN where it does not apply. A machine can change pace at any moment, so that is
// the median over pairs of short slices, which together last about as long as the budget. It is collective over c.
func MeasureConditions(c *mpi.Comm, name string, bytes int, budget time.Duration) ([]float64, error) {
	k, ok := kernels[name].(conditioned)
	if !ok {
		return nil, fmt.Errorf("no kernel %q that takes conditions", name)
	}
	ratios, err := k.underConditions(c, bytes, budget)
	if err != nil {
		return nil, fmt.Errorf("%s of %d bytes: %w", name, bytes, err)
	}
	return ratios, nil
}

func (k kernel[T]) underConditions(c *mpi.Comm, bytes int, budget time.Duration) (ratios []float64, err error) {
	plain, err := k.start(c, bytes, false)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, plain.close()) }()
	other, err := c.Dup()
	if err != nil {
		return nil, err
	}
	plain.atClose(other.Free)
	// A stall makes a calibration too short, and such a slice would time little but the barrier's skew.
	steps := 0
	for range 9 {
		enough, err := k.calibrate(plain, budget.Seconds()/(2*pairs))
		if err != nil {
			return nil, err
		}
		steps = max(steps, enough)
	}
	for _, cond := range conditions {
		ratio, err := k.compare(plain, other, cond, bytes, steps)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cond.name, err)
		}
		ratios = append(ratios, ratio)
	}
	return ratios, nil
}

// compare times plain and conditioned slices in pairs, which the two lead in turn.
func (k kernel[T]) compare(plain *state[T], other *mpi.Comm, cond condition, bytes, steps int) (_ float64, err error) {
	if cond.wild && !k.receives || cond.stray && k.anyTag {
		return math.NaN(), nil
	}
	changed := plain
	if cond.context || cond.wild { // windows and persistent requests take these when they are made
		c := plain.comm
		if cond.context {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			c = c.WithContext(ctx)
		}
		if changed, err = k.start(c, bytes, cond.wild); err != nil {
			return 0, err
		}
		defer func() { err = errors.Join(err, changed.close()) }()
	}
	ratios := make([]float64, pairs)
	for i := range ratios {
		var without, with Result
		for j := range 2 {
			if (i+j)%2 == 0 {
				without, err = k.checkedLoop(plain, steps)
			} else {
				with, err = k.loopUnder(changed, other, cond, steps)
			}
			if err != nil {
				return 0, err
			}
		}
		ratios[i] = with.Seconds / without.Seconds
	}
	return Median(ratios), nil
}

func (k kernel[T]) loopUnder(s *state[T], other *mpi.Comm, cond condition, steps int) (Result, error) {
	if cond.begin == nil {
		return k.checkedLoop(s, steps)
	}
	end, err := cond.begin(s.comm, other)
	if err != nil {
		return Result{}, err
	}
	result, err := k.checkedLoop(s, steps)
	if err != nil {
		return Result{}, err
	}
	return result, end()
}

func placeIn(c *mpi.Comm) place { return place{rank: c.Rank(), size: c.Size()} }

// postReceive leaves a receive pending on each rank.
func postReceive(c *mpi.Comm) (end func() error, err error) {
	p := placeIn(c)
	request := mpi.Irecv(c, make([]byte, 1), p.left(), asideTag)
	return func() error {
		if err := mpi.Send(c, []byte{1}, p.right(), asideTag); err != nil {
			return err
		}
		_, err := request.Wait()
		return err
	}, nil
}

// sendStray leaves a message waiting on each rank.
func sendStray(c *mpi.Comm) (end func() error, err error) {
	p := placeIn(c)
	request := mpi.Isend(c, []byte{1}, p.right(), asideTag)
	_, err = c.Probe(p.left(), asideTag)
	return func() error {
		if _, err := mpi.Recv(c, make([]byte, 1), p.left(), asideTag); err != nil {
			return err
		}
		_, err := request.Wait()
		return err
	}, err
}

// revokeCopy leaves a revoked communicator on each rank.
func revokeCopy(c *mpi.Comm) (end func() error, err error) {
	doomed, err := c.Dup()
	if err != nil {
		return nil, err
	}
	if err := c.Barrier(); err != nil { // or a rank's Dup might see the revocation
		return nil, err
	}
	return doomed.Free, doomed.Revoke()
}
