package engine_test

import (
	"runtime"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
)

// On one processor, the engine halts before the background goroutine has seen the task.
func TestClosingEndsATaskThatHasComeToAnOp(t *testing.T) {
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 3, 1, func(w *world) {
			r := w.ranks[0]
			returns := r.Start(&engine.Origin{}, first, &opTask{op: func() {}})
			exits := r.Start(&engine.Origin{}, first, &opTask{op: runtime.Goexit})
			w.shut(0)
			<-returns.Done()
			<-exits.Done()
			w.is(returns.Wait().Err, nil)
			w.same(exits.Wait().Err != nil, true)
		})
	})
}
