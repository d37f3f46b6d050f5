package shm

import (
	"bytes"
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// directLinks returns both ends of a pair, after a frame from a to b as the engine's offer would be.
func directLinks(a, b *rank) (ofA, ofB transport.Direct) {
	a.send(b, 0, 0)
	b.await(a, 1)
	return a.Link(b.self).(transport.Direct), b.Link(a.self).(transport.Direct)
}

// copyBothWays reads and writes the middle of mem through a peer's link.
func copyBothWays(t *testing.T, owner, peer transport.Direct, mem []byte) error {
	defer runtime.KeepAlive(mem)
	copy(mem, noise)
	region, got := owner.Expose(mem), make([]byte, len(mem)-20)
	if err := errors.Join(peer.Read(got, region, 10), peer.Write(make([]byte, len(got)), region, 10)); err != nil {
		return err
	}
	want := bytes.Clone(noise[:len(mem)])
	clear(want[10:][:len(got)])
	if !bytes.Equal(got, noise[10:][:len(got)]) || !bytes.Equal(mem, want) {
		t.Error("a copy has the wrong bytes")
	}
	return nil
}

func TestGoroutinesCopyDirectly(t *testing.T) {
	ranks := attach(t, InProcess(oddNumbers(2)))
	owner, peer := directLinks(ranks[0], ranks[1])
	if err := copyBothWays(t, owner, peer, make([]byte, owner.EagerLimit())); err != nil {
		t.Error(err)
	}
}

func TestEachTicketGoesToOneSide(t *testing.T) {
	onMedia(t, 2, func(t *testing.T, ranks []*rank) {
		sender, receiver := directLinks(ranks[0], ranks[1])
		for first := uint64(1); first < 2000; first += tickets {
			var offered [tickets]int
			for i := range offered {
				offered[i] = receiver.Offer(first + uint64(i))
			}
			if receiver.Offer(1<<40) != 0 || sender.Accept(offered[0], first+tickets) {
				t.Fatal("a ticket that is in use serves another copy")
			}
			var accepted, retracted [tickets]bool
			var group sync.WaitGroup
			group.Go(func() {
				for i, ticket := range offered {
					accepted[i] = sender.Accept(ticket, first+uint64(i))
				}
			})
			for i := tickets - 1; i >= 0; i-- {
				retracted[i] = receiver.Retract(offered[i], first+uint64(i))
				runtime.Gosched()
			}
			group.Wait()
			for i := range offered {
				if accepted[i] == retracted[i] {
					t.Fatalf("accepted %v, and retracted %v", accepted, retracted)
				}
			}
		}
	})
}
