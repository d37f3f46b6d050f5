package engine_test

import (
	"fmt"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/testkit/fakenet"
)

// Each rank's answer must pass its own sends, which wait for the other's.
func TestANetworkHoldsAtMostHalfABudget(t *testing.T) {
	const budget, sends = 40 << 10, 1000
	for _, size := range []int{0, short, eagerLimit} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			network := fakenet.Config{Ranks: 2, Room: 1 << 30, EagerLimit: eagerLimit, Batching: true}
			newWorld(t, network, func(c *engine.Config) { c.Budget = budget }).run(func(w *world) {
				resumes := []func(){w.net.Hold(0, 1), w.net.Hold(1, 0)}
				var handles []engine.Handle
				w.each(func(r *rank) {
					left := 0
					for i := range sends {
						h := r.Isend(r.to(1-r.Self(), first, 0, pattern(i, size)), false)
						if _, state := h.Look(true, false); state != engine.Pending {
							left++
						}
						handles = append(handles, h)
					}
					if most := budget / 2 / (size + 64); left < 2 || left > most {
						w.Errorf("%d messages have left for a rank that reads nothing, want 2 to %d", left, most)
					}
				})
				for _, resume := range resumes {
					resume()
				}
				w.each(func(r *rank) {
					got := make([]byte, size)
					for i := range sends {
						w.is(r.recv(r.from(1-r.Self(), first, 0, got)).Err, nil)
						w.sameBytes(got, pattern(i, size))
					}
				})
				for _, h := range handles {
					w.is(h.Wait().Err, nil)
				}
			})
		})
	}
}
