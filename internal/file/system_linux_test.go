package file

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func TestLockBelongsToItsDescriptor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	open := func() *osFile { return &osFile{File: rt.Must(os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666))} }
	holder, other := open(), open()
	obstacle := func() [3]int64 {
		lock := unix.Flock_t{Type: unix.F_WRLCK}
		rt.OK(unix.FcntlFlock(other.Fd(), unix.F_GETLK, &lock)) // which ignores the locks of its own process
		return [3]int64{int64(lock.Type), lock.Start, lock.Len}
	}
	for kind, want := range map[lockKind]int64{readLock: unix.F_RDLCK, writeLock: unix.F_WRLCK} {
		rt.OK(holder.setLock(kind, 3, 5))
		rt.OK(open().Close())
		rt.Equal(obstacle(), [3]int64{want, 3, 5})
		rt.OK(holder.setLock(unlocked, 3, 5))
		rt.Equal(obstacle()[0], unix.F_UNLCK)
	}
	rt.OK(holder.Close())
	rt.OK(other.Close())
}
