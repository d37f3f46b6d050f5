package mpi_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// sweepCollective runs one kind in every form, layout and choice of ranks that work in place.
func sweepCollective(c *mpi.Comm, kind coll.Kind, counts ...int) {
	r := rand.New(rand.NewPCG(1, uint64(kind)))
	for _, count := range counts {
		for _, inPlace := range []uint64{0, ^uint64(0), 0x5555} {
			for _, strides := range [][2]int{{1, 1}, {2, 1}, {1, 3}, {3, 2}} {
				for form := range callForms {
					p := randomCollective(r, c.Size())
					p.kind, p.form, p.count, p.inPlace, p.strides = kind, form, count, inPlace, strides
					newCollectiveTrial(c, p).run()
				}
			}
		}
	}
}

func randomCollective(r *rand.Rand, ranks int) collectivePlan {
	return collectivePlan{
		kind: coll.Kind(r.IntN(int(collectiveKinds))), form: callForm(r.IntN(int(callForms))),
		root: r.IntN(ranks), count: r.IntN(1 << r.IntN(14)), strides: [2]int{1 + r.IntN(2), 1 + r.IntN(2)},
		inPlace: r.Uint64() * r.Uint64N(2), ordered: r.IntN(2) == 0, scrambled: r.IntN(2) == 0, seed: r.IntN(1 << 20),
	}
}

// fewerIfBrief keeps only the first of its numbers under the race detector.
func fewerIfBrief(numbers ...int) []int { return lessIfBrief(numbers, numbers[:1]) }

func TestEveryCollectiveInEveryForm(t *testing.T) {
	sweep := func(counts ...int) func(*mpi.Comm) {
		return func(c *mpi.Comm) {
			for kind := range collectiveKinds {
				sweepCollective(c, kind, counts...)
			}
		}
	}
	for _, ranks := range fewerIfBrief(5, 1, 2, 4, 9) {
		t.Run(fmt.Sprint(ranks), func(t *testing.T) { ranktest.Goroutines(t, ranks, sweep(fewerIfBrief(7, 0, 1, 300)...)) })
	}
	t.Run("rendezvous", func(t *testing.T) {
		ranktest.Run(t, 3, sweep(lessIfBrief([]int{2, 4500}, []int{40})...), lessIfBrief(nil, []string{"TUTTI_EAGER_LIMIT=100"})...)
	})
}

func TestEveryAlgorithmCanBeForced(t *testing.T) {
	for _, choice := range coll.Algorithms() {
		for kind := range collectiveKinds {
			if strings.EqualFold(kind.String(), choice.Collective) {
				t.Run(choice.String(), func(t *testing.T) {
					ranktest.Goroutines(t, 6, func(c *mpi.Comm) { sweepCollective(c, kind, fewerIfBrief(50, 1)...) }, "TUTTI_ALGORITHM="+choice.String())
				})
			}
		}
	}
}

// A ring hands the op one rank's share at a time; recursive doubling, the default here, the whole vector.
func TestForcingAnAlgorithmTakesEffect(t *testing.T) {
	for setting, want := range map[string]int{"": 12, "allreduce=ring": 4} {
		t.Run("setting="+setting, func(t *testing.T) {
			ranktest.Run(t, 3, func(c *mpi.Comm) {
				longest, buf := 0, make([]int, 12)
				ok(mpi.Allreduce(c, buf, buf, mpi.NewOp(func(in, _ []int) { longest = max(longest, len(in)) }, true)))
				equal(must(mpi.AllreduceOne(c, longest, mpi.Max)), want)
			}, "TUTTI_ALGORITHM="+setting, "TUTTI_TRANSPORT=shm") // on one host, the ring has all three ranks
		})
	}
}

func TestBarrierWaitsForTheLastRank(t *testing.T) {
	ranktest.Run(t, 5, func(c *mpi.Comm) {
		for form := range callForms {
			trial := newCollectiveTrial(c, collectivePlan{kind: coll.Barrier, form: form, strides: [2]int{1, 1}})
			if form == persistentForm {
				trial.call()
			}
			if c.Rank() == int(form)+1 {
				time.Sleep(10 * time.Millisecond)
				announce(fmt.Sprint(form))
			}
			trial.start()
			trial.finish()
			must(os.Stat(filepath.Join(ranktest.Dir(), fmt.Sprint(form))))
		}
	})
}

func TestRandomMixOfPendingCollectives(t *testing.T) {
	for _, ranks := range fewerIfBrief(5, 2, 8) {
		t.Run(fmt.Sprint(ranks), func(t *testing.T) {
			ranktest.Run(t, ranks, func(c *mpi.Comm) {
				shared, own := rand.New(rand.NewPCG(2, uint64(ranks))), rand.New(rand.NewPCG(3, uint64(c.Rank())))
				trials := make([]*collectiveTrial, 400)
				for i := range trials {
					p := randomCollective(shared, ranks)
					if i%8 > 0 {
						p.count = lessIfBrief(p.count, p.count%64)
					}
					if p.form == blockingForm && shared.IntN(8) > 0 {
						p.form = nonblockingForm
					}
					if trials[i] = newCollectiveTrial(c, p); p.form == persistentForm {
						trials[i].call()
					}
				}
				for range 2 {
					startMixed(own, trials)
					for _, i := range own.Perm(len(trials)) {
						trials[i].finish()
					}
				}
			})
		})
	}
}

// startMixed starts the persistent trials at places of this rank's own choosing, and the rest in order.
func startMixed(own *rand.Rand, trials []*collectiveTrial) {
	inOrder := slices.DeleteFunc(slices.Clone(trials), func(t *collectiveTrial) bool { return t.form == persistentForm })
	for _, i := range own.Perm(len(trials)) {
		next := trials[i]
		if next.form != persistentForm {
			next, inOrder = inOrder[0], inOrder[1:]
		}
		next.start()
	}
}

func TestMismatchedKindsDeliverNothing(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		me := c.Rank()
		var trials []*collectiveTrial
		for first := range collectiveKinds {
			for second := range collectiveKinds {
				for i := 0; i < 4 && first != second; i++ {
					trial := newCollectiveTrial(c, collectivePlan{
						kind: []coll.Kind{first, second}[me], form: nonblockingForm + callForm(i/2),
						root: i % 2, count: 3, strides: [2]int{1, 1},
					})
					if trial.form == persistentForm {
						trial.call()
					}
					trial.start()
					trials = append(trials, trial)
				}
			}
		}
		// Messages do not overtake, so all that the peer has sent is here after this.
		must(mpi.Sendrecv(c, []byte{}, 1-me, 0, []byte{}, 1-me, 0))
		announce(fmt.Sprint(me))
		awaitNews(fmt.Sprint(1 - me))
		ok(c.Revoke())
		for _, trial := range trials {
			if _, err := trial.request.Wait(); err != nil {
				fails(err, mpi.ErrRevoked)
			}
			own := trial.want[:trial.send.start+trial.send.length] // a zero, and what this rank sends
			for _, v := range trial.memory {
				expect(slices.Contains(own, v), "%v got %#x from another kind of collective", trial.kind, v)
			}
		}
	}, unchecked)
}

func TestCollectivesMatchByStartOrder(t *testing.T) {
	ranktest.Run(t, 4, func(c *mpi.Comm) {
		first, second := []int{1}, []int{100}
		request := mpi.Iallreduce(c, first, first, mpi.Sum)
		ok(mpi.Allreduce(c, second, second, mpi.Sum))
		must(request.Wait())
		same([]int{first[0], second[0]}, []int{4, 400})

		values, requests := make([]int, 100), make([]mpi.Request, 100)
		for i := range values {
			if c.Rank() == i/10%4 {
				values[i] = i + 1
			}
			requests[i] = mpi.Ibcast(c, values[i:i+1], i/10%4)
		}
		for i, request := range slices.Backward(requests) {
			must(request.Wait())
			equal(values[i], i+1)
		}
	})
}

func TestCountsAreZeroedBeforeALatePeerStarts(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		trial := newCollectiveTrial(c, collectivePlan{kind: coll.Alltoallv, form: nonblockingForm, count: 9000, strides: [2]int{1, 1}, scrambled: true})
		if c.Rank() == 2 {
			awaitNews("0")
			awaitNews("1")
		}
		trial.start()
		announce(fmt.Sprint(c.Rank()))
		trial.finish()
	})
}

func TestFloatSumsRepeatWhateverTheTiming(t *testing.T) {
	for ranks := 3; ranks <= 7; ranks++ {
		t.Run(fmt.Sprint(ranks), func(t *testing.T) {
			ranktest.Run(t, ranks, func(c *mpi.Comm) {
				delays := rand.New(rand.NewPCG(4, uint64(c.Rank())))
				for _, n := range []int{3, 3000} {
					terms := make([]float64, n)
					for i := range terms {
						terms[i] = []float64{1e16, 1, -1e16}[(c.Rank()+i)%3]
					}
					var first []float64
					for round := range 8 {
						time.Sleep(time.Duration(delays.IntN(500)) * time.Microsecond)
						sum := make([]float64, n)
						ok(mpi.Allreduce(c, terms, sum, mpi.Sum))
						if round == 0 {
							first = slices.Clone(sum)
							ok(mpi.Bcast(c, first, 0))
						}
						same(sum, first)
					}
				}
			})
		})
	}
}

func TestPanickingOpLeavesNobodyWaiting(t *testing.T) {
	for form := range callForms {
		t.Run(fmt.Sprint(form), func(t *testing.T) {
			ranktest.Run(t, 4, func(c *mpi.Comm) {
				op := mpi.NewOp(func(_, _ []uint64) { expect(c.Rank() != 1, "no such operand") }, true)
				err := collectiveOutcome(c, coll.Allreduce, form, []uint64{1}, []uint64{0}, op)
				if c.Rank() == 1 {
					fails(err, mpi.ErrOp, "no such operand")
					return
				}
				expect(err == nil || errors.Is(err, mpi.ErrRevoked), "got the error %v", err)
				fails(c.Barrier(), mpi.ErrRevoked)
			}, "TUTTI_TRANSPORT=shm", "TUTTI_ALGORITHM=allreduce=recursive_doubling") // otherwise rank 1 may not run the op
		})
	}
}
