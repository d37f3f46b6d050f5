package engine_test

import (
	"context"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

func (w *world) channel(op *engine.Op, partitions int) *engine.Channel {
	return &engine.Channel{Op: *op, Partitions: partitions, Lane: 4, Senders: len(w.ranks), Peers: func() []int { return w.everyone }}
}

func ready(send *engine.Psend, partitions ...int) error {
	return send.Ready("Pready", len(partitions), func(i int) int { return partitions[i] })
}

func TestPartitionsArriveOnlyWithTheirData(t *testing.T) {
	worlds(t, 24, 2, func(w *world) {
		a, b := w.ranks[0], pick(w.Rand, w.ranks[0], w.ranks[1], w.ranks[1])
		size, pieces, parts := 12*pick(w.Rand, 1, 100, 3000), pick(w.Rand, 1, 3, 4, 12), pick(w.Rand, 1, 2, 6)
		data := make([]byte, size)
		into := b.from(0, first, 0, make([]byte, size))
		if w.IntN(2) == 0 { // in items that may straddle the pieces
			into.Buf = withHoles(data)
			into.Buf.Type, _ = into.Buf.Type.Contiguous(size / parts)
			into.Buf.Count = parts
		}
		receive := b.NewPrecv(w.channel(into, parts))
		early := receive.Start(nil) // before the greeting
		send := a.NewPsend(w.channel(a.to(b.Self(), first, 0, data), pieces), 0)
		for round := range 3 {
			w.is(ready(send, 0), errs.Request)
			incoming, outgoing := early, send.Start(nil)
			if round > 0 {
				incoming = receive.Start(nil)
			}
			w.is(ready(send, 0, pieces), errs.Arg)
			w.is(ready(send, 0, 0), errs.Request)
			w.is(outgoing.Cancel(), errs.Request)
			want, order := pattern(round, size), w.Perm(pieces)
			for _, i := range order {
				arrived, err := receive.Arrived(order[pieces-1] * parts / pieces)
				w.is(err, nil)
				w.same(arrived, false)
				copy(data[i*size/pieces:][:size/pieces], want[i*size/pieces:])
				w.is(ready(send, i), nil)
			}
			part, count := w.IntN(parts), into.Buf.Count/parts
			until(func() bool {
				arrived, err := receive.Arrived(part)
				return arrived || err != nil
			})
			w.sameBytes(packed(into.Buf.Slice(part*count, count)), want[part*size/parts:][:size/parts])
			w.same(pick(w.Rand, waits...)(incoming), engine.Status{Count: size, Bytes: size})
			w.is(pick(w.Rand, waits...)(outgoing).Err, nil)
			w.sameBytes(packed(into.Buf), want)
		}
	})
}

func TestPartitionedBuffersMustBeOfOneSize(t *testing.T) {
	for size, want := range map[int]error{long - 2: errs.Truncate, long + 2: errs.Count} {
		worlds(t, 2, 2, func(w *world) {
			a, b, room := w.ranks[0], w.ranks[1], make([]byte, size)
			send := a.NewPsend(w.channel(a.to(1, first, 0, pattern(0, long)), 2), 0)
			outgoing, incoming := send.Start(nil), b.NewPrecv(w.channel(b.from(0, first, 0, room), 1)).Start(nil)
			w.is(ready(send, 1, 0), nil)
			w.is(incoming.Wait().Err, want)
			w.is(outgoing.Wait().Err, nil)
			w.sameBytes(room, make([]byte, size))
		})
	}
}

func TestAContextThatEndsARoundRevokes(t *testing.T) {
	worlds(t, 9, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		ctx, end := context.WithCancel(w.Context())
		op := a.to(1, first, 0, pattern(0, long))
		op.Ctx = ctx
		send := a.NewPsend(w.channel(op, 2), 0)
		outgoing, incoming := send.Start(nil), b.NewPrecv(w.channel(b.from(0, first, 0, make([]byte, long)), 2)).Start(nil)
		w.is(ready(send, 0), nil)
		end()
		w.is(pick(w.Rand, waits...)(outgoing).Err, context.Canceled)
		w.is(incoming.Wait().Err, errs.Revoked)
		w.is(ready(send, 1), context.Canceled)
	})
}
