package file

import (
	"errors"

	"golang.org/x/sys/unix"
)

// setLockAndWait is F_OFD_SETLKW, which package unix lacks here.
const setLockAndWait = 91

func isNFS(fs *unix.Statfs_t) bool { return unix.ByteSliceToString(fs.Fstypename[:]) == "nfs" }

func (*osFile) reserve(int64) error { return errors.ErrUnsupported }
