package engine_test

import (
	"context"
	"errors"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

const third = 12 * engine.Lanes // no rank has opened it

func TestAContextEndsEachKindOfWait(t *testing.T) {
	errWhy := errors.New("the program's reason")
	worlds(t, 4, 2, func(w *world) {
		r := w.ranks[0]
		calls := []func(*engine.Op) error{
			func(op *engine.Op) error { return r.recv(op).Err },
			func(op *engine.Op) error { return r.Send(op, true) },
			func(op *engine.Op) error {
				var status engine.Status
				r.Probe(op, true, &status)
				return status.Err
			},
			func(op *engine.Op) error {
				_, status := r.Claim(op, true)
				return status.Err
			},
			func(op *engine.Op) error { return r.Exchange(&op.Origin, op, op, true, engine.Empty()).Wait().Err },
			func(op *engine.Op) error { return waits[4](r.Irecv(op)).Err },
		}
		for _, call := range calls {
			ctx, end := context.WithCancelCause(w.Context())
			op := r.from(1, first, 0, nil)
			op.Ctx = ctx
			during := later(func() error { return call(op) })
			r.awaitSleep()
			end(errWhy)
			for _, err := range []error{during(), call(op)} {
				w.is(err, context.Canceled)
				w.is(err, errWhy)
			}
		}
		w.same(len(w.ranks[1].Unreceived()), 0)
	})
}

func TestMessagesWaitForTheOpeningOfTheirContext(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		a.Open(third, &a.scope)
		w.is(a.Send(a.to(1, third, 0, pattern(0, short)), false), nil)
		send := a.Isend(a.to(1, third, 0, pattern(1, long)), false)
		a.Echo()
		b.Open(third, &b.scope).Unopen()
		b.Open(third, &b.scope)
		for i, size := range []int{short, long} {
			room := make([]byte, size)
			w.is(b.recv(b.from(0, third, 0, room)).Err, nil)
			w.sameBytes(room, pattern(i, size))
		}
		w.is(send.Wait().Err, nil)
	})
}

func TestARevocationWaitsForTheOpeningOfItsContext(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		a.Open(third, &a.scope)
		send := a.Isend(a.to(1, third, 0, nil), true)
		a.Revoke(third, w.everyone)
		w.is(send.Wait().Err, errs.Revoked)
		a.Echo()
		w.same(len(b.Unreceived()), 0)
		b.Open(third, &b.scope)
		w.is(b.recv(b.from(0, third, 0, nil)).Err, errs.Revoked)
		w.is(b.Trouble(third, w.everyone), errs.Revoked)
		w.is(b.Trouble(first, w.everyone), nil)

		w.is(a.Send(a.to(1, third+engine.RecoveryLane, 0, nil), false), nil)
		w.is(b.recv(b.from(0, third+engine.RecoveryLane, 0, nil)).Err, nil)
	})
}

func TestFreeingDropsMessagesButKeepsReceives(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		var standard, synchronous []engine.Handle
		send := func() {
			for _, size := range []int{short, long} {
				standard = append(standard, a.Isend(a.to(1, first, 0, pattern(0, size)), false))
				synchronous = append(synchronous, a.Isend(a.to(1, first, 0, pattern(0, size)), true))
			}
			a.Echo()
		}
		room := make([]byte, long)
		receive := b.Irecv(b.from(0, first, 1, room))
		b.contexts[first].Hold()
		send()
		b.contexts[first].Release()
		w.same(len(b.Unreceived()), 4)
		b.contexts[first].Release()
		send() // while the receive keeps the record
		w.same(b.Touches(room), true)
		w.is(a.Send(a.to(1, first, 1, pattern(1, long)), false), nil)
		w.is(receive.Wait().Err, nil)
		w.sameBytes(room, pattern(1, long))
		w.same(b.Touches(room), false)
		send() // after the record has gone
		w.same(len(b.Unreceived()), 0)
		engine.WaitAll(standard, nil, func(err error) { w.Error(err) })
		synchronous[0].Free()
		for _, h := range synchronous[1:] {
			w.isPending(h)
			w.is(h.Cancel(), nil)
			w.same(h.Wait().Cancelled, true)
		}
	})
}

func TestClosingAScopeWithdrawsAllButFreedSends(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		receive, send := a.Irecv(a.from(1, first, 0, nil)), a.Isend(a.to(1, second, 0, nil), true)
		a.Isend(a.to(1, first, 0, pattern(0, long)), false).Free()
		a.CloseScope(&a.scope, errOver)
		w.is(receive.Wait().Err, errOver)
		w.is(send.Wait().Err, errOver)
		room := make([]byte, long)
		late := b.Irecv(b.from(0, first, 0, room))
		a.Drain(first)
		w.is(late.Wait().Err, nil)
		w.sameBytes(room, pattern(0, long))
	})
}

func TestSettlingEndsTheSendOfAClaimedMessage(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		send := a.Isend(a.to(1, first, 0, pattern(0, long)), false)
		_, status := b.Claim(b.from(0, first, 0, nil), true)
		w.same(status.Bytes, long)
		b.Settle(errOver)
		w.is(send.Wait().Err, nil)
	})
}

func TestABudgetThrottlesUntilHalfOfItIsFree(t *testing.T) {
	const budget = 10000
	worlds(t, 4, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		leavesAtOnce := func(context uint64) bool {
			h := a.Isend(a.to(1, context, 0, make([]byte, eagerLimit)), false)
			a.Echo()
			defer h.Free()
			return !h.Pending()
		}
		sent := 0
		for sent*eagerLimit <= budget && leavesAtOnce(first) {
			sent++
		}
		if sent*eagerLimit > budget || sent*eagerLimit < budget/2 {
			w.Fatalf("%d messages have left at once", sent)
		}
		w.same(leavesAtOnce(first+engine.RecoveryLane), true)
		receive := func(n int) {
			for range n {
				w.is(b.recv(b.from(0, first, 0, make([]byte, eagerLimit))).Err, nil)
			}
			b.Echo()
		}
		receive(sent / 4)
		w.same(leavesAtOnce(first), false)
		receive(sent / 2)
		w.same(leavesAtOnce(first), true)
	}, func(c *engine.Config) { c.Budget = budget })
}
