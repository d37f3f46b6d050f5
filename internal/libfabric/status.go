//go:build linux && (amd64 || arm64)

package libfabric

import (
	"fmt"
	"syscall"
)

// Status is the outcome of a call: OK, or one of libfabric's error numbers.
type Status int32

// The statuses that a caller acts on.
const (
	OK    Status = 0
	Again        = Status(syscall.EAGAIN) // read the completions, and then try once more

	interrupted  = Status(syscall.EINTR)
	noMemory     = Status(syscall.ENOMEM)
	errorWaiting = Status(259)
	keyInUse     = Status(266)
)

func statusOf(result int) Status { return Status(max(-result, 0)) }

func (s Status) Error() string { return lib.describe(int32(s)) }

// in returns nil, or the status as the error of a call.
func (s Status) in(call string) error {
	switch s {
	case OK:
		return nil
	case noMemory:
		return fmt.Errorf("%s: %w; a fast network locks memory, so see ulimit -l", call, s)
	}
	return fmt.Errorf("%s: %w", call, s)
}
