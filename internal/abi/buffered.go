package abi

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// attachment is the memory that the program has attached. The core keeps to its size, and uses memory of its own.
type attachment struct {
	mu   sync.Mutex
	at   address
	size int
}

type buffered interface {
	buffers() (comm.Buffers, *attachment, *object)
}

func (on *communicator) buffers() (comm.Buffers, *attachment, *object) {
	return on.core.Buffers(), &on.attachment, &on.object
}

func (s *sessionObject) buffers() (comm.Buffers, *attachment, *object) {
	return s.core.Buffers(), &s.attachment, &s.object
}

var processAttachment attachment

func (a *attachment) buffers() (comm.Buffers, *attachment, *object) {
	return anySession().World().ProcessBuffers(), a, nil
}

func (*Call) processBuffer() buffered { return &processAttachment }

func (c *Call) attachBuffer(to buffered, at address, size int) {
	core, a, _ := to.buffers()
	if at == mpiBufferAutomatic {
		size = 0
		check(core.Attach(c.name(), engine.Automatic))
	} else {
		check(core.Attach(c.name(), length(size)))
		screened(bytesAt(at, size), true)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.at, a.size = at, size
}

// detachBuffer returns NULL if none is attached, so that a library can save and restore it.
func (c *Call) detachBuffer(from buffered, result address, size ints) {
	core, a, _ := from.buffers()
	a.mu.Lock()
	defer a.mu.Unlock()
	if err := core.Detach(c.name()); a.at != 0 {
		check(err)
	}
	result.setPointer(uintptr(a.at))
	size.set(a.size)
	a.at, a.size = 0, 0
}

func (c *Call) flushBuffer(of buffered) {
	core, _, on := of.buffers()
	c.deliver(on, core.Flush(c.name()))
}
