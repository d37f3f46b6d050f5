//go:build !linux

package file

import "os"

func preallocate(f *os.File, size int64) error { return extend(f, size) }
