package rma

import "github.com/tutti-mpi/tutti/internal/errs"

// The error classes of windows, for use with [errors.Is] (MPI 5.0, section 12.6).
var (
	ErrAssert   error = errs.Assert    // the assertion does not apply to the call
	ErrAttach   error = errs.RMAAttach // the memory is attached already, or is not
	ErrFlavor   error = errs.RMAFlavor // the call is for another kind of window
	ErrLockType error = errs.Locktype  // the lock is neither LockShared nor LockExclusive
	ErrRange    error = errs.RMARange  // the access lies outside the target's part
	ErrShared   error = errs.RMAShared // the ranks cannot share memory
	ErrSize     error = errs.Size      // the size is negative
	ErrSync     error = errs.RMASync   // the call is outside its epoch, or inside another
	ErrWindow   error = errs.Win       // the window is nil or freed
)
