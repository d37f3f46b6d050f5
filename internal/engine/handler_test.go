package engine_test

import (
	"sync/atomic"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
)

func TestHandlersGetRequestsInOrderAndOneAtATime(t *testing.T) {
	const each = 30
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 6, 3, func(w *world) {
			server, next, ended := w.ranks[0], map[int]int{}, make(chan error, 3*each)
			var running atomic.Int32
			server.Handle(first, func(from int, request []byte) {
				w.same(running.Add(1), int32(1))
				i := next[from]
				next[from]++
				w.sameBytes(request, pattern(i, i*20))
				server.SendThen(server.to(from, first, i, pattern(i, sizeOf(i))), func(err error) { ended <- err })
				running.Add(-1)
			})
			var clients []func() bool
			for _, r := range w.ranks {
				ask := pick(w.Rand, r.Ask, r.AskLater)
				clients = append(clients, later(func() bool {
					answered := make(chan error, each)
					for i := range each {
						room := make([]byte, sizeOf(i))
						r.RecvThen(r.from(0, first, i, room), func(err error) {
							w.sameBytes(room, pattern(i, len(room)))
							answered <- err
						})
						ask(0, first, pattern(i, i*20))
					}
					for range each {
						w.is(<-answered, nil)
						w.is(<-ended, nil)
					}
					return true
				}))
			}
			for _, wait := range clients {
				wait()
			}
			server.Handle(first, nil)
			server.Ask(0, first, nil)
			server.Attend()
			w.same(next[0], each)
		})
	})
}

func TestAHandlerHoldsItsContext(t *testing.T) {
	worlds(t, 1, 1, func(w *world) {
		r := w.ranks[0]
		r.Handle(first, engine.Handler(func(int, []byte) {}))
		w.is(r.Send(r.to(0, first, 0, nil), false), nil)
		r.contexts[first].Release()
		w.same(len(r.Unreceived()), 1)
		r.Handle(first, nil)
		w.same(len(r.Unreceived()), 0)
	})
}
