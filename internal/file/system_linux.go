package file

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

const setLockAndWait = unix.F_OFD_SETLKW

func isNFS(fs *unix.Statfs_t) bool { return fs.Type == unix.NFS_SUPER_MAGIC }

func (f *osFile) reserve(size int64) error {
	for {
		err := unix.Fallocate(int(f.Fd()), 0, 0, size)
		if !errors.Is(err, unix.EINTR) {
			return os.NewSyscallError("fallocate "+f.Name(), err)
		}
	}
}
