package comm

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// Persistent is an operation that can be started again and again.
type Persistent struct {
	comm   *Comm
	blocks []*shmem.Block // the allocations that its buffers lie in
	psend  *engine.Psend  // set if it is a partitioned send
	precv  *engine.Precv  // or receive

	mu    spinlock.Mutex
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

// SendInit makes a persistent send, which keeps t.
func (c *Comm) SendInit(t *Transfer) (*Persistent, error) {
	if err := c.checkSend(t); err != nil {
		return nil, c.Explain(t.Call, err)
	}
	c.bind(t, c.state.party.Rank)
	c.markPersistent(t)
	return c.newPersistent(func() engine.Handle { return c.startSend(*t) }, t.Buf), nil
}

// RecvInit makes a persistent receive, which keeps t.
func (c *Comm) RecvInit(t *Transfer) (*Persistent, error) {
	if err := c.checkRecv(t); err != nil {
		return nil, c.Explain(t.Call, err)
	}
	c.bind(t, t.Other)
	c.markPersistent(t)
	return c.newPersistent(func() engine.Handle {
		if t.Other == ProcNull {
			return c.state.engine.Completed(c.Origin(t.Call), fromProcNull())
		}
		if c.state.attended {
			round := *t
			return c.startRecv(&round)
		}
		return c.state.engine.Irecv(&t.Op)
	}, t.Buf), nil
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
		return ErrFinalized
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
