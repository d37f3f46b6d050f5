//go:build linux || darwin

package file

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// setLockOrFail is F_OFD_SETLK, which on both systems comes just before the command that waits.
const setLockOrFail = setLockAndWait - 1

// lockMark locks a byte that no file reaches, and so is not in the way of the locks for NFS.
func lockMark(f *os.File, kind int16) error {
	return unix.FcntlFlock(f.Fd(), setLockOrFail, &unix.Flock_t{Type: kind, Whence: io.SeekStart, Start: 1 << 62, Len: 1})
}

// claim marks f as in use until it is closed. It fails only if removeUnclaimed is at work
// on it: where there are no locks, that removes nothing.
func claim(f *os.File) bool {
	err := lockMark(f, unix.F_WRLCK)
	return !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EACCES)
}

func removeUnclaimed(path string) {
	f, err := os.OpenFile(path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	if lockMark(f, unix.F_RDLCK) == nil {
		_ = os.Remove(path)
	}
	_ = f.Close()
}

// renameHeld closes f after a success, since its claim must last as long as its old name.
func renameHeld(f *os.File, from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return f.Close()
}

// inheritOwner gives f the owner and group of old as far as it may, and reports whether it has the group.
func inheritOwner(f *os.File, old fs.FileInfo) bool {
	was, ok := old.Sys().(*syscall.Stat_t)
	if !ok || f.Chown(int(was.Uid), int(was.Gid)) == nil || f.Chown(-1, int(was.Gid)) == nil {
		return true
	}
	var is unix.Stat_t
	return unix.Fstat(int(f.Fd()), &is) == nil && is.Gid == was.Gid
}
