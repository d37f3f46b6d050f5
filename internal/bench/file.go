package bench

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

const doubleSize = 8

// A fileKernel is a write to time. Every step adds one block of each rank to the end of the file.
type fileKernel struct {
	step     func(s *state[float64], i int) error
	anyOrder bool // the blocks need not be in rank order
	columns  bool // the blocks stand side by side in an array, and the size given is the array's
}

func writeShared(s *state[float64], _ int) error {
	_, err := mpiio.WriteShared(s.file, s.send)
	return err
}

func writeOrdered(s *state[float64], _ int) error {
	_, err := mpiio.WriteOrdered(s.file, s.send)
	return err
}

func writeAll(s *state[float64], _ int) error {
	_, err := mpiio.WriteAll(s.file, s.send)
	return err
}

// measure opens, closes and checks outside the timed loop: in other libraries, closing may wait for the storage.
func (k fileKernel) measure(c *mpi.Comm, size int, budget time.Duration) (_ Result, err error) {
	if k.columns {
		size /= c.Size()
	}
	if size < doubleSize {
		return Result{}, errors.New("less than a double for each rank")
	}
	timed := kernel[float64]{send: 1, step: k.step}
	s, err := timed.prepare(c, size)
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	dir, err := s.scratch()
	if err != nil {
		return Result{}, err
	}
	steps, err := k.warmUp(s, timed, filepath.Join(dir, "warm-up"), budget)
	if err != nil {
		return Result{}, err
	}

	name := filepath.Join(dir, "timed")
	if err := k.open(s, name); err != nil {
		return Result{}, err
	}
	s.countAllocs = true
	total, err := timed.loop(s, steps)
	if err != nil {
		return Result{}, err
	}
	if err := s.file.Close(); err != nil {
		return Result{}, err
	}
	// The barrier keeps the folder until all ranks have checked, whatever they find.
	return total.per(steps), errors.Join(k.check(s, name, steps), c.Barrier())
}

// warmUp returns the number of steps that fills the budget.
func (k fileKernel) warmUp(s *state[float64], timed kernel[float64], name string, budget time.Duration) (int, error) {
	if err := k.open(s, name); err != nil {
		return 0, err
	}
	steps, err := timed.calibrate(s, budget.Seconds())
	if err != nil {
		return 0, err
	}
	// Emptying the file leaves nothing for the storage to do during the timed loop.
	return steps, errors.Join(s.file.SetSize(0), s.file.Close())
}

// shape returns how a block of n doubles lies in the file: as one row, or as near a square as halving gets.
func (k fileKernel) shape(n int) (rows, width int) {
	rows, width = 1, n
	for k.columns && width%2 == 0 && 4*rows <= width {
		rows, width = rows*2, width/2
	}
	return rows, width
}

func (k fileKernel) open(s *state[float64], name string) (err error) {
	if s.file, err = mpiio.Open(s.comm, name, mpiio.WriteOnly|mpiio.Create); err != nil || !k.columns {
		return err
	}
	rows, width := k.shape(s.n)
	double := mpi.TypeOf[float64]()
	mine, err := double.Subarray([]int{rows, width * s.size}, []int{rows, width}, []int{0, width * s.rank}, mpi.OrderC)
	if err != nil {
		return err
	}
	return s.file.SetView(0, double, mine, mpiio.Native)
}

// check looks for each row of this rank's block, once for each step. It reads without the library under test.
func (k fileKernel) check(s *state[float64], name string, steps int) error {
	block, err := binary.Append(nil, binary.NativeEndian, s.send)
	if err != nil {
		return err
	}
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // only read
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if want := int64(steps * s.size * len(block)); info.Size() != want {
		return fmt.Errorf("the file has %d bytes, want %d", info.Size(), want)
	}
	rows, width := k.shape(s.n)
	in, piece, found := bufio.NewReader(f), make([]byte, width*doubleSize), 0
	for i := range steps * rows * s.size {
		if _, err := io.ReadFull(in, piece); err != nil {
			return err
		}
		if row := i / s.size % rows; (k.anyOrder || i%s.size == s.rank) && bytes.HasPrefix(block[row*len(piece):], piece) {
			found++
		}
	}
	if found != steps*rows {
		return fmt.Errorf("the file has %d of rank %d's rows in place, want %d", found, s.rank, steps*rows)
	}
	return nil
}

// scratch returns a folder that all ranks share until rank 0 closes its state.
func (s *state[T]) scratch() (string, error) {
	if s.rank != 0 {
		return mpi.BcastValue(s.comm, "", 0)
	}
	dir, err := os.MkdirTemp("", "tutti-files")
	if err != nil {
		return "", err
	}
	s.atClose(func() error { return os.RemoveAll(dir) })
	return mpi.BcastValue(s.comm, dir, 0)
}
