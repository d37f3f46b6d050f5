package explore

import (
	"runtime"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// awaitMember takes censuses, on a goroutine that is nobody's parent, until one finds the member as wanted.
func awaitMember(id int, wanted func(goroutine) bool) goroutine {
	found := make(chan goroutine)
	go func() {
		var c census
		for ; ; runtime.Gosched() {
			if members := c.take(map[int]bool{id: true}); len(members) == 1 && wanted(members[0]) {
				found <- members[0]
				return
			}
		}
	}()
	return <-found
}

// An engine's background goroutine is outside the job, and a rank may queue behind it for the engine's lock.
func TestARankQueuedBehindAnOutsiderIsNotAtRest(t *testing.T) {
	var lock spinlock.Mutex
	var both sync.WaitGroup
	ids := make(chan int)
	lock.Lock()
	for range 2 {
		both.Go(func() {
			ids <- ownGoroutine()
			lock.Lock()
			defer lock.Unlock()
		})
		id := <-ids
		// The first polls the lock and naps, and the second queues behind it.
		if g := awaitMember(id, func(g goroutine) bool { return g.state == "sleep" || g.queued }); g.waits() {
			t.Errorf("at rest: %+v", g)
		}
	}
	lock.Unlock()
	both.Wait()
}
