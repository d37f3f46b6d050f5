package file

import (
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

func (f *osFile) mapRange(at int64, length int) (span []byte, unmap func(), err error) {
	source, err := f.readWrite()
	if err != nil {
		return nil, nil, err
	}
	into := int(at % int64(os.Getpagesize()))
	mem, err := unix.Mmap(int(source.Fd()), at-int64(into), into+length, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		return nil, nil, err
	}
	unmap = func() { _ = unix.Munmap(mem) } // it fails only for a range that is no mapping
	// This takes all the faults at once, where Go knows that the thread may block, and reports a full disk without a signal.
	if err := unix.Madvise(mem, unix.MADV_POPULATE_WRITE); err != nil {
		unmap()
		return nil, nil, err
	}
	return mem[into:], unmap, nil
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
