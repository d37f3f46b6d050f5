package engine_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/testkit/fakenet"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Whatever stage each transfer has reached, it ends with its data or with the death.
func TestADeathEndsEveryTransferWithTheDead(t *testing.T) {
	worlds(t, 36, 3, func(w *world) {
		const n = 14
		a, doomed, other := w.ranks[0], w.ranks[1], w.ranks[2]
		unrelated := a.Irecv(a.from(2, first, 0, nil))
		var sends, receives []engine.Handle
		var rooms [][]byte
		for i := range n {
			rooms = append(rooms, make([]byte, sizeOf(i)))
			receives = append(receives, a.Irecv(a.from(1, first, i, rooms[i])))
			doomed.Irecv(doomed.from(0, first, i, make([]byte, sizeOf(i))))
		}
		for i := range n {
			sends = append(sends, a.Isend(a.to(1, first, i, pattern(i, sizeOf(i))), i%2 == 0))
			doomed.Isend(doomed.to(0, first, i, pattern(i, sizeOf(i))), false)
		}
		for range w.IntN(30) {
			a.Attend()
			doomed.Attend()
		}
		w.kill(1)
		for i := range n {
			if err := pick(w.Rand, waits...)(sends[i]).Err; err != nil {
				w.is(err, errs.ProcFailed)
			}
			if err := pick(w.Rand, waits...)(receives[i]).Err; err != nil {
				w.is(err, errs.ProcFailed)
			} else {
				w.sameBytes(rooms[i], pattern(i, sizeOf(i)))
			}
		}
		w.is(a.recv(a.from(1, first, n, nil)).Err, fakenet.ErrKilled)
		w.is(a.Send(a.to(1, first, 0, nil), false), errs.ProcFailed)
		w.is(a.FirstLoss(w.everyone), errs.ProcFailed)
		w.is(a.Trouble(first, w.everyone), errs.ProcFailed)
		w.same([3]bool{a.AnyLost(), a.IsLost(1), a.IsLost(2)}, [3]bool{true, true, false})
		w.is(other.Send(other.to(0, first, 0, nil), true), nil)
		w.is(unrelated.Wait().Err, nil)
	})
}

func TestWholeMessagesOutliveTheirSender(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a, doomed := w.ranks[0], w.ranks[1]
		doomed.Isend(doomed.to(0, first, 0, pattern(0, short)), false)
		doomed.Isend(doomed.to(0, first, 1, pattern(1, long)), false)
		doomed.Echo()
		probe := later(func() bool { return a.Probe(a.from(1, first, 2, nil), true, new(engine.Status)) })
		a.awaitSleep()
		w.kill(1)
		w.same(probe(), false)
		room := make([]byte, long)
		w.is(a.recv(a.from(1, first, 0, room)).Err, nil)
		w.sameBytes(room[:short], pattern(0, short))
		w.is(a.recv(a.from(1, first, 1, room)).Err, errs.ProcFailed)
	})
}

func TestADeathReachesOnlyTheContextsOfTheDead(t *testing.T) {
	const collective = 1
	worlds(t, 4, 3, func(w *world) {
		a, b, c := w.ranks[0], w.ranks[1], w.ranks[0].contexts[first]
		c.Enroll(w.everyone, 1<<collective)
		a.contexts[second].Enroll([]int{0, 1}, 1<<collective)
		doomed := []engine.Handle{
			a.Irecv(a.from(match.AnySource, first, 0, nil)),
			a.Irecv(a.from(1, first+collective, 0, nil)),
			a.Isend(a.to(1, first+collective, 0, nil), true),
		}
		spared := []engine.Handle{a.Irecv(a.from(1, first, 1, nil)), a.Irecv(a.from(match.AnySource, second, 0, nil))}
		w.kill(2)
		for _, h := range doomed {
			w.is(h.Wait().Err, errs.ProcFailed)
		}
		w.is(a.recv(a.from(match.AnySource, first, 0, nil)).Err, errs.ProcFailed)
		w.same(c.Acknowledge(5), 1)
		if dead, acked := c.Dead(); !slices.Equal(dead, []int{2}) || acked != 1 {
			w.Errorf("%v are dead, and %d acknowledged", dead, acked)
		}
		spared = append(spared, a.Irecv(a.from(match.AnySource, first, 0, nil)))
		for _, op := range []*engine.Op{b.to(0, first, 1, nil), b.to(0, second, 0, nil), b.to(0, first, 0, nil)} {
			w.is(b.Send(op, true), nil)
		}
		engine.WaitAll(spared, nil, func(err error) { w.Error(err) })
	})
}

// Another goroutine may acknowledge a death between the two steps of a test.
func TestTakingAResumedReceiveDoesNotWait(t *testing.T) {
	worlds(t, 4, 3, func(w *world) {
		a, c := w.ranks[0], w.ranks[0].contexts[first]
		c.Enroll(w.everyone, 0)
		h := a.IrecvPending(a.from(match.AnySource, first, 0, nil))
		w.kill(2)
		w.is(h.Wait().Err, errs.ProcFailedPending)
		w.same(engine.AllComplete([]engine.Handle{h}), true)
		c.Acknowledge(1)
		var status engine.Status
		h.TakeInto(&status)
		w.is(status.Err, errs.ProcFailedPending)
		var failure error
		engine.TakeAll([]engine.Handle{h}, nil, func(err error) { failure = err })
		w.is(failure, errs.ProcFailedPending)
		w.is(w.ranks[1].Send(w.ranks[1].to(0, first, 0, nil), true), nil)
		w.is(h.Wait().Err, nil)
	})
}

func TestARevocationOutlivesTheRankThatBeganIt(t *testing.T) {
	worlds(t, 4, 3, func(w *world) {
		w.each(func(r *rank) { r.contexts[first].Enroll(w.everyone, 0) })
		receive := w.ranks[0].Irecv(w.ranks[0].from(1, first, 0, nil))
		w.ranks[2].Revoke(first, []int{1})
		w.kill(2)
		w.is(receive.Wait().Err, errs.Revoked)
	})
}

func TestBuryingTakesTheWordOfAnother(t *testing.T) {
	worlds(t, 2, 2, func(w *world) {
		a, rumour := w.ranks[0], errors.New("another rank says so")
		heard := make(chan int, 1)
		a.Handle(engine.RecoveryContext, func(from int, _ []byte) { heard <- from })
		receive := a.Irecv(a.from(1, first, 0, nil))
		a.Bury(1, rumour)
		w.is(receive.Wait().Err, rumour)
		w.same(<-heard, 1)
		w.is(a.Send(a.to(7, first, 0, nil), false), errs.ProcFailed) // no transport has it
		w.shut(1)
	})
}

func TestAMalformedFrameLosesItsSender(t *testing.T) {
	worlds(t, 1, 2, func(w *world) {
		w.same(w.net.Transport(1).Link(0).Push(&transport.Frame{Header: transport.Header{Kind: transport.MaxKind}}), true)
		a := w.ranks[0]
		w.is(a.recv(a.from(1, first, 0, nil)).Err, errs.ProcFailed)
		w.shut(1)
	})
}

func TestClosingFailsEveryOperation(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		a := w.ranks[0]
		w.net.Hold(0, 1)
		handles := []engine.Handle{
			a.Irecv(a.from(1, first, 0, nil)),
			a.Isend(a.to(1, first, 0, make([]byte, long)), false),
			a.Isend(a.to(0, first, 0, nil), true),
			a.Exchange(&engine.Origin{}, nil, a.from(1, first, 0, nil), false, engine.Empty()),
		}
		asleep := later(func() error { return a.recv(a.from(1, first, 0, nil)).Err })
		a.awaitSleep()
		w.shut(0)
		w.is(asleep(), errOver)
		for _, h := range handles {
			w.is(pick(w.Rand, waits...)(h).Err, errOver)
		}
		w.is(a.Send(a.to(1, first, 0, nil), false), errOver)
		w.is(a.Trouble(first, nil), errOver)
		w.same([2]bool{a.Halted(), a.Attend()}, [2]bool{true, false})
		w.shut(1)
	})
}
