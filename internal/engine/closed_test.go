package engine_test

import (
	"testing"
)

// The memory of a closed transport may be gone. The fake one reports each call.
func TestAClosedEngineLeavesItsTransportAlone(t *testing.T) {
	worlds(t, 4, 3, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		b.Isend(b.to(0, first, 0, nil), true)
		b.Echo()
		w.net.Hold(0, 2)
		burst := a.to(2, second, 0, make([]byte, eagerLimit/2))
		for range 10000 {
			a.Isend(burst, false)
		}
		w.shut(0)
		w.is(a.Isend(burst, false).Wait().Err, errOver)
		a.CloseScope(&a.scope, errOver) // which drops an offer
		w.shut(1)
		w.shut(2)
	})
}
