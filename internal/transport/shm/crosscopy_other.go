//go:build !linux

package shm

// CanCopyAcross reports whether this system offers copies between processes.
func CanCopyAcross() bool { return false }
