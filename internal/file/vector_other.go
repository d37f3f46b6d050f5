//go:build !linux

package file

import "slices"

func (f *osFile) writeVector(pieces [][]byte, at int64) error {
	_, err := f.WriteAt(slices.Concat(pieces...), at)
	return err
}
