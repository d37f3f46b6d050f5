package program

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// bsendRoom holds several of the longest messages.
const bsendRoom = 4 << 20

// Run runs p on world, keeps its files in dir, and checks its results outside the timed
// rounds. It returns the seconds of one round on the slowest rank, then of each step as a mean over ranks.
func Run(world *mpi.Comm, p *Program, dir string) ([]float64, error) {
	if world.Size() != p.Ranks {
		return nil, fmt.Errorf("the program is for %d ranks, not %d", p.Ranks, world.Size())
	}
	comms, err := makeComms(world)
	if err != nil {
		return nil, err
	}
	if err := world.Session().AttachBuffer(bsendRoom); err != nil {
		return nil, err
	}
	states := make([]*state, len(p.Steps))
	for i := range p.Steps {
		step := &p.Steps[i]
		if states[i], err = open(step, comms[step.comm], filepath.Join(dir, "step-"+strconv.Itoa(i))); err != nil {
			return nil, fmt.Errorf("opening step %d, %s: %w", i, step.Kind, err)
		}
	}
	if _, err := timeRounds(world, states, 1); err != nil {
		return nil, err
	}
	for _, s := range states {
		clear(s.recv) // so that only the timed rounds can pass the check
	}
	seconds, err := timeRounds(world, states, p.Rounds)
	if err != nil {
		return nil, err
	}
	for i, s := range states {
		if !s.correct() {
			err = errors.Join(err, fmt.Errorf("step %d, %s, left wrong data on rank %d", i, s.Kind, world.Rank()))
		}
		err = errors.Join(err, s.close())
	}
	for _, c := range comms[dupComm:] {
		err = errors.Join(err, c.Free())
	}
	return seconds, errors.Join(err, world.Session().DetachBuffer())
}

func makeComms(world *mpi.Comm) (comms [commCount]*mpi.Comm, err error) {
	comms[worldComm] = world
	if comms[dupComm], err = world.Dup(); err != nil {
		return comms, err
	}
	if comms[reversedComm], err = world.Split(0, -world.Rank()); err != nil {
		return comms, err
	}
	comms[ringComm], err = world.CartCreate([]int{world.Size()}, []bool{true}, false)
	return comms, err
}

// timeRounds returns what Run does. A barrier ends each round, so that a wildcard cannot take a message of the next.
func timeRounds(world *mpi.Comm, states []*state, rounds int) ([]float64, error) {
	seconds := make([]float64, 1+len(states))
	total, steps := seconds[:1], seconds[1:]
	if err := world.Barrier(); err != nil {
		return nil, err
	}
	start := time.Now()
	for range rounds {
		last := time.Since(start)
		for i, s := range states {
			if err := s.run(); err != nil {
				return nil, fmt.Errorf("step %d, %s: %w", i, s.Kind, err)
			}
			now := time.Since(start)
			steps[i] += (now - last).Seconds() / float64(rounds*world.Size())
			last = now
		}
		if err := world.Barrier(); err != nil {
			return nil, err
		}
	}
	total[0] = time.Since(start).Seconds() / float64(rounds)
	if err := mpi.Allreduce(world, total, total, mpi.Max); err != nil {
		return nil, err
	}
	return seconds, mpi.Allreduce(world, steps, steps, mpi.Sum)
}
