package rma_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

func TestManyRegions(t *testing.T) {
	const n, sampled = 200_000, 97
	Goroutines(t, 2, func(c *mpi.Comm) {
		w := Must(rma.CreateDynamic[int](c))
		mem, disps := make([]int, n), make([]int, n)
		if c.Rank() == 0 {
			for _, i := range rand.Perm(n) {
				disps[i] = Must(w.Attach(mem[i : i+1]))
			}
		}
		OK(mpi.Bcast(c, disps, 0))
		OK(w.Fence())
		for i := 0; c.Rank() == 1 && i < n; i += sampled {
			OK(w.Put([]int{i}, 0, disps[i]))
		}
		OK(w.Fence())
		if c.Rank() == 0 {
			for _, i := range rand.Perm(n) {
				Equal(mem[i] != 0, i > 0 && i%sampled == 0)
				OK(w.Detach(mem[i : i+1]))
			}
			Equal(mem[3*sampled], 3*sampled)
			Fails(w.Detach(mem[:1]), rma.ErrAttach)
		}
		OK(w.Free())
	})
}

// BenchmarkAttach gives the time of one Attach and its Detach, among n.
func BenchmarkAttach(b *testing.B) {
	for _, n := range []int{2000, 20_000, 200_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			OK(mpi.Local(1, func(c *mpi.Comm) error {
				w, mem := Must(rma.CreateDynamic[int](c)), make([]int, n)
				for b.Loop() {
					for i := range mem {
						Must(w.Attach(mem[i : i+1]))
					}
					for i := range mem {
						OK(w.Detach(mem[i : i+1]))
					}
				}
				return w.Free()
			}))
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/region")
		})
	}
}
