package comm

import "github.com/tutti-mpi/tutti/internal/callsite"

// Auditor is an Observer that judges how a C program uses its handles. It is not called under the engine's lock.
type Auditor interface {
	// BadHandle says why a call has been refused one.
	BadHandle(at *callsite.Site, why string)
	// Uncommitted says that a call has been refused a datatype. Made may be nil.
	Uncommitted(at, made *callsite.Site)
	// Leaked says, before the last Finalize, what a line has made that is still there.
	Leaked(made *callsite.Site, what string)
}
