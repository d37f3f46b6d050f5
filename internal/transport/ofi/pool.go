//go:build linux && (amd64 || arm64)

package ofi

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/libfabric"
)

const (
	// A packet holds a message of 32 KiB with its headers.
	usualPacket = 32<<10 + 64
	minPacket   = 256
	// growth is the number of buffers that are added at once.
	growth = 8
)

// buffer is registered memory for one packet, or for one piece of an access.
type buffer struct {
	mem        []byte
	descriptor libfabric.Descriptor
}

// pool grows up to a buffer for each operation. The latest to be freed is used first, as it is in the cache.
type pool struct {
	endpoint *libfabric.Endpoint
	size     int
	free     []buffer
	count    int
	slabs    [][]byte
	full     bool // the system has refused more, since the last inspection
}

func (p *pool) grow(count int) error {
	slab, err := unix.Mmap(-1, 0, count*p.size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return os.NewSyscallError("mmap", err)
	}
	_ = unix.Madvise(slab, unix.MADV_DONTFORK) // so that no fork takes a page from under the device
	var descriptor libfabric.Descriptor
	if p.endpoint.NeedsDescriptors {
		region := new(libfabric.Region)
		if err := p.endpoint.Register(region, slab, libfabric.Staging); err != nil {
			return errors.Join(err, unix.Munmap(slab))
		}
		descriptor = region.Descriptor
	}
	for i := range count {
		p.free = append(p.free, buffer{slab[i*p.size:][:p.size:p.size], descriptor})
	}
	p.slabs, p.count = append(p.slabs, slab), p.count+count
	return nil
}

// take returns the zero buffer if there is none until some operation ends.
func (p *pool) take() (b buffer) {
	if len(p.free) == 0 && !p.full {
		p.full = p.count >= p.endpoint.Sends+p.endpoint.Receives || p.grow(growth) != nil
	}
	if n := len(p.free) - 1; n >= 0 {
		b, p.free = p.free[n], p.free[:n]
	}
	return b
}

// put also takes the zero buffer, and makes b that.
func (p *pool) put(b *buffer) {
	if b.mem != nil {
		p.free, *b = append(p.free, *b), buffer{}
	}
}

// close follows that of the endpoint.
func (p *pool) close() (err error) {
	for _, slab := range p.slabs {
		err = errors.Join(err, unix.Munmap(slab))
	}
	return err
}

// spares keeps some records that have served, so that a steady flow of transfers allocates none.
type spares[T any] []*T

func (s *spares[T]) take() (record *T) {
	n := len(*s) - 1
	if n < 0 {
		return new(T)
	}
	record, *s = (*s)[n], (*s)[:n]
	return record
}

func (s *spares[T]) put(record *T) {
	if *record = *new(T); len(*s) < maxSends {
		*s = append(*s, record)
	}
}

// copies keeps the memory of some packets that had overtaken others, which on some networks is usual.
type copies [][]byte

// of never returns nil.
func (c *copies) of(frames []byte) []byte {
	mem := []byte{}
	if n := len(*c) - 1; n >= 0 {
		mem, (*c)[n], *c = (*c)[n], nil, (*c)[:n]
	}
	return append(mem[:0], frames...)
}

func (c *copies) put(mem []byte) {
	if len(*c) < maxPending {
		*c = append(*c, mem)
	}
}
