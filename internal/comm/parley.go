package comm

import (
	"context"
	"math/bits"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// parley is the talk among some ranks of c that make a communicator. It has no
// place in the order of c's collectives: calls with one tag match in the order
// in which each pair of ranks makes them.
type parley struct {
	c    *Comm
	call string
	ctx  context.Context
	tag  int
	mark int // added to the sources, to keep one kind of call from another with the same tag
}

// markLeaders is the mark of IntercommCreate. It is above every rank.
const markLeaders = 1 << 30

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

func (p parley) op(buf datatype.Buffer, source, other int) *engine.Op {
	s := p.c.state
	return &engine.Op{
		Origin: engine.Origin{Call: p.call, Rank: s.party.Rank, Ctx: p.ctx},
		Key:    match.Key{Context: s.context + laneCreation, Source: int32(source + p.mark), Tag: int32(p.tag)},
		Peer:   s.targets[other], Buf: buf, Unit: 1,
	}
}

// settle revokes c if the context has cut the talk short: a peer may be
// waiting, and a message left over would be taken for that of the next call.
func (p parley) settle(err error) error {
	if s := p.c.state; err != nil && p.ctx != nil && p.ctx.Err() != nil {
		s.engine.Revoke(s.context, s.party.Peers())
	}
	return err
}

// spread copies words from the first of ranks to the others, down a binomial tree. The caller is ranks[me].
func (p parley) spread(words []uint64, ranks []int, me int) error {
	e, buf, step := p.c.state.engine, wordBuffer(words), 1<<bits.Len(uint(me))
	var err error
	if me > 0 {
		parent := ranks[me-step/2]
		err = e.Irecv(p.op(buf, parent, parent)).Wait().Err
	}
	for ; err == nil && me+step < len(ranks); step *= 2 {
		err = e.Send(p.op(buf, ranks[me], ranks[me+step]), false)
	}
	return p.settle(err)
}

// swap sends out to a rank, and receives in from it.
func (p parley) swap(out, in datatype.Buffer, other int) error {
	send := p.op(out, p.c.Rank(), other)
	return p.settle(p.c.state.engine.Exchange(&send.Origin, send, p.op(in, other, other), false, engine.Empty()).Wait().Err)
}
