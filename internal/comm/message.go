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

// Transfer is the arguments of a send or a receive.
type Transfer struct {
	Buf       datatype.Buffer
	Unit      int // the bytes that count as one in a status
	Rank, Tag int // of the other side
	// SharesResult is as in engine.Op.
	SharesResult bool
}

// fromProcNull is the status of a receive from ProcNull.
func fromProcNull() engine.Status { return engine.Status{Source: ProcNull, Tag: AnyTag} }

// failure is the status of a call that could not start.
func (c *Comm) failure(call string, err error) engine.Status {
	status := engine.Empty()
	status.Err = c.Explain(call, err)
	return status
}

// sendOp checks a send and fills in op, all but its peer if that is ProcNull.
func (c *Comm) sendOp(op *engine.Op, call string, t *Transfer) error {
	if err := c.Check(); err != nil {
		return err
	}
	s := c.state
	if uint(t.Rank) < uint(len(s.targets)) {
		op.Peer = s.targets[t.Rank]
	} else if t.Rank != ProcNull {
		return c.badRank("destination", t.Rank)
	}
	if uint(t.Tag) > MaxTag {
		return badTag(t.Tag)
	}
	op.Call, op.Rank, op.Ctx, op.Buf = call, s.party.Rank, c.ctx, t.Buf
	op.Key = match.Key{Context: s.context + laneMessages, Source: int32(s.party.Rank), Tag: int32(t.Tag)}
	return nil
}

// recvOp is sendOp for a receive or a probe.
func (c *Comm) recvOp(op *engine.Op, call string, t *Transfer) error {
	if err := c.Check(); err != nil {
		return err
	}
	s := c.state
	if op.Peer = engine.NoPeer; uint(t.Rank) < uint(len(s.targets)) {
		op.Peer = s.targets[t.Rank]
	} else if t.Rank != ProcNull && t.Rank != AnySource {
		return c.badRank("source", t.Rank)
	}
	if uint(t.Tag) > MaxTag && t.Tag != AnyTag {
		return badTag(t.Tag)
	}
	op.Call, op.Rank, op.Ctx, op.Buf, op.Unit = call, s.party.Rank, c.ctx, t.Buf, t.Unit
	op.Key = match.Key{Context: s.context + laneMessages, Source: int32(t.Rank), Tag: int32(t.Tag)}
	return nil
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

// Send is a blocking send.
func (c *Comm) Send(call string, mode Mode, t *Transfer) error {
	var op engine.Op
	if err := c.sendOp(&op, call, t); err != nil || t.Rank == ProcNull {
		return c.Explain(call, err)
	}
	if c.state.observed {
		mode = c.observeSend(&op, mode, t, true)
	}
	if mode == Buffered {
		return c.isendBuffered(&op).Wait().Err
	}
	return c.state.engine.Send(&op, mode == Synchronous)
}

// Isend starts a send.
func (c *Comm) Isend(call string, mode Mode, t *Transfer) engine.Handle {
	var op engine.Op
	if err := c.sendOp(&op, call, t); err != nil || t.Rank == ProcNull {
		return c.Finished(call, err)
	}
	if c.state.observed {
		mode = c.observeSend(&op, mode, t, false)
	}
	if mode == Buffered {
		return c.isendBuffered(&op)
	}
	op.SharesResult = t.SharesResult
	return c.state.engine.Isend(&op, mode == Synchronous)
}

// Recv is a blocking receive.
func (c *Comm) Recv(call string, t *Transfer, status *engine.Status) {
	var op engine.Op
	switch err := c.recvOp(&op, call, t); {
	case err != nil:
		*status = c.failure(call, err)
	case t.Rank == ProcNull:
		*status = fromProcNull()
	default:
		if c.state.observed {
			c.observeRecv(&op, Receiving, t, true)
		}
		c.state.engine.Recv(&op, status)
		runtime.KeepAlive(c)
	}
}

// Irecv starts a receive.
func (c *Comm) Irecv(call string, t *Transfer) engine.Handle {
	var op engine.Op
	if err := c.recvOp(&op, call, t); err != nil {
		return c.Finished(call, err)
	}
	if t.Rank == ProcNull {
		return c.state.engine.Completed(op.Origin, fromProcNull())
	}
	if c.state.observed {
		c.observeRecv(&op, Receiving, t, false)
	}
	h := c.state.engine.Irecv(&op)
	runtime.KeepAlive(c)
	return h
}

// Isendrecv starts a send and a receive as one operation.
func (c *Comm) Isendrecv(call string, send, recv *Transfer) engine.Handle {
	var sendOp, recvOp engine.Op
	if err := c.sendOp(&sendOp, call, send); err != nil {
		return c.Finished(call, err)
	}
	if err := c.recvOp(&recvOp, call, recv); err != nil {
		return c.Finished(call, err)
	}
	out, in := &sendOp, &recvOp
	if send.Rank == ProcNull {
		out = nil
	}
	if recv.Rank == ProcNull {
		in = nil
	}
	if out != nil && in != nil && shareBytes(send.Buf, recv.Buf) {
		return c.Finished(call, errs.New(errs.Buffer, "the send and receive buffers overlap; use SendrecvReplace"))
	}
	mode := Standard
	if c.state.observed && out != nil {
		mode = c.observeSend(out, mode, send, false)
	}
	if c.state.observed && in != nil {
		c.observeRecv(in, Receiving, recv, false)
	}
	h := c.state.engine.Exchange(&sendOp.Origin, out, in, mode == Synchronous, fromProcNull())
	runtime.KeepAlive(c)
	return h
}

// shareBytes sees only the overlap of contiguous buffers.
func shareBytes(a, b datatype.Buffer) bool {
	memA, okA := a.Contiguous()
	memB, okB := b.Contiguous()
	return okA && okB && (engine.StartsIn(a, memB) || engine.StartsIn(b, memA))
}

// IsendrecvReplace is Isendrecv with one buffer, which is that of recv.
func (c *Comm) IsendrecvReplace(call string, dest, sendTag int, recv *Transfer) engine.Handle {
	send := Transfer{Buf: recv.Buf, Rank: dest, Tag: sendTag}
	if dest != ProcNull && recv.Rank != ProcNull {
		packed := make([]byte, recv.Buf.Size())
		recv.Buf.Pack(packed, 0)
		send.Buf = datatype.Bytes(packed)
	}
	return c.Isendrecv(call, &send, recv)
}
