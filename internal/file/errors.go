package file

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// errPermission matches fs.ErrPermission, and as a system error still does on other ranks.
const errPermission = syscall.EACCES

var classes = []struct {
	cause error
	class errs.Class
}{
	{fs.ErrNotExist, errs.NoSuchFile},
	{fs.ErrExist, errs.FileExists},
	{fs.ErrPermission, errs.Access},
	{fs.ErrClosed, errs.File},
	{syscall.EROFS, errs.ReadOnly},
	{syscall.ENOSPC, errs.NoSpace},
	{syscall.EDQUOT, errs.Quota},
	{syscall.ETXTBSY, errs.FileInUse},
	{syscall.EBUSY, errs.FileInUse},
	{syscall.ENAMETOOLONG, errs.BadFile},
	{syscall.ENOTDIR, errs.BadFile},
	{syscall.EISDIR, errs.BadFile},
	{syscall.ELOOP, errs.BadFile},
}

// classify gives a class to an error of the system.
func classify(err error) error {
	if _, classified := errors.AsType[errs.Class](err); err == nil || classified {
		return err
	}
	for _, c := range classes {
		if errors.Is(err, c.cause) {
			return errs.New(c.class, "%w", err)
		}
	}
	return errs.New(errs.IO, "%w", err)
}
