package engine_test

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// dawdle sometimes takes long enough for a peer to fall asleep, or for the background goroutine to take over.
func dawdle(random *rand.Rand) {
	if random.IntN(8) == 0 {
		time.Sleep(time.Duration(random.IntN(1500)) * time.Microsecond)
	}
}

func sizeOf(i int) int { return [...]int{short, 0, 200, short, 1000, short, long}[i%7] }

// Each message waits for the one before, so a single lost wake-up is a hang.
func TestGoroutinesOfARankHandOverThePolling(t *testing.T) {
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 12, 2, func(w *world) {
			var group sync.WaitGroup
			for tag := range 1 + w.IntN(4) {
				for _, r := range w.ranks {
					random := rand.New(rand.NewPCG(w.Uint64(), 0))
					group.Go(func() { pingPong(w, r, tag, random) })
				}
			}
			group.Wait()
		})
	})
}

func pingPong(w *world, r *rank, tag int, random *rand.Rand) {
	peer := 1 - r.Self()
	for i := range 40 {
		dawdle(random)
		size := sizeOf(i)
		if i > 14 { // long ones take many hand-overs in a narrow network
			size = min(size, 1000)
		}
		data, wait := pattern(i<<8|tag, size), pick(random, waits...)
		if i%2 == r.Self() {
			w.is(wait(r.Isend(r.to(peer, first, tag, data), random.IntN(3) == 0)).Err, nil)
			continue
		}
		room := make([]byte, len(data))
		op := r.from(peer, first, tag, room)
		if random.IntN(4) == 0 {
			w.same(r.Probe(op, true, new(engine.Status)), true)
		}
		switch random.IntN(4) {
		case 0:
			message, _ := r.Claim(op, true)
			w.is(wait(message.Receive(op)).Err, nil)
		case 1:
			w.is(r.recv(op).Err, nil)
		default:
			w.is(wait(r.Irecv(op)).Err, nil)
		}
		w.sameBytes(room, data)
	}
}

func TestBurstsOfManySendersKeepTheirOrder(t *testing.T) {
	const each = 100
	worlds(t, 12, 4, func(w *world) {
		var group sync.WaitGroup
		for _, r := range w.ranks[1:] {
			group.Go(func() {
				var ops []*engine.Op
				for i := range each {
					ops = append(ops, r.to(0, first, i, pattern(i<<8|r.Self(), sizeOf(i))))
				}
				var sends []engine.Handle
				for _, op := range ops {
					sends = append(sends, r.Isend(op, false))
				}
				engine.WaitAll(sends, nil, func(err error) { w.Error(err) })
			})
		}
		r, room, next := w.ranks[0], make([]byte, long), map[int]int{}
		for range 3 * each {
			status := r.recv(r.from(match.AnySource, first, match.AnyTag, room))
			i := next[status.Source]
			next[status.Source]++
			w.is(status.Err, nil)
			w.same(status.Tag, i)
			w.sameBytes(room[:status.Bytes], pattern(i<<8|status.Source, sizeOf(i)))
		}
		group.Wait()
	}, func(c *engine.Config) { c.Budget = 2000 })
}

// Both sides give up at random moments. A message is received if and only if its send has succeeded.
func TestRacingContextsLoseNoMessageAndInventNone(t *testing.T) {
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 6, 2, func(w *world) {
			const messages = 30
			persist := func(random *rand.Rand, op *engine.Op, start func() engine.Handle) engine.Status {
				for dawdle(random); ; {
					ctx, end := context.WithTimeout(w.Context(), time.Duration(random.IntN(400))*time.Microsecond)
					op.Ctx = ctx
					status := pick(random, waits...)(start())
					end()
					if !status.Cancelled {
						return status
					}
					w.is(status.Err, context.DeadlineExceeded)
				}
			}
			a, b, random := w.ranks[0], w.ranks[1], rand.New(rand.NewPCG(w.Uint64(), 0))
			var group sync.WaitGroup
			group.Go(func() {
				for i := range messages {
					op := a.to(1, first, i, pattern(i, sizeOf(i)))
					w.is(persist(random, op, func() engine.Handle { return a.Isend(op, i%3 == 0) }).Err, nil)
				}
			})
			for i := range messages {
				room := make([]byte, sizeOf(i))
				op := b.from(0, first, match.AnyTag, room)
				w.same(persist(w.Rand, op, func() engine.Handle { return b.Irecv(op) }).Tag, i)
				w.sameBytes(room, pattern(i, len(room)))
			}
			group.Wait()
			a.Echo()
			w.same(len(b.Unreceived()), 0)
		})
	})
}

func TestMessagesOfSeveralFramesAndCopies(t *testing.T) {
	data := pattern(1, 2<<20+5)
	worlds(t, 4, 2, func(w *world) {
		var handles []engine.Handle
		rooms := [][]byte{make([]byte, len(data)), make([]byte, len(data))}
		for i, r := range w.ranks {
			handles = append(handles, r.Exchange(&engine.Origin{}, r.to(1-i, first, 0, data), r.from(1-i, first, 0, rooms[i]), false, engine.Empty()))
		}
		for range handles {
			engine.Collect(handles, engine.Some{Block: true, Take: true, Limit: 1}, func(i int, status engine.Status) {
				w.same(status, engine.Status{Source: 1 - i, Count: len(data), Bytes: len(data)})
			})
		}
		w.sameBytes(rooms[0], data)
		w.sameBytes(rooms[1], data)
	})
}

func TestARingOfExchanges(t *testing.T) {
	for _, size := range []int{1, 3} {
		worlds(t, 4, size, func(w *world) {
			var group sync.WaitGroup
			for me, r := range w.ranks {
				group.Go(func() {
					for i := range 21 {
						from, room, status := (me+size-1)%size, make([]byte, sizeOf(i)), engine.Empty()
						r.Sendrecv(&engine.Origin{}, r.to((me+1)%size, first, i, pattern(i<<8|me, len(room))), r.from(from, first, i, room), i%3 == 0, &status)
						w.same(status, engine.Status{Source: from, Tag: i, Count: len(room), Bytes: len(room)})
						w.sameBytes(room, pattern(i<<8|from, len(room)))
					}
				})
			}
			group.Wait()
		})
	}
}

func TestMorePendingOperationsThanSpares(t *testing.T) {
	worlds(t, 1, 1, func(w *world) {
		r, room := w.ranks[0], make([]byte, 40000)
		var handles []engine.Handle
		for i := range room {
			handles = append(handles, r.Irecv(r.from(0, first, i, room[i:i+1])))
		}
		data := pattern(1, len(room))
		for _, i := range w.Perm(len(room)) {
			w.is(r.Send(r.to(0, first, i, data[i:i+1]), false), nil)
			if i == 0 {
				r.Inspect()
			}
		}
		engine.WaitAll(handles, nil, func(err error) { w.Error(err) })
		w.sameBytes(room, data)
	})
}
