package mpiio_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// inFolder runs f on n ranks, with the name of a file in a folder that it then removes.
func inFolder(n int, f func(world *mpi.Comm, name string) error) {
	dir, err := os.MkdirTemp("", "example")
	if err == nil {
		err = mpi.Local(n, func(world *mpi.Comm) error { return f(world, filepath.Join(dir, "data")) })
	}
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
}

// Each rank writes two columns of a matrix, which the file holds row by row.
func ExampleFile_SetView() {
	inFolder(3, func(world *mpi.Comm, name string) error {
		f, err := mpiio.Open(world, name, mpiio.ReadWrite|mpiio.Create)
		if err != nil {
			return err
		}
		r, cell := world.Rank(), mpi.TypeOf[int]()
		columns, err := cell.Subarray([]int{2, 6}, []int{2, 2}, []int{0, 2 * r}, mpi.OrderC)
		if err != nil {
			return err
		}
		if err := f.SetView(0, cell, columns, mpiio.External32); err != nil {
			return err
		}
		if _, err := mpiio.WriteAll(f, []int{r, r, 10 + r, 10 + r}); err != nil {
			return err
		}

		if err := f.SetView(0, cell, cell, mpiio.External32); err != nil {
			return err
		}
		matrix := make([]int, 12)
		if _, err := mpiio.ReadAll(f, matrix); err != nil {
			return err
		}
		if r == 0 {
			fmt.Println(matrix[:6], matrix[6:])
		}
		return f.Close()
	})
	// Output: [0 0 1 1 2 2] [10 10 11 11 12 12]
}

// The ranks' parts may differ in length, and no rank works out an offset.
func ExampleWriteOrdered() {
	inFolder(3, func(world *mpi.Comm, name string) error {
		f, err := mpiio.Open(world, name, mpiio.ReadWrite|mpiio.Create)
		if err != nil {
			return err
		}
		line := []string{"one\n", "two\n", "three\n"}[world.Rank()]
		if _, err := mpiio.WriteOrdered(f, []byte(line)); err != nil {
			return err
		}
		if world.Rank() == 0 {
			if _, err := io.Copy(os.Stdout, io.NewSectionReader(f, 0, 100)); err != nil {
				return err
			}
		}
		return f.Close()
	})
	// Output:
	// one
	// two
	// three
}

// Lines from different ranks land in any order, but each is whole.
func ExampleFile_SharedWriter() {
	inFolder(3, func(world *mpi.Comm, name string) error {
		f, err := mpiio.Open(world, name, mpiio.WriteOnly|mpiio.Create|mpiio.Append)
		if err != nil {
			return err
		}
		log.New(f.SharedWriter(), "", 0).Println("hello from rank", world.Rank())
		if err := f.Close(); err != nil || world.Rank() > 0 {
			return err
		}
		text, err := os.ReadFile(name)
		fmt.Printf("%s", text)
		return err
	})
	// Unordered output:
	// hello from rank 0
	// hello from rank 1
	// hello from rank 2
}

// An error matches both its MPI class and what the os package would give, on every rank.
func ExampleOpen() {
	inFolder(2, func(world *mpi.Comm, name string) error {
		_, err := mpiio.Open(world, name, mpiio.ReadOnly)
		fmt.Println(errors.Is(err, mpiio.ErrNoSuchFile), errors.Is(err, fs.ErrNotExist))
		return nil
	})
	// Output:
	// true true
	// true true
}
