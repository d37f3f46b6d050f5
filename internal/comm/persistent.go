package comm

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Persistent is an operation that can be started again and again.
type Persistent struct {
	comm   *Comm
	blocks []*shmem.Block // the allocations that its buffers lie in
	psend  *engine.Psend  // set if it is a partitioned send
	precv  *engine.Precv  // or receive

	mu    sync.Mutex
	start func() engine.Handle // nil once freed
	round engine.Handle
}

func (c *Comm) newPersistent(start func() engine.Handle, buffers ...datatype.Buffer) *Persistent {
	p := &Persistent{comm: c, start: start}
	c.state.record.Hold()
	for _, buf := range buffers {
		if block := shmem.Find(buf.Base); block != nil {
			p.blocks = append(p.blocks, block)
		}
	}
	return p
}

// outlivingFree returns a view of c that still works once c is freed, as a persistent request must.
func (c *Comm) outlivingFree() *Comm {
	view := *c
	view.outlivesFree = true
	return &view
}

// SendInit makes a persistent send.
func (c *Comm) SendInit(call string, mode Mode, t Transfer) (*Persistent, error) {
	if err := c.sendOp(new(engine.Op), call, &t); err != nil {
		return nil, c.Explain(call, err)
	}
	c = c.outlivingFree()
	return c.newPersistent(func() engine.Handle { return c.Isend(call, mode, &t) }, t.Buf), nil
}

// RecvInit makes a persistent receive.
func (c *Comm) RecvInit(call string, t Transfer) (*Persistent, error) {
	if err := c.recvOp(new(engine.Op), call, &t); err != nil {
		return nil, c.Explain(call, err)
	}
	c = c.outlivingFree()
	return c.newPersistent(func() engine.Handle { return c.Irecv(call, &t) }, t.Buf), nil
}

// Start starts a round, once the one before has completed.
func (p *Persistent) Start(call string) engine.Handle {
	if p == nil {
		return (*Comm)(nil).Finished(call, errs.New(errs.Request, "the persistent request is nil"))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.startable(); err != nil {
		return p.comm.Finished(call, err)
	}
	p.round = p.start()
	return p.round
}

func (p *Persistent) startable() error {
	if p.start == nil {
		return errPersistentFreed
	}
	if p.comm.session.finalized.Load() {
		return errFinalized
	}
	if p.round.Pending() {
		return errs.New(errs.Request, "the previous round is still pending")
	}
	for _, block := range p.blocks {
		if block.Freed() {
			return errs.New(errs.Buffer, "its buffer has been freed")
		}
	}
	return nil
}

var errPersistentFreed = errs.New(errs.Request, "the persistent request has been freed")

// Free forbids further rounds. A pending one goes on.
func (p *Persistent) Free(call string) error {
	if p == nil {
		return errs.In(call, Undefined, errs.New(errs.Request, "the persistent request is nil"))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.start == nil {
		return p.comm.Explain(call, errPersistentFreed)
	}
	p.start = nil
	p.comm.state.record.Release()
	return nil
}
