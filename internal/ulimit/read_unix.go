//go:build linux || darwin

package ulimit

import "syscall"

// OpenFiles returns how many descriptors this process may have.
func OpenFiles() int64 { return read(syscall.RLIMIT_NOFILE) }

// FileSize returns the bytes to which this process may extend a file.
func FileSize() int64 { return read(syscall.RLIMIT_FSIZE) }

func addressSpace() int64 { return read(syscall.RLIMIT_AS) }

func read(resource int) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil {
		return None
	}
	return int64(min(limit.Cur, None))
}
