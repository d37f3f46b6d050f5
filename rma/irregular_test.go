package rma_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// irregularLayout picks distinct elements within room of its origin, on both sides and in any order.
func irregularLayout(r *rand.Rand, room int) layout {
	elem := mpi.TypeOf[int32]()
	block := 1 + r.IntN(1<<r.IntN(4))
	if r.IntN(6) == 0 {
		block = 1 + r.IntN(room/3)
	}
	step := block + r.IntN(2)*r.IntN(1<<r.IntN(10))
	displs := make([]int, 1+r.IntN(min(room/step, 1<<r.IntN(15))))
	sign := 1 - 2*r.IntN(2)
	for i := range displs {
		displs[i] = sign * i * step
	}
	var l layout
	if r.IntN(2) == 0 {
		l.t = Must(elem.Vector(len(displs), block, sign*step))
	} else {
		r.Shuffle(len(displs), func(i, j int) { displs[i], displs[j] = displs[j], displs[i] })
		l.t = Must(elem.IndexedBlock(block, displs))
	}
	for _, disp := range displs {
		for i := range block {
			l.indexes = append(l.indexes, disp+i)
		}
	}
	return l
}

// Each goroutine has a zone of every part to itself. The ranks pause at random, so that both sides of a ring apply records.
func TestIrregularLayoutsFromManyGoroutines(t *testing.T) {
	const ranks, workers, room, zone = 3, 2, 20_000, 3 * 20_000
	work := func(c *mpi.Comm, w part[int32], worker int) {
		place := c.Rank()*workers + worker
		r := rand.New(rand.NewPCG(uint64(place), uint64(w.Flavor())))
		var model [ranks][zone]int32
		for range 60 {
			target := r.IntN(ranks)
			start := w.base[target] + place*zone
			var got, want [][]int32
			there := irregularLayout(r, room)
			for range 1 + r.IntN(4) { // accumulates need no flush between them
				if r.IntN(2) == 0 {
					there = irregularLayout(r, room)
				}
				disp, op := room+r.IntN(room/2), []mpi.Op{mpi.Sum, rma.Replace, rma.NoOp}[r.IntN(3)]
				buf, old := make([]int32, len(there.indexes)), make([]int32, len(there.indexes))
				for i, at := range there.indexes {
					element := &model[target][disp+at]
					buf[i], old[i] = r.Int32(), *element
					switch op {
					case mpi.Sum:
						*element += buf[i]
					case rma.Replace:
						*element = buf[i]
					}
				}
				result, as := slices.Clone(old), rma.TargetAs(there.t, 1)
				got, want = append(got, result), append(want, old)
				switch how := r.IntN(3); {
				case how == 0 && op != mpi.Sum:
					OK(w.Flush(target))
					if op == rma.Replace {
						OK(w.Put(buf, target, start+disp, as))
					} else {
						clear(result)
						OK(w.Get(result, target, start+disp, as))
					}
					OK(w.Flush(target))
				case how == 1:
					OK(w.Accumulate(buf, target, start+disp, op, as))
				default:
					clear(result)
					OK(w.GetAccumulate(buf, result, target, start+disp, op, as))
				}
			}
			if r.IntN(8) == 0 {
				time.Sleep(time.Duration(r.IntN(500)) * time.Microsecond)
			}
			OK(w.Flush(target))
			for i := range got {
				Same(got[i], want[i])
			}
		}
		for target := range ranks {
			all := make([]int32, zone)
			OK(w.Get(all, target, w.base[target]+place*zone))
			OK(w.Flush(target))
			Same(all, model[target][:])
		}
	}
	Run(t, ranks, inEachFlavor(ranks*workers*zone, func(c *mpi.Comm, w part[int32]) {
		OK(w.LockAll())
		var group sync.WaitGroup
		for worker := range workers {
			group.Go(func() { work(c, w, worker) })
		}
		group.Wait()
		OK(w.UnlockAll())
	}))
}
