package engine

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

func TestMutexExcludes(t *testing.T) {
	for _, processors := range []int{1, 4} {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		const goroutines, rounds = 8, 20000
		var m Mutex
		var a, b int
		var all sync.WaitGroup
		for range goroutines {
			all.Go(func() {
				for i := range rounds {
					m.Lock()
					seen := a
					if i%5000 == 0 { // so that the others get as far as napping
						time.Sleep(time.Millisecond)
					}
					a, b = seen+1, b+1
					m.Unlock()
				}
			})
		}
		if all.Wait(); a != goroutines*rounds || b != a {
			t.Errorf("%d processors: counted %d and %d", processors, a, b)
		}
	}
}
