package mpi

import (
	"os"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

// The version of the MPI standard that Tutti follows.
const (
	Version    = session.Version
	Subversion = session.Subversion
)

// LibraryVersion returns "Tutti" and the version of its module.
func LibraryVersion() string { return session.LibraryVersion() }

// ProcessorName returns the name of the host.
func ProcessorName() (string, error) { return session.ProcessorName("ProcessorName") }

// HwResourceInfo says what the process is confined to now (MPI 5.0, section 9.1.2).
// The keys are "tutti://Host" and, on Linux, "tutti://Package", "tutti://NUMANode", "tutti://Core" and
// "tutti://Thread". A value is "true" if the process may run on only one of that kind, and otherwise "false".
func HwResourceInfo() Info { return comm.HwResourceInfo() }

// Wtime returns the seconds since the process started. It never goes back, and those of two processes are not comparable.
func Wtime() float64 { return session.Wtime() }

// Wtick returns the smallest step of [Wtime], in seconds.
func Wtick() float64 { return session.Wtick() }

// EnvInfo returns what MPI_INFO_ENV holds: the keys "command", "argv",
// "maxprocs", "host", "arch", "wdir" and "thread_level" (MPI 5.0, section 11.2.1).
func (s *Session) EnvInfo() Info { return s.core().EnvInfo(os.Args) }

// ErrorClass returns the class of err, such as [ErrTruncate], whose text describes it.
// It is the first if err has several, [ErrOther] if it has none, and nil for nil.
func ErrorClass(err error) error {
	if err == nil {
		return nil
	}
	return errs.ClassOf(err)
}
