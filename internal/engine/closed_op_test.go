package engine_test

import (
	"runtime"
	"testing"
)

// On one processor, the engine halts before the background goroutine has seen the task.
func TestClosingEndsATaskThatHasComeToAnOp(t *testing.T) {
	alsoOnOneProcessor(t, func(t *testing.T) {
		worlds(t, 3, 1, func(w *world) {
			r := w.ranks[0]
			returns := r.Start(r.on(first), &opTask{op: func() {}})
			exits := r.Start(r.on(first), &opTask{op: runtime.Goexit})
			w.shut(0)
			<-returns.Done()
			<-exits.Done()
			w.is(returns.Wait().Err, nil)
			w.same(exits.Wait().Err != nil, true)
		})
	})
}
