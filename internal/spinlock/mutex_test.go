package spinlock_test

import (
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/spinlock"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func TestMutexExcludes(t *testing.T) {
	goroutines, rounds := 8, 20000
	if ranktest.Race() { // which sees a fault in one round, and makes each poll of the lock slow
		rounds = 400
	}
	for _, processors := range []int{1, 4} {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(processors))
		var m spinlock.Mutex
		var a, b int
		var all sync.WaitGroup
		for range goroutines {
			all.Go(func() {
				for i := range rounds {
					m.Lock()
					seen := a
					if i%(rounds/4) == 0 { // so that the others get as far as napping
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
