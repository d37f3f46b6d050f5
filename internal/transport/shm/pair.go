package shm

import (
	"errors"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// pair is the medium of a route: two mailboxes, and then two rings. Its route wakes
// the peer and hears of its death, and makes no direct copies.
type pair struct {
	mem      []byte
	geometry geometry
	bell     func()
}

func pairSize(crowd int) int { return 2 * (mailboxSpace + geometryFor(crowd).ringSize()) }

func (p *pair) ringMemory(from, _ int) []byte {
	size := p.geometry.ringSize()
	return p.mem[2*mailboxSpace+from*size:][:size]
}

func (p *pair) mailbox(rank int) *mailbox {
	return (*mailbox)(unsafe.Pointer(&p.mem[rank*mailboxSpace])) // aligned, and free of pointers
}

func (p *pair) ringBell(int) { p.bell() }
func (p *pair) close() error { return shmem.Unmap(p.mem) }

func (*pair) listen(func(), func(int))                            {}
func (*pair) expose([]byte) transport.Region                      { return transport.Region{} }
func (*pair) copy(int, []byte, transport.Region, int, bool) error { return errors.ErrUnsupported }
