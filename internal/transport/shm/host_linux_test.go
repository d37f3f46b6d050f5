package shm

import (
	"errors"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
)

func init() {
	media["arena"] = func(t *testing.T, members []int) []*Endpoint {
		endpoints, _ := joinAll(t, members, false)
		return endpoints
	}
}

// joinAll has goroutines join as processes do, each with its own mapping of the arena.
func joinAll(t *testing.T, members []int, noCrossCopies bool) ([]*Endpoint, []*shmem.Arena) {
	door, err := shmem.OpenDoor()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = door.Close() }()
	endpoints, arenas, failures := make([]*Endpoint, len(members)), make([]*shmem.Arena, len(members)), make([]error, len(members))
	var group sync.WaitGroup
	for i, self := range members {
		group.Go(func() {
			endpoints[i], arenas[i], failures[i] = Join(HostConfig{
				Members: members, Self: self, Door: door, FirstDoor: door.Name(), NoCrossCopies: noCrossCopies, Fail: func(err error) { t.Error(err) },
			})
		})
	}
	group.Wait()
	if err := errors.Join(failures...); err != nil {
		t.Fatal(err)
	}
	return endpoints, arenas
}

func TestTheEndOfAPeerWakesAfterItsFrames(t *testing.T) {
	endpoints, _ := joinAll(t, oddNumbers(4), false)
	ranks := attach(t, endpoints)
	first := ranks[0]
	var group sync.WaitGroup
	for _, r := range ranks[1:] {
		group.Go(func() {
			for n := range 500 {
				r.send(first, n, n)
			}
			r.close()
		})
	}
	first.sleepUntil(func() bool { return len(first.lost) == 3 })
	group.Wait()
	for peer, frames := range first.lost {
		if frames != 500 {
			t.Errorf("the loss of %d came after %d frames", peer, frames)
		}
	}
}

// lateMedium leaves it to the test to tell of a death.
type lateMedium struct {
	medium
	died func(rank int)
}

func (m *lateMedium) listen(_ func(), died func(rank int)) { m.died = died }

// The goroutine that has seen a death may get a processor only after Close. If it touches the arena then, this crashes.
func TestADeathMayBeToldAfterClose(t *testing.T) {
	endpoints, _ := joinAll(t, oddNumbers(2), false)
	late, woken := &lateMedium{medium: endpoints[0].medium}, false
	endpoints[0].medium = late
	endpoints[0].Attach(nil, func() { woken = true })
	if err := errors.Join(endpoints[0].Close(), endpoints[1].Close()); err != nil {
		t.Fatal(err)
	}
	if late.died(1); !woken {
		t.Error("the death has woken nobody")
	}
}

func TestTheKernelCopiesWhereItCan(t *testing.T) {
	endpoints, _ := joinAll(t, oddNumbers(2), false)
	ranks := attach(t, endpoints)
	owner, peer := directLinks(ranks[0], ranks[1])
	mem := make([]byte, 1<<20)
	for range 2 * hugeAfter / len(mem) { // so also while it moves to huge pages
		if err := copyBothWays(t, owner, peer, mem); (err == nil) != CanCopyAcross() {
			t.Fatalf("got %v, though CanCopyAcross is %v", err, CanCopyAcross())
		}
	}
}

func TestWithoutTheKernelOnlyTheArenaIsReached(t *testing.T) {
	endpoints, arenas := joinAll(t, oddNumbers(2), true)
	ranks := attach(t, endpoints)
	owner, peer := directLinks(ranks[0], ranks[1])
	if region := owner.Expose(noise); region != (transport.Region{}) {
		t.Errorf("private memory is exposed as %+v", region)
	}
	if err := peer.Read(make([]byte, 1), transport.Region{Address: addressOf(noise)}, 0); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a read of private memory gives %v", err)
	}
	block, err := arenas[0].Alloc(100<<10, func([]byte) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(copyBothWays(t, owner, peer, block.Mem), block.Free()); err != nil {
		t.Error(err)
	}
}
