package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// draftSuffix ends the name of a checkpoint that is still being written.
const draftSuffix = ".tmp"

// save replaces the named checkpoint with the plate as it is after a step. The
// new file takes the name only when all of it is on storage.
func (t *tile) save(name string, step int) error {
	f, err := mpiio.Open(t.grid, name+draftSuffix, mpiio.WriteOnly|mpiio.Create)
	if err != nil {
		return err
	}
	if err := t.write(f, step); err != nil {
		return abandon(f, err)
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	if t.grid.Rank() == 0 {
		if err := renameDurably(name+draftSuffix, name); err != nil {
			return err
		}
	}
	return t.grid.Barrier() // no rank may open the next draft while this one has its name
}

func (t *tile) write(f *mpiio.File, step int) error {
	if err := f.SetSize(0); err != nil { // a crash may have left a longer draft
		return err
	}
	sum, err := t.plateChecksum(step)
	if err != nil {
		return err
	}
	if t.grid.Rank() == 0 {
		if err := writeHeader(f, t.size, step, sum); err != nil {
			return err
		}
	}
	inside, err := t.view(f)
	if err != nil {
		return err
	}
	_, err = mpiio.WriteAll(f, t.cur, inside)
	return err
}

// restore loads the named checkpoint and returns its step, or 0 if there is no such file.
func (t *tile) restore(name string) (step int, err error) {
	f, err := mpiio.Open(t.grid, name, mpiio.ReadOnly)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	if step, err = t.read(f); err != nil {
		return 0, abandon(f, fmt.Errorf("%s: %w", name, err))
	}
	return step, f.Close()
}

// abandon closes f if the ranks have given up on it. After any other error they may wait for this one elsewhere.
func abandon(f *mpiio.File, err error) error {
	if errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked) {
		return errors.Join(err, f.Close())
	}
	return err
}

func (t *tile) read(f *mpiio.File) (step int, err error) {
	h, err := readHeader(f, t.size)
	if err != nil {
		return 0, err
	}
	inside, err := t.view(f)
	if err != nil {
		return 0, err
	}
	if _, err := mpiio.ReadAll(f, t.cur, inside); err != nil {
		return 0, err
	}
	sum, err := t.plateChecksum(int(h.Step))
	if err == nil && sum != h.Checksum {
		err = fmt.Errorf("the checkpoint is damaged: its checksum is %016x, but its contents give %016x", h.Checksum, sum)
	}
	return int(h.Step), err
}

// view makes this rank see only its own tile of the plate in f. It returns how
// the same cells lie in memory, inside the halo.
func (t *tile) view(f *mpiio.File) (inside mpi.Option, err error) {
	cell, shape := mpi.TypeOf[float64](), []int{t.rows, t.cols}
	inFile, errFile := cell.Subarray([]int{t.size, t.size}, shape, []int{t.top, t.left}, mpi.OrderC)
	inMemory, errMemory := cell.Subarray([]int{t.rows + 2, t.cols + 2}, shape, []int{1, 1}, mpi.OrderC)
	if err := errors.Join(errFile, errMemory); err != nil {
		return inside, err
	}
	return mpi.As(inMemory, 1), f.SetView(headerSize, cell, inFile, mpiio.External32)
}

// renameDurably renames a file and syncs its folder, so that the new name outlasts a power cut.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" { // Windows cannot sync a folder
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
