package engine_test

import (
	"context"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

func TestBufferedSendsTakeRoomUntilTheyLeave(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		buffer := a.NewSendBuffer(2 * (long + engine.BsendOverhead))
		w.is(buffer.Flush(&engine.Origin{}).Wait().Err, nil)
		var flushes []engine.Handle
		for tag := range 2 {
			w.is(buffer.Send(a.to(1, first, tag, pattern(tag, long))), nil)
			flushes = append(flushes, buffer.Flush(&engine.Origin{}))
		}
		w.is(buffer.Send(a.to(1, first, 2, nil)), errs.Buffer)
		cancelled := buffer.Flush(&engine.Origin{})
		w.is(cancelled.Cancel(), nil)
		w.same(cancelled.Wait().Cancelled, true)
		for _, tag := range []int{1, 0} {
			w.isPending(flushes[0])
			w.isPending(flushes[1])
			room := make([]byte, long)
			w.is(b.recv(b.from(0, first, tag, room)).Err, nil)
			w.sameBytes(room, pattern(tag, long))
			a.Echo()
		}
		engine.WaitAll(flushes, nil, func(err error) { w.Error(err) })
		w.is(buffer.Send(a.to(1, first, 2, make([]byte, 2*long))), nil)
	})
}

// The program has been told that the send is over, so nobody would hear of a withdrawal.
func TestABufferedSendOutlivesItsContext(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		ctx, end := context.WithCancel(w.Context())
		op := a.to(1, first, 0, pattern(0, long))
		op.Ctx = ctx
		buffer := a.NewSendBuffer(engine.Automatic)
		w.is(buffer.Send(op), nil)
		withdrawn := a.Irecv(op).Done()
		end()
		<-withdrawn
		a.Echo()
		w.is(buffer.Send(op), context.Canceled)
		if len(b.Unreceived()) != 1 {
			w.Fatal("the message is gone")
		}
		room := make([]byte, long)
		w.is(b.recv(b.from(0, first, 0, room)).Err, nil)
		w.sameBytes(room, pattern(0, long))
	})
}
