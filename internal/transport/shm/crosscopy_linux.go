package shm

import (
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Peers' allocations are reached through windows on the arena, which cost only address space.
const (
	windowSize = 1 << 30
	maxWindows = 256
)

func (h *host) expose(mem []byte) transport.Region {
	r := transport.Region{Shared: h.arena.Locate(mem)}
	if r.Shared == 0 && !h.refused {
		r.Address = addressOf(mem)
		h.heat.note(mem)
	}
	return r
}

func (h *host) copy(rank int, local []byte, remote transport.Region, offset int, write bool) error {
	if remote.Shared != 0 {
		return h.copyMapped(local, remote.Shared+uint64(offset), write)
	}
	// In another namespace the peer's id would name a stranger.
	peer, space := h.mailbox(rank), h.mailbox(h.me).pidSpace
	if h.refused || space == 0 || peer.pidSpace != space {
		return errors.ErrUnsupported
	}
	err := crossCopy(int(peer.pid), local, uintptr(remote.Address)+uintptr(offset), write)
	h.refused = errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS)
	return err
}

func (h *host) copyMapped(local []byte, at uint64, write bool) error {
	for len(local) > 0 {
		window, err := h.window(at / windowSize)
		if err != nil {
			return err
		}
		n := exchange(local, window[at%windowSize:], write)
		local, at = local[n:], at+uint64(n)
	}
	return nil
}

func (h *host) window(number uint64) ([]byte, error) {
	if window, ok := h.windows[number]; ok {
		return window, nil
	}
	if len(h.windows) == maxWindows {
		if err := h.unmapWindows(); err != nil {
			return nil, err
		}
	}
	window, err := h.arena.Map(number*windowSize, windowSize)
	if err == nil {
		h.windows[number] = window
	}
	return window, err
}

func (h *host) unmapWindows() (err error) {
	for _, window := range h.windows {
		err = errors.Join(err, shmem.Unmap(window))
	}
	clear(h.windows)
	return err
}

// crossCopy has the kernel copy between two processes. The call is raw, and so
// holds up the collector: the engine keeps each one short.
func crossCopy(pid int, local []byte, remote uintptr, write bool) error {
	call := uintptr(unix.SYS_PROCESS_VM_READV)
	if write {
		call = unix.SYS_PROCESS_VM_WRITEV
	}
	here := unix.Iovec{Base: &local[0]}
	here.SetLen(len(local))
	there := unix.RemoteIovec{Base: remote, Len: len(local)}
	n, _, errno := unix.RawSyscall6(call, uintptr(pid), uintptr(unsafe.Pointer(&here)), 1, uintptr(unsafe.Pointer(&there)), 1, 0)
	if errno != 0 {
		return errno
	}
	if int(n) < len(local) {
		return unix.EFAULT
	}
	return nil
}

// CanCopyAcross reports whether this system offers copies between processes.
// It tries one within this process, so a policy may still refuse a given pair.
func CanCopyAcross() bool {
	mem, err := unix.Mmap(-1, 0, 2, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Munmap(mem) }()
	return crossCopy(os.Getpid(), mem[:1], uintptr(addressOf(mem[1:])), false) == nil
}
