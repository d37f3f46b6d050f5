package file

import (
	"errors"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// An NFS client caches pages and the size, and hears nothing of other clients' writes. Unless it
// holds a byte-range lock, it also sends a whole page when a part of it has changed, and so puts
// stale bytes or zeros over a neighbour's (nfs_can_extend_write in Linux). Taking a lock drops the
// cache, and releasing one sends what has changed. So on NFS every use of the file is under a lock.

// storage is a rank's descriptor, with the locks and the syncs that its use needs. Its errors have a class.
type storage struct {
	system system
	raw    descriptor // outside this file, only for use within change
	path   string     // absolute, so that a change of folder does not matter

	// The first three are fixed once the file is open.
	locks    bool
	local    bool // on every rank the file is in the host's own page cache, and needs no locks
	readable bool
	// lockMu is held with each lock. Those of one descriptor merge, so two goroutines would release each other's.
	lockMu sync.Mutex

	changed  atomic.Bool // by this rank, since the start of the last sync that succeeded
	newEntry bool        // this rank has created the file, and not synced its folder; the current collective owns it
}

// locked runs use while it holds a lock on a range, if the file needs one.
func (s *storage) locked(kind lockKind, at, length int64, use func() error) error {
	if !s.locks {
		return classify(use())
	}
	s.lockMu.Lock()
	defer s.lockMu.Unlock()
	if err := s.setLock(kind, at, length); err != nil {
		return err
	}
	err := classify(use())
	return errors.Join(err, s.setLock(unlocked, at, length))
}

func (s *storage) setLock(kind lockKind, at, length int64) error {
	for {
		err := s.raw.setLock(kind, at, length)
		switch {
		case errors.Is(err, syscall.EINTR):
		case errors.Is(err, syscall.ENOLCK) || errors.Is(err, errors.ErrUnsupported):
			return errs.New(errs.IO, "%s needs byte-range locks on NFS (%w): start the lock daemon, mount with nolock, "+
				`or put "ufs:" before the name if only one host uses the file`, s.path, err)
		default:
			return classify(err)
		}
	}
}

// change runs write, which writes within a range through raw. Many short runs thus share one lock.
func (s *storage) change(at, length int64, write func() error) error {
	err := s.locked(writeLock, at, length, write)
	if !s.changed.Load() { // after the write, so that no sync that has missed it clears the flag
		s.changed.Store(true)
	}
	return err
}

func (s *storage) writeAt(data []byte, at int64) (n int, err error) {
	if len(data) == 0 {
		return 0, nil
	}
	err = s.change(at, int64(len(data)), func() (err error) {
		n, err = s.raw.WriteAt(data, at)
		return err
	})
	return n, err
}

// readAt is short, with no error, at the end of the file.
func (s *storage) readAt(data []byte, at int64) (n int, err error) {
	if len(data) == 0 {
		return 0, nil
	}
	err = s.locked(readLock, at, int64(len(data)), func() (err error) {
		n, err = s.readLocked(data, at)
		return err
	})
	return n, err
}

// readLocked is readAt for use within locked.
func (s *storage) readLocked(data []byte, at int64) (int, error) {
	n, err := s.raw.ReadAt(data, at)
	if errors.Is(err, io.EOF) {
		return n, nil
	}
	return n, err
}

func (s *storage) size() (size int64, err error) {
	kind := readLock // any lock drops the cached size, but this kind needs the right to read
	if !s.readable {
		kind = writeLock
	}
	err = s.locked(kind, 0, 1, func() error {
		info, err := s.raw.Stat()
		if err == nil {
			size = info.Size()
		}
		return err
	})
	return size, err
}

func (s *storage) truncate(size int64) error {
	return s.change(0, 0, func() error {
		// An NFS client skips a change to the size that it last saw, so it must see the present one.
		if _, err := s.raw.Stat(); err != nil {
			return err
		}
		return s.raw.Truncate(size)
	})
}

func (s *storage) preallocate(size int64) error {
	if size == 0 {
		return nil
	}
	return s.change(0, size, func() error {
		err := s.raw.reserve(size)
		if errors.Is(err, errors.ErrUnsupported) {
			return extend(s.raw, size)
		}
		return err
	})
}

// withdraw takes permissions away from the file.
func (s *storage) withdraw(permissions fs.FileMode) error {
	info, err := s.raw.Stat()
	if err == nil {
		err = s.raw.Chmod(info.Mode().Perm() &^ permissions)
	}
	return classify(err)
}

// sync moves the file to storage, and its name too if that is new.
func (s *storage) sync() error {
	s.changed.Store(false)
	err := s.raw.Sync()
	if err == nil && s.newEntry {
		err = s.system.syncEntry(s.path)
		s.newEntry = err != nil
	}
	if err != nil {
		s.changed.Store(true)
	}
	return classify(err)
}

// close first syncs what this rank has changed, if durable is set.
func (s *storage) close(durable bool) (err error) {
	if durable && (s.changed.Load() || s.newEntry) {
		err = s.sync()
	}
	return errors.Join(err, classify(s.raw.Close()))
}
