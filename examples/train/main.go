// Train fits a linear model by data-parallel gradient descent:
//
//	tutti run -n 4 ./examples/train
//
// Every rank holds the whole model, and takes its share of each batch. So any number
// of ranks reaches the same model, but for rounding, and can go on from the checkpoint
// of any other. That is a NumPy file, train.npy; remove it to start anew.
//
// After a rank is killed, the others go on without it, or else the whole job starts again:
//
//	tutti run -n 4 --survive ./examples/train -crash 250
//	tutti run -n 4 --restarts 1 ./examples/train -crash 250
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio/npy"
)

const (
	features = 8
	batch    = 64 // samples in a step, on all ranks together
	rate     = 0.02
)

// A model is all that training needs to go on.
type model struct {
	Steps   int64 // taken so far
	Weights [features]float64
}

// A schedule says how long to train, and when to save.
type schedule struct {
	steps, saveEvery int64
	checkpoint       string
	afterStep        func(step int64) error
}

func main() {
	var s schedule
	flag.Int64Var(&s.steps, "steps", 500, "train until this `step`")
	flag.Int64Var(&s.saveEvery, "every", 100, "`steps` between checkpoints")
	flag.StringVar(&s.checkpoint, "checkpoint", "train.npy", "save the model to this `file`, and resume from it if it exists")
	crashAt := flag.Int64("crash", 0, "kill rank 0 after this `step`, in the job's first start")
	flag.Parse()

	mpi.Main(func(world *mpi.Comm) error {
		if s.saveEvery < 1 {
			return fmt.Errorf("-every %d: want 1 or more", s.saveEvery)
		}
		s.afterStep = func(step int64) error {
			if step == *crashAt && world.Rank() == 0 && os.Getenv("TUTTI_RESTART_COUNT") == "0" {
				return crash()
			}
			return nil
		}
		var m model
		left, err := mpi.Resilient(world, func(c *mpi.Comm) (err error) {
			m, err = train(c, s, os.Stdout)
			return err
		})
		if err == nil && left.Rank() == 0 {
			fmt.Printf("weights after %d steps: %.3f\n", m.Steps, m.Weights)
		}
		return err
	})
}

// train goes on from the checkpoint, if there is one. Rank 0 tells of its progress.
func train(c *mpi.Comm, s schedule, progress io.Writer) (model, error) {
	if c.Rank() != 0 {
		progress = io.Discard
	}
	m, err := load(c, s.checkpoint)
	if err != nil {
		return m, err
	}
	fmt.Fprintf(progress, "ranks: %d, from step %d\n", c.Size(), m.Steps)
	for m.Steps < s.steps {
		mean, err := mpi.AllreduceOne(c, m.slopeOnShare(c.Rank(), c.Size()), mpi.Avg)
		if err != nil {
			return m, err
		}
		for i, g := range mean.Gradient {
			m.Weights[i] -= rate * g
		}
		m.Steps++
		if m.Steps%s.saveEvery == 0 || m.Steps == s.steps {
			if err := save(c, s.checkpoint, m); err != nil {
				return m, err
			}
			fmt.Fprintf(progress, "step %d: loss %.4f\n", m.Steps, mean.Loss)
		}
		if err := s.afterStep(m.Steps); err != nil {
			return m, err
		}
	}
	return m, nil
}

// A slope is the squared error on some samples, and its gradient.
type slope struct {
	Loss     float64
	Gradient [features]float64
}

// slopeOnShare weighs a rank's samples so that the average over the ranks is that of the batch, however unevenly that divides.
func (m *model) slopeOnShare(rank, ranks int) (s slope) {
	weight := float64(ranks) / batch
	for i := rank; i < batch; i += ranks {
		x, y := sample(m.Steps, i)
		miss := -y
		for j := range x {
			miss += m.Weights[j] * x[j]
		}
		s.Loss += weight * miss * miss
		for j := range x {
			s.Gradient[j] += weight * 2 * miss * x[j]
		}
	}
	return s
}

// sample stands in for a data set. Its true weights are 1, 2, 3 and so on.
func sample(step int64, i int) (x [features]float64, y float64) {
	random := rand.New(rand.NewPCG(uint64(step), uint64(i)))
	for j := range x {
		x[j] = random.NormFloat64()
		y += float64(j+1) * x[j]
	}
	return x, y + 0.1*random.NormFloat64()
}

// save writes rank 0's copy of the model.
func save(c *mpi.Comm, name string, m model) error {
	var rows []model
	if c.Rank() == 0 {
		rows = append(rows, m)
	}
	return npy.Write(c, name, rows)
}

// load returns an untrained model if there is no such file.
func load(c *mpi.Comm, name string) (model, error) {
	rows, shape, err := npy.Read[model](c, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return model{}, nil
	case err != nil:
		return model{}, err
	case len(shape) != 1 || shape[0] != 1:
		return model{}, fmt.Errorf("%s has the shape %v, and should hold one model", name, shape)
	}
	if rows, err = mpi.BcastValue(c, rows, c.Size()-1); err != nil { // the one row is the last rank's share
		return model{}, err
	}
	return rows[0], nil
}

// crash kills this process with no warning.
func crash() error {
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return err
	}
	return self.Kill()
}
