package file

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"sync"
	"syscall"
)

// This is a model of one file on NFS, after the client of Linux. It also tells
// what the server has in memory from what a power cut would leave.

const pageSize = 16

// server holds the file. Its mutex guards its clients too.
type server struct {
	mu       sync.Mutex
	released *sync.Cond
	exists   bool
	data     []byte
	locks    map[*handle]heldLock

	stored      []byte // what the last sync saw
	entryStored bool
	syncs       int

	lockErr, syncErr, entryErr error
}

type heldLock struct {
	kind   lockKind
	lo, hi int64
}

func newServer(contents string) *server {
	s := &server{exists: contents != "", entryStored: contents != "", data: []byte(contents), stored: []byte(contents), locks: map[*handle]heldLock{}}
	s.released = sync.NewCond(&s.mu)
	return s
}

// afterPowerCut returns the file's contents, or "missing".
func (s *server) afterPowerCut() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.entryStored {
		return "missing"
	}
	return string(s.stored)
}

func (s *server) resize(size int64) {
	s.data = append(s.data, make([]byte, max(0, size-int64(len(s.data))))...)[:size]
}

// client is a host's cache. It asks the server again only after an open or a lock.
type client struct {
	server     *server
	local      bool // the host is the server, and has no cache of its own
	sawMissing bool
	stale      bool
	size       int64
	pages      map[int64]*page
	calls      int
}

type page struct {
	data  [pageSize]byte
	dirty [pageSize]bool
}

func (c *client) onNFS(string) bool { return !c.local }

func (c *client) open(_ string, flags int, _ fs.FileMode) (descriptor, bool, error) {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if flags&os.O_CREATE == 0 && (!s.exists || c.sawMissing) {
		return nil, false, fs.ErrNotExist
	}
	created := !s.exists
	s.exists, c.stale = true, true
	c.revalidate()
	return &handle{client: c, flags: flags}, created, nil
}

func (c *client) syncEntry(string) error {
	s := c.server
	s.mu.Lock()
	defer s.mu.Unlock()
	s.entryStored = s.entryErr == nil
	return s.entryErr
}

func (c *client) revalidate() {
	if c.stale || c.local {
		c.flush()
		c.stale, c.size, c.pages = false, int64(len(c.server.data)), map[int64]*page{}
	}
}

func (c *client) flush() {
	s := c.server
	for start, p := range c.pages {
		for i, dirty := range p.dirty {
			if at := start + int64(i); dirty {
				s.resize(max(at+1, int64(len(s.data))))
				s.data[at] = p.data[i]
			}
		}
		p.dirty = [pageSize]bool{}
	}
}

// pageAt takes a page beyond the size that the client knows to be zeros.
func (c *client) pageAt(at int64) *page {
	start := at - at%pageSize
	if c.pages[start] == nil {
		c.pages[start] = new(page)
		if start < min(c.size, int64(len(c.server.data))) {
			copy(c.pages[start].data[:], c.server.data[start:])
		}
	}
	return c.pages[start]
}

func (c *client) holdsLock() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.server.locks)), func(h *handle) bool { return h.client == c })
}

// handle is a descriptor of a client.
type handle struct {
	*client
	flags int
}

// enter takes the server's mutex, and returns what releases it.
func (h *handle) enter() func() {
	h.server.mu.Lock()
	return h.server.mu.Unlock
}

func (h *handle) ReadAt(data []byte, at int64) (int, error) {
	defer h.enter()()
	h.revalidate()
	for i := range data {
		if at >= h.size {
			return i, io.EOF
		}
		data[i] = h.pageAt(at).data[at%pageSize]
		at++
	}
	return len(data), nil
}

// WriteAt widens the write to its pages unless the client holds a lock. Under one, it must stay within it.
func (h *handle) WriteAt(data []byte, at int64) (int, error) {
	defer h.enter()()
	h.revalidate()
	own, locked := h.server.locks[h]
	if locked && (own.kind != writeLock || at < own.lo || at+int64(len(data)) > own.hi) {
		return 0, errors.New("a write outside the lock")
	}
	widen := !h.local && !h.holdsLock()
	for _, b := range data {
		p, start := h.pageAt(at), at-at%pageSize
		p.data[at%pageSize], p.dirty[at%pageSize] = b, true
		at++
		h.size = max(h.size, at)
		for i := range min(pageSize, h.size-start) {
			p.dirty[i] = p.dirty[i] || widen
		}
	}
	if h.local {
		h.flush()
	}
	return len(data), nil
}

func (h *handle) writeVector(pieces [][]byte, at int64) error {
	_, err := h.WriteAt(slices.Concat(pieces...), at)
	return err
}

type sizeInfo struct {
	fs.FileInfo
	size int64
}

func (i sizeInfo) Size() int64 { return i.size }

func (h *handle) Stat() (fs.FileInfo, error) {
	defer h.enter()()
	h.revalidate()
	return sizeInfo{size: h.size}, nil
}

// Truncate trusts the size that it has, even after a lock.
func (h *handle) Truncate(size int64) error {
	defer h.enter()()
	if size != h.size {
		h.flush()
		h.server.resize(size)
		h.stale = true
		h.revalidate()
	}
	return nil
}

func (*handle) isLocal() bool { return false }

func (*handle) isCached(int64) bool { return false }

func (*handle) mapRange(int64, int) ([]byte, func(), error) { return nil, nil, errors.ErrUnsupported }

func (*handle) reserve(int64) error     { return errors.ErrUnsupported }
func (*handle) Chmod(fs.FileMode) error { return errors.ErrUnsupported }

func (h *handle) Sync() error {
	defer h.enter()()
	s := h.server
	s.syncs++
	h.flush()
	if s.syncErr == nil {
		s.stored = slices.Clone(s.data)
	}
	return s.syncErr
}

func (h *handle) Close() error {
	defer h.enter()()
	h.flush()
	return nil
}

// setLock is interrupted every third time.
func (h *handle) setLock(kind lockKind, at, length int64) error {
	defer h.enter()()
	s, want := h.server, heldLock{kind, at, at + length}
	if length == 0 {
		want.hi = math.MaxInt64
	}
	h.calls++
	held, holds := s.locks[h]
	switch {
	case s.lockErr != nil:
		return s.lockErr
	case h.calls%3 == 0:
		return syscall.EINTR
	case kind == readLock && h.flags&os.O_WRONLY != 0, kind == writeLock && h.flags&(os.O_WRONLY|os.O_RDWR) == 0:
		return syscall.EBADF
	case holds != (kind == unlocked), holds && (held.lo != want.lo || held.hi != want.hi):
		return errors.New("a second lock on a descriptor, or the release of another range")
	}
	h.flush()
	if kind == unlocked {
		delete(s.locks, h)
		s.released.Broadcast()
		return nil
	}
	for slices.ContainsFunc(slices.Collect(maps.Values(s.locks)), want.conflicts) {
		s.released.Wait()
	}
	s.locks[h], h.stale = want, true
	return nil
}

func (a heldLock) conflicts(b heldLock) bool {
	return a.lo < b.hi && b.lo < a.hi && (a.kind == writeLock || b.kind == writeLock)
}
