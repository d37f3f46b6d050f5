//go:build !linux

package shmem

import "errors"

// Arena is always nil here: only ranks in one process share memory.
type Arena struct{}

func (*Arena) obtain(int, bool) ([]byte, uint64, error) { return nil, 0, errors.ErrUnsupported }
func (*Arena) attach(uint64, int) ([]byte, error)       { return nil, errors.ErrUnsupported }
func (*Arena) discard([]byte, uint64) error             { return errors.ErrUnsupported }

// Unmap is not supported on this system.
func Unmap([]byte) error { return errors.ErrUnsupported }

func removePages([]byte) bool { return false }

func memoryLimit() uint64 { return 1 << 40 }
