package corpus

import (
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

func closedFirst(f *mpiio.File, buf []int) error {
	if err := mpiio.WriteAtAllBegin(f, 0, buf); err != nil { // want WriteAtAllBegin has no WriteAtAllEnd before line \d+
		return err
	}
	return f.Close()
}

func ended(f *mpiio.File, buf []int, compute func() error) error {
	if err := mpiio.WriteAtAllBegin(f, 0, buf); err != nil {
		return err
	}
	if err := compute(); err != nil {
		f.Close()
		return err
	}
	f.WriteAtAllEnd()
	return f.Close()
}

func wrongEnd(f *mpiio.File, buf []int) {
	mpiio.ReadAllBegin(f, buf) // want ReadAllBegin has no ReadAllEnd
	f.ReadAtAllEnd()
}

func begunAgain(f *mpiio.File, rows [][]int) {
	for _, row := range rows {
		mpiio.WriteOrderedBegin(f, row) // want WriteOrderedBegin has no WriteOrderedEnd
	}
	f.WriteOrderedEnd()
}

func overlapped(f *mpiio.File, rows [][]int) {
	for i, row := range rows {
		if i > 0 {
			f.WriteOrderedEnd()
		}
		mpiio.WriteOrderedBegin(f, row)
	}
	f.WriteOrderedEnd()
}

func leavesOpen(c *mpi.Comm, buf []int, quick bool) error {
	f, err := mpiio.Open(c, "out", 0)
	if err != nil {
		return err
	}
	defer f.Close()
	mpiio.WriteAllBegin(f, buf) // want WriteAllBegin has no WriteAllEnd before the function returns on line \d+
	if quick {
		return nil
	}
	_, err = f.WriteAllEnd()
	return err
}

func deferredEnd(c *mpi.Comm, buf []int) {
	f, _ := mpiio.Open(c, "out", 0)
	defer f.Close()
	mpiio.WriteAllBegin(f, buf)
	defer f.WriteAllEnd()
}

func begin(f *mpiio.File, buf []int) error { return mpiio.WriteAllBegin(f, buf) }
func finish(f *mpiio.File)                 { f.WriteAllEnd() }

func endedByHelper(c *mpi.Comm, buf []int) {
	f, _ := mpiio.Open(c, "out", 0)
	mpiio.WriteAllBegin(f, buf)
	finish(f)
	begin(f, buf)
	f.WriteAllEnd()
	f.Close()
}

func begunByHelper(f *mpiio.File, buf []int) {
	begin(f, buf) // want WriteAllBegin in begin has no WriteAllEnd before line
	f.Close()
}

func twoFiles(a, b *mpiio.File, buf []int) {
	mpiio.WriteAllBegin(a, buf)
	mpiio.WriteAllBegin(b, buf)
	b.WriteAllEnd()
	b.Close()
	a.WriteAllEnd()
}

func endedOnOneRank(c *mpi.Comm, buf []int) {
	f, _ := mpiio.Open(c, "out", 0)
	mpiio.WriteAllBegin(f, buf) // want has no WriteAllEnd
	if c.Rank() == 0 {
		f.WriteAllEnd() // want WriteAllEnd is collective
	}
}

func neverEnded(f *mpiio.File, buf []int) {
	mpiio.ReadOrderedBegin(f, buf) // want ReadOrderedBegin has no ReadOrderedEnd
}

func returnsBeforeEnd(f *mpiio.File, buf []int, quick bool) error {
	mpiio.ReadOrderedBegin(f, buf) // want before the function returns
	if quick {
		return nil
	}
	_, err := f.ReadOrderedEnd()
	return err
}

func endedOnlyIf(f *mpiio.File, buf []int) error {
	if err := mpiio.WriteAllBegin(f, buf); err != nil { // want WriteAllBegin has no WriteAllEnd before line
		return err
	}
	if len(buf) > 0 {
		f.WriteAllEnd()
	}
	return f.Close()
}
