package comm

import (
	"math"
	"runtime"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// MaxTag is the largest tag.
const MaxTag = math.MaxInt32

// Mode is the mode of a send.
type Mode uint8

// The modes. A ready send goes as a standard one.
const (
	Standard Mode = iota
	Synchronous
	Buffered
	Ready
)

// Transfer is a send, a receive or a probe, on its way from the program's call to the engine.
type Transfer struct {
	// Of the operation, the caller fills in Call, Buf, Unit and SharesResult, and the communicator the rest.
	engine.Op
	Other, Tag int // the rank of the other side
	Mode       Mode
	// StaysPending has a death stall a nonblocking receive from AnySource, where it would fail it.
	StaysPending bool
}

// NewTransfer returns one in the Standard mode, whose status counts no elements.
func NewTransfer(call string, buf datatype.Buffer, other, tag int) *Transfer {
	return &Transfer{Op: engine.Op{Origin: engine.Origin{Call: call}, Buf: buf}, Other: other, Tag: tag}
}

// fromProcNull is the status of a receive from ProcNull.
func fromProcNull() engine.Status { return engine.Status{Source: ProcNull, Tag: AnyTag} }

// failure is the status of a call that could not start.
func (c *Comm) failure(call string, err error) engine.Status {
	status := engine.Empty()
	status.Err = c.Explain(call, err)
	return status
}

// names reports whether t names a rank and a tag.
func (s *state) names(t *Transfer) bool {
	return uint(t.Other) < uint(len(s.targets)) && uint(t.Tag) <= MaxTag
}

// checkSend returns why t cannot be sent, or nil. It may be to ProcNull.
func (c *Comm) checkSend(t *Transfer) error {
	switch {
	case !c.Usable():
		return c.whyUnusable()
	case uint(t.Other) >= uint(len(c.state.targets)) && t.Other != ProcNull:
		return c.badRank("destination", t.Other)
	case uint(t.Tag) > MaxTag:
		return badTag(t.Tag)
	}
	return nil
}

// checkRecv is checkSend for a receive or a probe.
func (c *Comm) checkRecv(t *Transfer) error {
	switch {
	case !c.Usable():
		return c.whyUnusable()
	case uint(t.Other) >= uint(len(c.state.targets)) && t.Other != ProcNull && t.Other != AnySource:
		return c.badRank("source", t.Other)
	case uint(t.Tag) > MaxTag && t.Tag != AnyTag:
		return badTag(t.Tag)
	}
	return nil
}

// accepts reports whether t is a valid receive from some rank.
func (s *state) accepts(t *Transfer) bool {
	return (uint(t.Other) < uint(len(s.targets)) || t.Other == AnySource) && (uint(t.Tag) <= MaxTag || t.Tag == AnyTag)
}

// bind completes the operation of a valid transfer, whose envelope has that source.
func (c *Comm) bind(t *Transfer, source int) {
	s := c.state
	t.Rank, t.Ctx, t.Context, t.Peer = s.party.Rank, c.ctx, s.record, engine.NoPeer
	t.Key = match.Key{Context: s.context, Source: int32(source), Tag: int32(t.Tag)}
	if t.Other >= 0 {
		t.Peer = s.targets[t.Other]
	}
}

func (c *Comm) badRank(role string, rank int) error {
	if rank == AnySource {
		return errs.New(errs.Rank, "%s %d (AnySource) is only for receives", role, rank)
	}
	return errs.New(errs.Rank, "%s %d is not from 0 to %d", role, rank, len(c.state.targets)-1)
}

func badTag(tag int) error {
	if tag == AnyTag {
		return errs.New(errs.Tag, "tag %d (AnyTag) is only for receives", tag)
	}
	return errs.New(errs.Tag, "tag %d is not from 0 to %d", tag, MaxTag)
}

// orRevoked returns err, or else the outcome of a blocking call that has only ProcNull to talk to. So a
// rank at the edge of a grid learns of a revocation too. A nonblocking one succeeds, as in Open MPI.
func (c *Comm) orRevoked(err error) error {
	if err != nil {
		return err
	}
	return c.state.record.Revocation()
}

// Send is a blocking send.
func (c *Comm) Send(t *Transfer) error {
	if !c.Usable() || !c.state.names(t) {
		return c.Explain(t.Call, c.orRevoked(c.checkSend(t)))
	}
	c.bind(t, c.state.party.Rank)
	if c.state.observed {
		c.observeSend(t, true)
	}
	if t.Mode == Buffered {
		return c.isendBuffered(&t.Op).Wait().Err
	}
	return c.state.engine.Send(&t.Op, t.Mode == Synchronous)
}

// Isend starts a send.
func (c *Comm) Isend(t *Transfer) engine.Handle {
	if !c.Usable() || !c.state.names(t) {
		return c.Finished(t.Call, c.checkSend(t))
	}
	c.bind(t, c.state.party.Rank)
	if c.state.observed || t.Mode == Buffered {
		return c.startSend(*t)
	}
	return c.state.engine.Isend(&t.Op, t.Mode == Synchronous)
}

// startSend starts a bound transfer of any kind. It takes a copy, which observers may change.
func (c *Comm) startSend(t Transfer) engine.Handle {
	if t.Other == ProcNull {
		return c.Finished(t.Call, nil)
	}
	if c.state.observed {
		c.observeSend(&t, false)
	}
	if t.Mode == Buffered {
		return c.isendBuffered(&t.Op)
	}
	return c.state.engine.Isend(&t.Op, t.Mode == Synchronous)
}

// withoutMessage is the status of a receive or a probe that is not valid, or is from ProcNull. Err is why it fails.
func (c *Comm) withoutMessage(t *Transfer, err error) engine.Status {
	if err != nil {
		return c.failure(t.Call, err)
	}
	return fromProcNull()
}

// Recv is a blocking receive.
func (c *Comm) Recv(t *Transfer, status *engine.Status) {
	if !c.Usable() || !c.state.accepts(t) {
		*status = c.withoutMessage(t, c.orRevoked(c.checkRecv(t)))
		return
	}
	c.bind(t, t.Other)
	if c.state.observed {
		c.observeRecv(t, Receiving, true)
	}
	c.state.engine.Recv(&t.Op, status)
	runtime.KeepAlive(c)
}

// Irecv starts a receive.
func (c *Comm) Irecv(t *Transfer) engine.Handle {
	if !c.Usable() || !c.state.accepts(t) {
		if err := c.checkRecv(t); err != nil {
			return c.Finished(t.Call, err)
		}
		return c.state.engine.Completed(engine.Origin{}, fromProcNull())
	}
	c.bind(t, t.Other)
	if c.state.attended {
		return c.startRecv(t)
	}
	h := c.state.engine.Irecv(&t.Op)
	runtime.KeepAlive(c)
	return h
}

// startRecv starts a bound receive of any kind.
func (c *Comm) startRecv(t *Transfer) (h engine.Handle) {
	if c.state.observed {
		c.observeRecv(t, Receiving, false)
	}
	if t.Other == AnySource && t.StaysPending {
		h = c.state.engine.IrecvPending(&t.Op)
	} else {
		h = c.state.engine.Irecv(&t.Op)
	}
	runtime.KeepAlive(c)
	return h
}

// bindBoth checks and binds the halves of a combined send and receive, and returns their operations: nil for one with ProcNull.
func (c *Comm) bindBoth(send, recv *Transfer) (out, in *engine.Op, err error) {
	if err := c.checkSend(send); err != nil {
		return nil, nil, err
	}
	if err := c.checkRecv(recv); err != nil {
		return nil, nil, err
	}
	if send.Other != ProcNull && recv.Other != ProcNull && shareBytes(send.Buf, recv.Buf) {
		return nil, nil, errs.New(errs.Buffer, "the send and receive buffers overlap; use SendrecvReplace")
	}
	c.bind(send, c.state.party.Rank)
	c.bind(recv, recv.Other)
	if send.Other != ProcNull {
		out = &send.Op
		if c.state.observed {
			c.observeSend(send, false)
		}
	}
	if recv.Other != ProcNull {
		in = &recv.Op
		if c.state.observed {
			c.observeRecv(recv, Receiving, false)
		}
	}
	return out, in, nil
}

// Isendrecv starts a send and a receive as one operation.
func (c *Comm) Isendrecv(send, recv *Transfer) engine.Handle {
	out, in, err := c.bindBoth(send, recv)
	if err != nil {
		return c.Finished(send.Call, err)
	}
	h := c.state.engine.Exchange(&send.Origin, out, in, send.Mode == Synchronous, fromProcNull())
	runtime.KeepAlive(c)
	return h
}

// Sendrecv is Isendrecv, and then waits.
func (c *Comm) Sendrecv(send, recv *Transfer, status *engine.Status) {
	out, in, err := c.bindBoth(send, recv)
	if out == in { // both are nil
		*status = c.withoutMessage(send, c.orRevoked(err))
		return
	}
	*status = fromProcNull()
	c.state.engine.Sendrecv(&send.Origin, out, in, send.Mode == Synchronous, status)
	runtime.KeepAlive(c)
}

// shareBytes sees only the overlap of contiguous buffers.
func shareBytes(a, b datatype.Buffer) bool {
	memA, okA := a.Contiguous()
	memB, okB := b.Contiguous()
	return okA && okB && datatype.Overlap(memA, memB)
}

// Replaced returns the send of a SendrecvReplace, whose one buffer is that of t.
func (t *Transfer) Replaced(dest, tag int) *Transfer {
	return &Transfer{Op: engine.Op{Origin: engine.Origin{Call: t.Call}, Buf: t.outgoing(dest)}, Other: dest, Tag: tag}
}

func (t *Transfer) outgoing(dest int) datatype.Buffer {
	if dest == ProcNull || t.Other == ProcNull {
		return t.Buf
	}
	packed := make([]byte, t.Buf.Size())
	t.Buf.Pack(packed, 0)
	return datatype.Bytes(packed)
}
