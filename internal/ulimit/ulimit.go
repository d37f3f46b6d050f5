// Package ulimit reads the system's limits on a process, and names the one behind an error.
package ulimit

import (
	"errors"
	"fmt"
	"math"
	"syscall"
)

// None is the value of a limit that is not set.
const None = math.MaxInt64

// OutOfFiles reports whether err comes of a limit on open files.
func OutOfFiles(err error) bool {
	return errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE)
}

// Explain adds to an error the limit on open files, if that has caused it.
func Explain(err error) error {
	switch {
	case errors.Is(err, syscall.EMFILE):
		return name(err, "raise `ulimit -n`, which is "+format(OpenFiles(), 1))
	case errors.Is(err, syscall.ENFILE):
		return name(err, "raise the host's fs.file-max")
	}
	return err
}

// ExplainStart is Explain for the error of starting a process.
func ExplainStart(err error) error {
	if errors.Is(err, syscall.EAGAIN) {
		return name(err, "raise `ulimit -u`, which counts threads too, or the container's limit on processes")
	}
	return Explain(err)
}

// ExplainMapping is Explain for the error of mapping memory.
func ExplainMapping(err error) error {
	switch {
	case errors.Is(err, syscall.EAGAIN):
		return name(err, "the process locks its memory, so raise `ulimit -l`")
	case errors.Is(err, syscall.ENOMEM) && addressSpace() != None:
		return name(err, "raise `ulimit -v`, which is "+format(addressSpace(), 1024))
	case errors.Is(err, syscall.ENOMEM):
		return name(err, "the host is out of memory, or the process has reached vm.max_map_count")
	}
	return Explain(err)
}

// explained is an error that names its limit.
type explained struct {
	cause  error
	advice string
}

func (e *explained) Error() string { return fmt.Sprintf("%v (%s)", e.cause, e.advice) }
func (e *explained) Unwrap() error { return e.cause }

// name adds the advice, unless a caller further down has given some.
func name(err error, advice string) error {
	if _, done := errors.AsType[*explained](err); done {
		return err
	}
	return &explained{err, advice}
}

func format(limit, unit int64) string {
	if limit == None {
		return "unlimited"
	}
	return fmt.Sprint(limit / unit)
}
