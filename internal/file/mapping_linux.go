package file

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// isLocal knows the file systems on which all reads, writes and mappings of a file share one page cache.
func (f *osFile) isLocal() bool {
	var fs unix.Statfs_t
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() || unix.Fstatfs(int(f.Fd()), &fs) != nil {
		return false
	}
	switch uint32(fs.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC:
		return true
	}
	return false
}

// isCached says yes on a file system that does not tell, as one in memory.
func (f *osFile) isCached(at int64) bool {
	var probe [1]byte
	_, err := unix.Preadv2(int(f.Fd()), [][]byte{probe[:]}, at, unix.RWF_NOWAIT)
	return !errors.Is(err, unix.EAGAIN)
}

// A mapping covers whole huge pages, so that one fault does for each that the page cache has. The rest is never touched.
const hugePage = 2 << 20

func (f *osFile) mapRange(at int64, length int) (span []byte, unmap func(), err error) {
	source, err := f.readWrite()
	if err != nil {
		return nil, nil, err
	}
	from := int(at % hugePage)
	to := from + length
	mem, err := unix.Mmap(int(source.Fd()), at-int64(from), (to+hugePage-1)&^(hugePage-1), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, nil, err
	}
	unmap = func() { _ = unix.Munmap(mem) } // it fails only for a range that is no mapping
	// This takes all the faults at once, where Go knows that the thread may block, and reports a full disk without a signal.
	if err := unix.Madvise(mem[from-from%os.Getpagesize():to], unix.MADV_POPULATE_WRITE); err != nil {
		unmap()
		return nil, nil, err
	}
	return mem[from:to], unmap, nil
}

// readWrite returns the file, open for both reading and writing as a mapping needs.
func (f *osFile) readWrite() (*os.File, error) {
	if !f.writeOnly {
		return f.File, nil
	}
	f.reopen.Do(func() {
		f.second, f.secondErr = os.OpenFile("/proc/self/fd/"+strconv.Itoa(int(f.Fd())), os.O_RDWR, 0)
	})
	return f.second, f.secondErr
}
