//go:build !linux && !darwin

package ulimit

// OpenFiles returns None on this system.
func OpenFiles() int64 { return None }

// FileSize returns None on this system.
func FileSize() int64 { return None }

func addressSpace() int64 { return None }
