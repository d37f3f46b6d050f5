package file

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// system is the file systems of a rank's host. Tests put a model in its place.
type system interface {
	// open also reports whether it has created the file.
	open(path string, flags int, permissions fs.FileMode) (d descriptor, created bool, err error)
	// onNFS reports whether an existing file or folder is on NFS.
	onNFS(path string) bool
	// syncEntry moves a file's entry in its folder to storage.
	syncEntry(path string) error
}

// descriptor is one open of a file. Its errors have no class yet.
type descriptor interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
	Stat() (fs.FileInfo, error)
	Chmod(mode fs.FileMode) error
	Truncate(size int64) error
	Sync() error
	// writeVector writes pieces, none of them empty, one after the other from at on. It changes the list.
	writeVector(pieces [][]byte, at int64) error
	// isLocal reports whether the file is known to be on a disk or in the memory of this host, and can be mapped.
	isLocal() bool
	// isCached reports whether a byte of a local file can be read without waiting for the disk.
	isCached(at int64) bool
	// mapRange maps bytes that the file has, with storage for all of them, so that they can be written.
	mapRange(at int64, length int) (span []byte, unmap func(), err error)
	// reserve takes storage for the first size > 0 bytes, or returns errors.ErrUnsupported.
	reserve(size int64) error
	// setLock waits until the descriptor has that kind of lock on a range. A length of 0 has no end.
	setLock(kind lockKind, at, length int64) error
}

type lockKind uint8

const (
	unlocked lockKind = iota
	readLock
	writeLock
)

// host is the real system.
type host struct{}

type osFile struct {
	*os.File
	writeOnly bool

	// The first mapping of a writeOnly file opens it a second time.
	reopen    sync.Once
	second    *os.File
	secondErr error
}

// Close needs all accesses to have ended.
func (f *osFile) Close() error {
	if f.second == nil {
		return f.File.Close()
	}
	return errors.Join(f.File.Close(), f.second.Close())
}

func (host) open(path string, flags int, permissions fs.FileMode) (descriptor, bool, error) {
	info, err := os.Stat(path)
	if err == nil && info.Mode()&(os.ModeDir|os.ModeNamedPipe|os.ModeSocket) != 0 {
		return nil, false, errs.New(errs.BadFile, "%s is a folder, a pipe or a socket, which has no offsets", path)
	}
	created := errors.Is(err, fs.ErrNotExist) && flags&os.O_CREATE != 0
	f, err := os.OpenFile(path, flags, permissions)
	if err != nil {
		return nil, false, err
	}
	return &osFile{File: f, writeOnly: flags&os.O_WRONLY != 0}, created, nil
}

// syncEntry passes over a folder that has moved, may not be read, or is of a kind that cannot be synced.
func (host) syncEntry(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(folderOf(path))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	err = folder.Sync()
	if cannotSync(err) {
		err = nil
	}
	return errors.Join(err, folder.Close())
}

// Sync passes over a device that keeps nothing, such as /dev/null.
func (f *osFile) Sync() error {
	err := f.File.Sync()
	if !cannotSync(err) {
		return err
	}
	info, statErr := f.Stat()
	if statErr == nil && !info.Mode().IsRegular() {
		return nil
	}
	return err
}

func cannotSync(err error) bool {
	return errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.ENODEV) || errors.Is(err, errors.ErrUnsupported)
}
