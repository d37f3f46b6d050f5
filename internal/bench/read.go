package bench

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// runLength is how many doubles of one rank lie side by side in an interleaved file.
const runLength = 4

func readAt(s *state[float64], _ int) error {
	_, err := mpiio.ReadAt(s.file, 0, s.recv)
	return err
}

func readAtAll(s *state[float64], _ int) error {
	_, err := mpiio.ReadAtAll(s.file, 0, s.recv)
	return err
}

// openInterleaved opens a file in which the ranks' runs take turns, with a view of this rank's.
func openInterleaved(s *state[float64]) error {
	if s.n%runLength != 0 {
		return fmt.Errorf("needs whole runs of %d doubles", runLength)
	}
	dir, err := s.scratch()
	if err != nil {
		return err
	}
	name := filepath.Join(dir, "interleaved")
	if s.rank == 0 {
		if err := writeInterleaved(name, s.place); err != nil {
			return err
		}
	}
	if err := s.comm.Barrier(); err != nil {
		return err
	}
	if s.file, err = mpiio.Open(s.comm, name, mpiio.ReadOnly); err != nil {
		return err
	}
	s.atClose(s.comm.Barrier, s.file.Close)
	double := mpi.TypeOf[float64]()
	mine, err := double.Vector(s.n/runLength, runLength, runLength*s.size)
	if err != nil {
		return err
	}
	return s.file.SetView(int64(s.rank*runLength*doubleSize), double, mine, mpiio.Native)
}

// writeInterleaved writes without the library under test.
func writeInterleaved(name string, p place) error {
	doubles := make([]float64, p.n*p.size)
	for i := range doubles {
		run := i / runLength
		doubles[i] = value(run%p.size, run/p.size*runLength+i%runLength)
	}
	data, err := binary.Append(nil, binary.NativeEndian, doubles)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
