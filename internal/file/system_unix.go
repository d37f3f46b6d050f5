//go:build linux || darwin

package file

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// onNFS says yes to a stale handle, which only a network file system has.
func (host) onNFS(path string) bool {
	var fs unix.Statfs_t
	for {
		err := unix.Statfs(path, &fs)
		if !errors.Is(err, unix.EINTR) {
			return err == nil && isNFS(&fs) || errors.Is(err, unix.ESTALE)
		}
	}
}

// setLock takes a lock of the open file description. One of the process would not keep apart
// ranks that are its goroutines, and would go when any of them closed the file.
func (f *osFile) setLock(kind lockKind, at, length int64) error {
	types := [...]int16{unlocked: unix.F_UNLCK, readLock: unix.F_RDLCK, writeLock: unix.F_WRLCK}
	lock := unix.Flock_t{Type: types[kind], Whence: io.SeekStart, Start: at, Len: length}
	return os.NewSyscallError("fcntl", unix.FcntlFlock(f.Fd(), setLockAndWait, &lock))
}
