package corpus_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/explore"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/mpi"
)

// A lengthCall has n elements in each block, and so many partners. It is right if all ranks pass n = 2.
type lengthCall func(c *mpi.Comm, n, partners, root int) error

func times(n, count int) []int { return slices.Repeat([]int{count}, n) }

var lengthCalls = map[string]lengthCall{
	"Bcast":     func(c *mpi.Comm, n, _, root int) error { return mpi.Bcast(c, ints(n), root) },
	"Reduce":    func(c *mpi.Comm, n, _, root int) error { return mpi.Reduce(c, ints(n), ints(n), mpi.Sum, root) },
	"Allreduce": func(c *mpi.Comm, n, _, _ int) error { return mpi.Allreduce(c, ints(n), ints(n), mpi.Sum) },
	"Gather":    func(c *mpi.Comm, n, p, root int) error { return mpi.Gather(c, ints(n), ints(n*p), root) },
	"Scatter":   func(c *mpi.Comm, n, p, root int) error { return mpi.Scatter(c, ints(n*p), ints(n), root) },
	"Allgather": func(c *mpi.Comm, n, p, _ int) error { return mpi.Allgather(c, ints(n), ints(n*p)) },
	"Alltoall":  func(c *mpi.Comm, n, p, _ int) error { return mpi.Alltoall(c, ints(n*p), ints(n*p)) },
	"Gatherv": func(c *mpi.Comm, n, p, root int) error {
		return mpi.Gatherv(c, ints(n), ints(n*p), times(p, n), nil, root)
	},
	"Scatterv": func(c *mpi.Comm, n, p, root int) error {
		return mpi.Scatterv(c, ints(n*p), times(p, n), nil, ints(n), root)
	},
	"Allgatherv": func(c *mpi.Comm, n, p, _ int) error { return mpi.Allgatherv(c, ints(n), ints(n*p), times(p, n), nil) },
	"Alltoallv": func(c *mpi.Comm, n, p, _ int) error { // only one pair disagrees
		expected := times(p, 0)
		expected[p/2] = 2 - n
		return mpi.Alltoallv(c, ints(1), times(p, 0), nil, ints(1), expected, nil)
	},
	"ReduceScatter": func(c *mpi.Comm, n, p, _ int) error { // the totals agree
		counts := times(p, 2)
		counts[0], counts[1] = n, 4-n
		return mpi.ReduceScatter(c, ints(2*p), ints(counts[c.Rank()]), counts, mpi.Sum)
	},
	"Iallreduce": func(c *mpi.Comm, n, _, _ int) error {
		_, err := mpi.Iallreduce(c, ints(n), ints(n), mpi.Sum).Wait()
		return err
	},
}

// A collective fails by itself if its ranks disagree on a length. The report must come first, in every order of arrival.
func TestReportPrecedesLengthError(t *testing.T) {
	for name, call := range lengthCalls {
		for _, inter := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s/inter=%v", name, inter), func(t *testing.T) {
				size, seeds := 4, uint64(8)
				if name == "Alltoallv" { // enough ranks for it to compare its counts along a tree
					size, seeds = 10, 60
				}
				if err := runWithLength(nil, call, size, inter, 2); err != nil {
					t.Fatalf("the corrected twin fails: %v", err)
				}
				for seed := range seeds {
					for _, stage := range []rank.Stage{nil, explore.New(seed, new(sync.Map))} {
						err := runWithLength(stage, call, size, inter, 1)
						if err == nil || !strings.HasPrefix(err.Error(), "check: ranks disagree on the size") {
							t.Fatalf("seed %d, directed: %v: got %v", seed, stage != nil, err)
						}
					}
				}
			})
		}
	}
}

// runWithLength has the last rank pass n, in a group of that size or in the second of two.
func runWithLength(stage rank.Stage, call lengthCall, size int, inter bool, n int) error {
	ranks := size
	if inter {
		ranks *= 2
	}
	return rank.LocalOn(stage, ranks, map[string]string{"tutti_check": "on"}, func(core *comm.Comm) error {
		w := (*mpi.Comm)(core)
		c, root := w, 0
		if inter {
			group := w.Rank() / size
			c = must(must(w.Split(group, 0)).IntercommCreate(0, w, (1-group)*size, 0))
			if w.Rank() == 0 {
				root = mpi.Root
			} else if group == 0 {
				root = mpi.ProcNull
			}
		}
		if w.Rank() == ranks-1 {
			return call(c, n, size, root)
		}
		return call(c, 2, size, root)
	})
}

// Ranks that share a process stop a moment after the report, which is no time to hand out wrong data.
func TestWrongCallDoesNotSucceed(t *testing.T) {
	var succeeded atomic.Int32
	for range 200 {
		err := mpi.Local(2, func(w *mpi.Comm) error {
			if w.Rank() == 0 {
				return mpi.Bcast(w, ints(1), 0)
			}
			err := mpi.Bcast(w, make([]float64, 1), 0)
			if err == nil {
				succeeded.Add(1)
			}
			return err
		}, mpi.WithInfo(mpi.Info{"tutti_check": "on"}))
		if err == nil || !strings.HasPrefix(err.Error(), "check: ranks disagree on the type") {
			t.Fatalf("got %v", err)
		}
	}
	if n := succeeded.Load(); n > 0 {
		t.Errorf("integers were received as floats %d times", n)
	}
}
