//go:build !linux

package shmem

import "errors"

// Arena is always nil here: only ranks in one process share memory.
type Arena struct{}

func (*Arena) reserve(int) uint64 { return 0 }

// Map is not supported on this system.
func (*Arena) Map(uint64, int) ([]byte, error) { return nil, errors.ErrUnsupported }

// Unmap is not supported on this system.
func Unmap([]byte) error { return errors.ErrUnsupported }

func discard([]byte) error { return errors.ErrUnsupported }

func memoryLimit() uint64 { return 1 << 40 }
