package mpi_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestProgressNeedsNoCalls(t *testing.T) {
	for _, crossCopy := range []string{"on", "off"} {
		t.Run(crossCopy, func(t *testing.T) {
			ranktest.Run(t, 2, func(c *mpi.Comm) {
				const size = 16 << 20
				if c.Rank() == 0 {
					send := mpi.Isend(c, pattern(size, 1), 1, 0)
					awaitNews("received")
					must(send.Wait())
					ok(mpi.Ssend(c, pattern(size, 2), 1, 0))
					announce("sent")
					return
				}
				buf := make([]byte, size)
				must(mpi.Recv(c, buf, 0, 0))
				same(buf, pattern(size, 1))
				recv := mpi.Irecv(c, buf, 0, 0)
				announce("received")
				awaitNews("sent")
				must(recv.Wait())
				same(buf, pattern(size, 2))
			}, "TUTTI_CROSS_COPY="+crossCopy)
		})
	}
}

// In such a crowd, a rank's background goroutine rests during a wait, and must be back after it.
func TestProgressResumesAfterAWaitInACrowd(t *testing.T) {
	const pairs, rounds = 64, 8
	var waited, sent [rounds]sync.WaitGroup
	for round := range rounds {
		waited[round].Add(2 * pairs)
		sent[round].Add(pairs)
	}
	ranktest.Goroutines(t, 2*pairs, func(c *mpi.Comm) {
		receives, got := c.Rank()%2 == 0, []int{-1}
		for round := range rounds {
			var r mpi.Request
			if receives {
				r = mpi.Irecv(c, got, c.Rank()+1, 0)
				// This wait is long enough for ticks, but of too few polls to end in sleep.
				must(mpi.Recv(c, []int{0}, c.Rank()+1, 1))
			} else {
				busyFor(200 * time.Microsecond)
				ok(mpi.Send(c, []int{0}, c.Rank()-1, 1))
			}
			waited[round].Done()
			if waited[round].Wait(); !receives {
				ok(mpi.Ssend(c, []int{round}, c.Rank()-1, 0))
				sent[round].Done()
				continue
			}
			sent[round].Wait()
			must(r.Wait())
			same(got, []int{round})
		}
	})
}

func TestProgressWhileComputingOnOneProcessor(t *testing.T) {
	ranktest.Processes(t, 3, func(c *mpi.Comm) {
		equal(runtime.GOMAXPROCS(0), 1)
		sum := make([]int, 100_000)
		sum[7] = c.Rank()
		r := mpi.Iallreduce(c, sum, sum, mpi.Sum)
		var finished atomic.Bool
		go func() {
			if c.Rank() == 0 {
				must(r.Wait())
				announce("reduced")
			}
			awaitNews("reduced")
			finished.Store(true)
		}()
		for !finished.Load() { //nolint:staticcheck // the spin stands for computation
		}
		must(r.Wait())
		equal(sum[7], 3)
	}, "GOMAXPROCS=1", "TUTTI_CROSS_COPY=off")
}

func TestBlockedCallHoldsUpOnlyItsGoroutine(t *testing.T) {
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		const pairs = 50
		var all sync.WaitGroup
		for tag := range pairs {
			all.Go(func() {
				x := []int{0}
				for round := range 40 {
					if round%2 == c.Rank() {
						ok(mpi.Ssend(c, []int{round + tag}, 1-c.Rank(), tag))
					} else {
						must(mpi.Recv(c, x, 1-c.Rank(), tag))
						equal(x[0], round+tag)
					}
				}
			})
		}
		all.Wait()
	}, "GOMAXPROCS=1")
}

// Each hop comes at a random moment around the times at which the receiver
// stops spinning, and at which the background goroutine takes over. A lost
// wake-up hangs the ring, as nothing else would ever wake it.
func TestNoLostWakeUp(t *testing.T) {
	rounds := 600
	if ranktest.Large() {
		rounds = 3000
	}
	for _, n := range []int{2, 3} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			ranktest.Run(t, n, func(c *mpi.Comm) {
				r := rand.New(rand.NewPCG(1, uint64(c.Rank())))
				next, prev := (c.Rank()+1)%n, (c.Rank()+n-1)%n
				buf := make([]byte, 400_000)
				for round := range rounds {
					token := buf[:[]int{8, 8, 8, 8, 20_000, len(buf)}[round%6]]
					if round%n == c.Rank() {
						busyFor(time.Duration(r.IntN([]int{300, 300, 300, 2500}[r.IntN(4)])) * time.Microsecond)
						token[0] = byte(round)
						ok(mpi.Send(c, token, next, 0))
					} else if round%n == prev {
						recv := mpi.Irecv(c, token, prev, 0)
						switch r.IntN(3) {
						case 0:
							<-recv.Done()
						case 1:
							_, _, err := mpi.Waitany(mpi.Request{}, recv)
							ok(err)
						}
						must(recv.Wait())
						equal(token[0], byte(round))
					}
				}
			}, "TUTTI_CROSS_COPY=off")
		})
	}
}

func busyFor(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; { //nolint:staticcheck // sleeping is far too coarse
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		peer := 1 - c.Rank()
		for _, size := range []int{0, 8, 1000, 20_000, 1 << 20} {
			out, in := make([]byte, size), make([]byte, size)
			persistent := []*mpi.Persistent{must(mpi.RecvInit(c, in, peer, 2)), must(mpi.SendInit(c, out, peer, 2))}
			round := func() {
				ok(mpi.Waitall(mpi.Startall(persistent...)...))
				if c.Rank() == 0 {
					ok(mpi.Send(c, out, peer, 0))
				} else {
					must(mpi.Recv(c, in, peer, 0))
				}
				recv, send := mpi.Irecv(c, in, peer, 1), mpi.Isend(c, out, peer, 1)
				must(recv.Wait())
				ok(mpi.Waitall(send, recv))
			}
			for range 50 {
				round()
			}
			allocs := testing.AllocsPerRun(200, round)
			expect(allocs == 0, "%v allocations a round at %d bytes", allocs, size)
		}
	}, unchecked, unencrypted)
}

// The sender's pauses make the receiver catch up, outwait the quick path, and sleep.
func TestAOneWayStreamArrivesInOrderAtAnyPace(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		r := rand.New(rand.NewPCG(2, 0))
		pauses := []time.Duration{200 * time.Nanosecond, time.Microsecond, 5 * time.Microsecond, 500 * time.Microsecond}
		item := make([]int, 1)
		for i := range 10_000 {
			if c.Rank() == 1 {
				must(mpi.Recv(c, item, 0, 0))
				equal(item[0], i)
				continue
			}
			if r.IntN(20) == 0 {
				busyFor(pauses[r.IntN(len(pauses))])
			}
			item[0] = i
			ok(mpi.Send(c, item, 1, 0))
		}
	})
}
