package engine_test

import (
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// opTask starts some children, waits for them, and runs an op. Either may be nil.
type opTask struct {
	children func(*engine.Request)
	op       func()
	threads  engine.Threads
}

func (t *opTask) Step(r *engine.Request) (over bool) {
	if children := t.children; children != nil {
		t.children = nil
		children(r)
		return false
	}
	if op := t.op; op != nil {
		if !r.MayRunOp(t.threads) {
			return false
		}
		t.op = nil
		r.RunOp(op, func(how string) { r.Fail(errors.New(how)) })
	}
	return true
}

func (*opTask) Cancel(*engine.Request, error) error { return errs.Request }
func (*opTask) Buffers(func(datatype.Buffer))       {}

// afterMessage returns a task that runs op once rank 1 has sent an empty message.
func afterMessage(op func()) *opTask {
	return &opTask{op: op, children: func(r *engine.Request) { r.Recv(key(first, 1, 9), 0, 1, datatype.Buffer{}, true) }}
}

func TestAnOpThatBlocksHoldsUpNothingElse(t *testing.T) {
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 6, 2, func(w *world) {
			a, b := w.ranks[0], w.ranks[1]
			for _, wait := range waits {
				entered, leave := make(chan struct{}), make(chan struct{})
				h := a.Start(a.on(first), afterMessage(func() {
					close(entered)
					<-leave
				}))
				result := later(func() engine.Status { return wait(h) })
				dawdle(w.Rand)
				w.is(b.Send(b.to(0, first, 9, nil), false), nil)
				<-entered
				receive := a.Irecv(a.from(1, first, 0, make([]byte, long)))
				w.is(b.Send(b.to(0, first, 0, make([]byte, long)), false), nil) // while nobody waits on a
				w.is(receive.Wait().Err, nil)
				w.is(h.Cancel(), errs.Request)
				w.same(h.Pending(), true)
				close(leave)
				w.is(result().Err, nil)
			}
		})
	})
}

func TestAnOpThatDoesNotReturnFailsItsTask(t *testing.T) {
	worlds(t, 6, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		for want, op := range map[string]func(){"panicked: oops": func() { panic("oops") }, "ended its goroutine": runtime.Goexit} {
			for _, wait := range waits {
				h := a.Start(a.on(first), afterMessage(op))
				result := make(chan engine.Status, 1)
				go func() {
					defer close(result)
					result <- wait(h)
				}()
				w.is(b.Send(b.to(0, first, 9, nil), false), nil)
				status, returned := <-result
				if !returned {
					status = wait(h)
				}
				if status.Err == nil || !strings.Contains(status.Err.Error(), want) {
					w.Errorf("got %v, want that it %s", status.Err, want)
				}
			}
		}
	})
}

func TestAConfinedOpWaitsForACaller(t *testing.T) {
	worlds(t, 3, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		var inCall, ran atomic.Bool
		task := afterMessage(func() { ran.Store(true) })
		task.threads = engine.Threads{InCall: inCall.Load, Confined: true}
		h := a.Start(a.on(first), task)
		w.is(b.Send(b.to(0, first, 9, nil), true), nil)
		a.Drive(nil)
		w.same(ran.Load(), false)
		inCall.Store(true)
		w.is(h.Wait().Err, nil)
		w.same(ran.Load(), true)
	})
}

func TestAStampedReceiveTakesOnlyItsStampAndLength(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b, want := w.ranks[0], w.ranks[1], engine.NewStamp(7)
		for _, size := range []int{short, long} {
			for _, sent := range []engine.Mismatch{{Got: want, Size: size}, {Got: engine.NewStamp(8), Size: size}, {Got: want, Size: size - 1}} {
				data, room := pattern(0, sent.Size), make([]byte, size)
				send := b.Start(b.on(first), &opTask{children: func(r *engine.Request) {
					r.Send(key(first, int(sent.Got), 0), 0, datatype.Bytes(data))
				}})
				dawdle(w.Rand)
				err := a.Run(a.on(first), &opTask{children: func(r *engine.Request) {
					r.Recv(key(first, 0, 0), want, 1, datatype.Bytes(room), w.IntN(4) > 0)
				}})
				w.is(send.Wait().Err, nil)
				sent.Peer, sent.Want, sent.Room = 1, want, size
				if got, ok := errors.AsType[*engine.Mismatch](err); ok {
					w.same(*got, sent)
					data = make([]byte, size)
				}
				w.same(err == nil, sent.Got == want && sent.Size == size)
				w.sameBytes(room, data)
			}
		}
	})
}

func TestOnlyCompleteEndsAnExternalOperation(t *testing.T) {
	worlds(t, 3, 1, func(w *world) {
		r, mem := w.ranks[0], make([]byte, short)
		x := &engine.External{Buf: datatype.Bytes(mem), OnCancel: func() error { return errs.Request }}
		h := r.StartExternal(x)
		result := later(h.Wait)
		r.awaitSleep()
		w.is(h.Cancel(), errs.Request)
		r.WithdrawAll(errOver)
		w.same([2]bool{r.Touches(mem), r.Inspect().External}, [2]bool{true, true})
		x.Complete(&engine.Status{Count: 3})
		w.same(result(), engine.Status{Count: 3})
		w.is(r.Failed(engine.Origin{Call: "Isend"}, errs.Tag).Refusal(), errs.Tag)
	})
}
