package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

const mib = 1 << 20

// heapAtStart is this rank's heap at a time when no rank has gone on.
func heapAtStart(c *mpi.Comm) int {
	ok(c.Barrier())
	heap := liveHeap()
	ok(c.Barrier())
	return heap
}

// keepsAtMost fails if f leaves more on the heap of this rank's process.
func keepsAtMost(c *mpi.Comm, limit int, f func()) {
	before := heapAtStart(c)
	f()
	ok(c.Barrier())
	runtime.GC() // so that cleanups have run, and pools are empty
	grown := liveHeap() - before
	expect(grown <= limit, "rank %d keeps %d bytes, want at most %d", c.Rank(), grown, limit)
}

// runsAhead has rank 0 repeat a step until it is held up or has done them all, while rank 1 makes
// no call. Rank 1 then holds at most so many bytes, and catches up.
func runsAhead(c *mpi.Comm, steps, limit int, step func()) {
	before := heapAtStart(c)
	var done atomic.Int64
	if c.Rank() == 0 {
		go func() {
			for seen := int64(-1); seen != done.Load(); time.Sleep(100 * time.Millisecond) {
				seen = done.Load()
			}
			announce("stopped")
		}()
	} else {
		awaitNews("stopped")
		held := liveHeap() - before
		expect(held <= limit, "%d bytes held, want at most %d", held, limit)
	}
	for range steps {
		step()
		done.Add(1)
	}
	awaitNews("stopped")
}

func TestARankCannotRunFarAheadInCollectives(t *testing.T) {
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		one, sum := []int{1}, []int{0}
		runsAhead(c, lessIfBrief(200_000, 100_000), 8*mib, func() {
			ok(mpi.Reduce(c, one, sum, mpi.Sum, 1))
			equal(sum[0], 2*c.Rank())
		})
	}, unchecked)
}

func TestEnvelopesCountAgainstTheBudget(t *testing.T) {
	for _, size := range []int{0, 8} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			ranktest.Processes(t, 2, func(c *mpi.Comm) {
				buf := make([]byte, size)
				runsAhead(c, lessIfBrief(100_000, 60_000), 4*mib, func() {
					if c.Rank() == 0 {
						ok(mpi.Send(c, buf, 1, 0))
					} else {
						equal(must(mpi.Recv(c, buf, 0, 0)).Count, size)
					}
				})
			}, "TUTTI_BUDGET=2MiB", unchecked)
		})
	}
}

func TestCommunicatorsThatAreNotMadeYetCountToo(t *testing.T) {
	const communicators, limit = 40_000, 4 * mib
	t.Run("send", func(t *testing.T) {
		ranktest.Processes(t, 2, func(world *mpi.Comm) {
			runsAhead(world, communicators, limit, func() {
				c := must(world.Dup())
				if c.Rank() == 0 {
					ok(mpi.Send(c, []int{}, 1, 0))
				}
				ok(c.Free())
			})
		}, "TUTTI_BUDGET=2MiB", unchecked)
	})
	// Revoke never waits, so rank 0 does them all first. Its part in a barrier comes behind them.
	t.Run("revoke", func(t *testing.T) {
		ranktest.Processes(t, 2, func(world *mpi.Comm) {
			parent := must(world.Dup()) // so that the barriers are in the same order on both ranks
			onEach := func(rank int, use func(*mpi.Comm)) {
				for i := 0; i < communicators && world.Rank() == rank; i++ {
					c := must(parent.Dup())
					use(c)
					ok(c.Free())
				}
			}
			keepsAtMost(world, limit, func() { onEach(0, func(c *mpi.Comm) { ok(c.Revoke()) }) })
			onEach(1, func(c *mpi.Comm) { equal(c.Revoked(), true) })
		}, "TUTTI_BUDGET=2MiB", unchecked)
	})
}

func TestUnreceivedMessagesGoWithTheirCommunicator(t *testing.T) {
	for _, order := range []string{"sender first", "receiver first", "in step"} {
		t.Run(order, func(t *testing.T) {
			ranktest.Processes(t, 2, func(world *mpi.Comm) {
				buf := make([]byte, 16<<10)
				keepsAtMost(world, 6*mib, func() {
					if order == "receiver first" && world.Rank() == 0 {
						awaitNews("freed")
					} else if order == "sender first" && world.Rank() == 1 {
						time.Sleep(50 * time.Millisecond)
					}
					for range lessIfBrief(16_500, 2000) {
						c := must(world.Dup())
						if c.Rank() == 0 {
							ok(mpi.Send(c, buf, 1, 0))
						}
						if order == "in step" {
							ok(c.Barrier())
						}
						ok(c.Free())
					}
					announce("freed")
				})
				// These would wait for each other if the budget were still used up.
				ok(mpi.Send(world, buf, 1-world.Rank(), 0))
				must(mpi.Recv(world, buf, 1-world.Rank(), 0))
			}, "TUTTI_BUDGET=2MiB", unchecked)
		})
	}
}

func TestAFreedCommunicatorServesWhatIsPending(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		c, peer := must(world.Dup()), 1-world.Rank()
		early, later, sum := []int{0}, []int{0}, []int{1}
		receive, again := mpi.Irecv(c, early, peer, 0), must(mpi.RecvInit(c, later, peer, 1))
		send := must(mpi.SendInit(c, []int{22}, peer, 1))
		requests := []mpi.Request{receive, mpi.Iallreduce(c, sum, sum, mpi.Sum), mpi.Isend(c, []int{11}, peer, 0)}
		ok(c.Free())
		ok(mpi.Waitall(append(requests, send.Start())...))
		ok(world.Barrier())
		must(again.Start().Wait())
		same([]int{early[0], later[0], sum[0]}, []int{11, 22, 2})
		ok(errors.Join(send.Free(), again.Free()))
	})
}

func TestSendsToARankThatHasFreedTheCommunicator(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		c := must(world.Dup())
		if c.Rank() == 1 {
			ok(c.Free())
		}
		ok(world.Barrier())
		if c.Rank() == 0 {
			unmatched := mpi.Issend(c, []int{1}, 1, 0)
			ok(mpi.Send(c, make([]byte, mib), 1, 0))
			expect(pending(unmatched), "a synchronous send has completed with no receive")
			ok(unmatched.Cancel())
			equal(must(unmatched.Wait()).Cancelled, true)
		}
		ok(world.Barrier())
	}, unchecked)
}

func TestDroppedRequestsAreReclaimed(t *testing.T) {
	ranktest.Processes(t, 2, func(c *mpi.Comm) {
		buf := []int{0}
		keepsAtMost(c, 24*mib, func() { // the engine's pools
			for i := range lessIfBrief(500_000, 100_000) {
				if c.Rank() == 0 {
					mpi.Isend(c, buf, 1, 0)
				} else {
					must(mpi.Recv(c, buf, 0, 0))
				}
				if i%1000 == 0 {
					ok(c.Barrier())
				}
			}
		})
	}, unchecked)
}

func TestCommunicatorsLeaveNothingBehind(t *testing.T) {
	for name, round := range map[string]func(world *mpi.Comm, i int){
		"revoked": func(world *mpi.Comm, i int) {
			c := must(world.Dup())
			if c.Rank() == i%2 {
				ok(c.Revoke())
			}
			ok(c.Free())
		},
		"dropped": func(world *mpi.Comm, _ int) { ok(mpi.Send(must(world.Dup()), []int{1}, 1-world.Rank(), 0)) },
		"tags": func(world *mpi.Comm, i int) {
			ok(must(must(world.Group()).CommCreate(fmt.Sprint("tag ", i))).Free())
		},
		"sessions": func(world *mpi.Comm, _ int) {
			s := must(mpi.Init())
			ok(mpi.Send(must(s.World().Dup()), []int{1}, 1-world.Rank(), 0))
			ok(s.Finalize())
		},
	} {
		t.Run(name, func(t *testing.T) {
			ranktest.Processes(t, 2, func(world *mpi.Comm) {
				rounds := func(first, n int) {
					for i := first; i < first+n; i++ {
						if round(world, i); i%500 == 0 {
							ok(world.Barrier())
						}
					}
				}
				// The record of freed contexts reaches its bound in the first rounds.
				rounds(0, 70_000)
				keepsAtMost(world, 3*mib/2, func() { rounds(70_000, ranktest.AtScale(130_000, 10_000)) })
			}, unchecked)
		})
	}
}

// Each of these would take minutes if one step looked at all the other requests, and so end as a hang.
func TestNothingIsQuadratic(t *testing.T) {
	n := ranktest.AtScale(200_000, 10_000)
	cancelled := func(requests []mpi.Request) {
		for _, r := range requests {
			status, _ := r.Wait()
			equal(status.Cancelled, true)
		}
	}
	for name, f := range map[string]func(c *mpi.Comm, requests []mpi.Request){
		"a context cancels sends": func(c *mpi.Comm, requests []mpi.Request) {
			ctx, cancel := context.WithCancel(context.Background())
			for i := range requests {
				requests[i] = mpi.Issend(c.WithContext(ctx), []int{}, 1-c.Rank(), 0)
			}
			ok(c.Barrier())
			cancel()
			cancelled(requests)
		},
		"receives are cancelled from the last": func(c *mpi.Comm, requests []mpi.Request) {
			for i := range requests {
				requests[i] = mpi.Irecv(c, []int{}, 1-c.Rank(), 0)
			}
			ok(c.Barrier())
			for i := range requests {
				ok(requests[n-1-i].Cancel())
			}
			cancelled(requests)
		},
		"communicators are revoked": func(c *mpi.Comm, requests []mpi.Request) {
			all := make([]*mpi.Comm, n)
			for i := range all {
				all[i] = must(c.Session().Self().Dup())
				requests[i] = mpi.Irecv(all[i], []int{}, 0, 0)
			}
			for i, one := range all {
				ok(one.Revoke())
				fails(errOf(requests[i].Wait()), mpi.ErrRevoked)
			}
		},
		"memory is freed": func(c *mpi.Comm, requests []mpi.Request) {
			blocks := make([][]int, n)
			for i := range requests {
				blocks[i] = must(mpi.Alloc[int](c, 1))
				requests[i] = mpi.Irecv(c, blocks[i], 1-c.Rank(), i)
			}
			for i, block := range blocks {
				fails(mpi.Free(block), mpi.ErrBuffer)
				ok(requests[i].Cancel())
				ok(mpi.Free(block))
			}
			cancelled(requests)
		},
		"buffers are flushed": func(c *mpi.Comm, requests []mpi.Request) {
			ok(c.AttachBuffer(mpi.BufferAutomatic))
			long := make([]byte, 100)
			for i := range requests {
				ok(mpi.Bsend(c, long, 1-c.Rank(), 0))
				requests[i] = c.IflushBuffer()
			}
			for range requests {
				must(mpi.Recv(c, long, 1-c.Rank(), 0))
			}
			ok(mpi.Waitall(requests...))
		},
	} {
		t.Run(name, func(t *testing.T) {
			ranktest.Processes(t, 2, func(c *mpi.Comm) { f(c, make([]mpi.Request, n)) }, "TUTTI_EAGER_LIMIT=64", unchecked)
		})
	}
}
