package mpiio

import "github.com/tutti-mpi/tutti/internal/errs"

// The error classes of files, for use with [errors.Is] (MPI 5.0, section 14.8).
// An error of the system also matches what the os package would give, such as [fs.ErrNotExist].
var (
	ErrAccess               error = errs.Access               // permission is denied, or the file is WriteOnly
	ErrAmode                error = errs.Amode                // the modes do not go together
	ErrBadFile              error = errs.BadFile              // the name is not that of a file
	ErrFile                 error = errs.File                 // the handle is nil or closed
	ErrFileExists           error = errs.FileExists           // Exclusive found the file
	ErrFileInUse            error = errs.FileInUse            // the system says that the file is busy
	ErrIO                   error = errs.IO                   // any other error of the system
	ErrNoSpace              error = errs.NoSpace              // the disk is full
	ErrNoSuchFile           error = errs.NoSuchFile           // the file is missing
	ErrNotSame              error = errs.NotSame              // the ranks of a collective disagree
	ErrPending              error = errs.Pending              // a request or a split collective is in the way
	ErrQuota                error = errs.Quota                // the quota is used up
	ErrReadOnly             error = errs.ReadOnly             // the file, or its file system, cannot be written
	ErrUnsupportedDatarep   error = errs.UnsupportedDatarep   // there is no such data representation
	ErrUnsupportedOperation error = errs.UnsupportedOperation // a Sequential file does not allow the call
)
