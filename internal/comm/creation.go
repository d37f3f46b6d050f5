package comm

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// creation is the messages among some ranks of c that make a communicator. It has no
// place in the order of c's collectives: calls with one tag match in the order
// in which each pair of ranks makes them.
type creation struct {
	c    *Comm
	call string
	ctx  context.Context
	tag  int
	mark int // added to the sources, to keep one kind of call from another with the same tag
}

// The marks, which are above every rank.
const (
	markHandshake = 1 << 29
	markLeaders   = 1 << 30 // of IntercommCreate
)

func checkCreationTag(tag int) error {
	if uint(tag) > MaxTag {
		return badTag(tag)
	}
	return nil
}

// wordBuffer returns words as bytes, which is sound because they hold no pointers.
func wordBuffer[W int | uint64](words []W) datatype.Buffer {
	return datatype.Bytes(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(words)*int(unsafe.Sizeof(W(0)))))
}

func (cr creation) op(buf datatype.Buffer, source, other int) *engine.Op {
	s := cr.c.state
	return &engine.Op{
		Origin: engine.Origin{Call: cr.call, Rank: s.party.Rank, Ctx: cr.ctx},
		Key:    match.Key{Context: s.context + laneCreation, Source: int32(source + cr.mark), Tag: int32(cr.tag)},
		Peer:   s.targets[other], Buf: buf, Unit: 1,
	}
}

// revokeIfCancelled revokes c if the context has cut the call short: a peer may be
// waiting, and a message left over would be taken for that of the next call.
func (cr creation) revokeIfCancelled(err error) error {
	if s := cr.c.state; err != nil && cr.ctx != nil && cr.ctx.Err() != nil {
		s.engine.Abandon(s.context, s.party.Peers(), cr.ctx.Err())
	}
	return err
}

// bcast copies words from the first of ranks to the others, down a binomial tree. The caller is ranks[me].
func (cr creation) bcast(words []uint64, ranks []int, me int) error {
	defer cr.c.Measure(cr.call).End()
	e, buf, step := cr.c.state.engine, wordBuffer(words), 1<<bits.Len(uint(me))
	var err error
	if me > 0 {
		parent := ranks[me-step/2]
		err = e.Irecv(cr.op(buf, parent, parent)).Wait().Err
	}
	for ; err == nil && me+step < len(ranks); step *= 2 {
		err = e.Send(cr.op(buf, ranks[me], ranks[me+step]), false)
	}
	return cr.revokeIfCancelled(err)
}

// swap sends out to a rank, and receives in from it.
func (cr creation) swap(out, in datatype.Buffer, other int) error {
	defer cr.c.Measure(cr.call).End()
	send := cr.op(out, cr.c.Rank(), other)
	return cr.revokeIfCancelled(cr.c.state.engine.Exchange(&send.Origin, send, cr.op(in, other, other), false, engine.Empty()).Wait().Err)
}

// swapBytes is swap for messages of any length. Its error names no call.
func (cr creation) swapBytes(message []byte, other int) ([]byte, error) {
	size := make([]int, 1)
	if err := cr.swap(wordBuffer([]int{len(message)}), wordBuffer(size), other); err != nil {
		return nil, errors.Unwrap(err)
	}
	answer := make([]byte, size[0])
	return answer, errors.Unwrap(cr.swap(datatype.Bytes(message), datatype.Bytes(answer), other))
}

// Handshake swaps an empty message with each rank of the remote group that is in another job, which connects the two.
func (c *Comm) Handshake(call string) error {
	talk := creation{c: c, call: call, mark: markHandshake}
	var pairs [][2]*engine.Op
	for rank, peer := range c.state.party.Remote {
		if c.session.process.InOtherJob(peer) {
			pairs = append(pairs, [2]*engine.Op{talk.op(datatype.Buffer{}, c.Rank(), rank), talk.op(datatype.Buffer{}, rank, rank)})
		}
	}
	return ExchangeAll(c.state.engine, pairs)
}

// ExchangeAll runs pairs of a send and a receive at once, and returns the first error.
func ExchangeAll(e *engine.Engine, pairs [][2]*engine.Op) (err error) {
	handles := make([]engine.Handle, len(pairs))
	for i, pair := range pairs {
		handles[i] = e.Exchange(&pair[0].Origin, pair[0], pair[1], false, engine.Empty())
	}
	for _, h := range handles {
		err = cmp.Or(err, h.Wait().Err)
	}
	return err
}
