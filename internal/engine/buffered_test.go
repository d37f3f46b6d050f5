package engine_test

import (
	"context"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
)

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
