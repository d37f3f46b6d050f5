// Package errs holds MPI's error classes, and the errors that carry them.
package errs

import "fmt"

// Class is an MPI error class. Its number is that of the standard ABI.
type Class int

// The classes of MPI 5.0, section 9.4.
const (
	Buffer Class = iota + 1
	Count
	Type
	Tag
	Comm
	Rank
	Request
	Root
	Group
	Op
	Topology
	Dims
	Arg
	Unknown
	Truncate
	Other
	Intern
	Pending
	InStatus
	Access
	Amode
	Assert
	BadFile
	Base
	Conversion
	Disp
	DupDatarep
	FileExists
	FileInUse
	File
	InfoKey
	InfoNokey
	InfoValue
	Info
	IO
	Keyval
	Locktype
	Name
	NoMem
	NotSame
	NoSpace
	NoSuchFile
	Port
	Quota
	ReadOnly
	RMAAttach
	RMAConflict
	RMARange
	RMAShared
	RMASync
	Service
	Size
	Spawn
	UnsupportedDatarep
	UnsupportedOperation
	Win
	RMAFlavor
	ProcAborted
	ValueTooLarge
	Session
	Errhandler
	ABI
)

// The classes of the ULFM failure model, to which the ABI gives no number.
const (
	ProcFailed Class = iota + 101
	ProcFailedPending
	Revoked
)

// Error describes the class in a few words.
func (c Class) Error() string {
	if text, ok := descriptions[c]; ok {
		return text
	}
	return fmt.Sprintf("error class %d", int(c))
}

// New returns an error of the class. The format may wrap a cause with %w.
func New(class Class, format string, args ...any) error {
	if CalledFromC {
		return fmt.Errorf("%w: %w", class, fmt.Errorf(InC(format), args...))
	}
	return fmt.Errorf("%w: %w", class, fmt.Errorf(format, args...))
}

// In names the call and the rank on which err happened, unless that is negative. It returns nil for nil, and err itself for no call.
func In(call string, rank int, err error) error {
	if err == nil || call == "" {
		return err
	}
	return &callError{call, rank, err}
}

// WithoutCall undoes In.
func WithoutCall(err error) error {
	if named, ok := err.(*callError); ok { //nolint:errorlint // Only the outermost link names the call.
		return named.err
	}
	return err
}

type callError struct {
	call string
	rank int
	err  error
}

func (e *callError) Error() string {
	if e.rank < 0 {
		return fmt.Sprintf("%s: %v", e.call, e.err)
	}
	return fmt.Sprintf("%s on rank %d: %v", e.call, e.rank, e.err)
}

func (e *callError) Unwrap() error { return e.err }
