package comm

import (
	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Auditor is an Observer that reports what only the C library can see of a program. It is not called under the engine's lock.
type Auditor interface {
	// Report says which calls have made a mistake. It ends the job, unless the mistake is one of portability.
	Report(m Mistake, deeds ...Deed)
	// Screen has f called with each buffer of an operation that starts, before the buffer is touched. It comes before any operation.
	Screen(f func(buf datatype.Buffer, writes bool))
}

// Deed is what a call does, as a predicate.
type Deed struct {
	Site *callsite.Site
	Does string
}

// Mistake is one that only a C or Fortran program can make.
type Mistake int

// The mistakes. Those from FinalizedElsewhere on are of portability.
const (
	BadHandle Mistake = iota
	Uncommitted
	WrongElements
	Overrun
	BadMemory
	LostWindowMemory
	NotMainThread
	NotSerialized
	FinalizedElsewhere
	EarlyWindowMemory
	WrongSign
	WrongPointer
	Leaked
)
