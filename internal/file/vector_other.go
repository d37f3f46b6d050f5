//go:build !linux

package file

import (
	"os"
	"slices"
)

func writeVector(f *os.File, pieces [][]byte, at int64) error {
	_, err := f.WriteAt(slices.Concat(pieces...), at)
	return err
}
