//go:build !linux && !darwin

package file

import (
	"io/fs"
	"os"
)

// Without locks, an abandoned file cannot be told from one that is being written, and stays.

func claim(*os.File) bool { return true }

func removeUnclaimed(string) {}

// renameHeld closes f first, as Windows renames no open file.
func renameHeld(f *os.File, from, to string) error {
	if err := f.Close(); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func inheritOwner(*os.File, fs.FileInfo) bool { return true }
