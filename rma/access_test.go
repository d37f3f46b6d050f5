package rma_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/rma"
)

// layout is some elements of a slice, as a datatype and as their indexes.
type layout struct {
	t       *mpi.Datatype
	indexes []int
}

func randomLayout(r *rand.Rand, count, room int) layout {
	stride, block := 1, count
	if r.IntN(3) > 0 {
		for block = 1 + r.IntN(4); count%block != 0; block-- {
		}
		stride = min(block+r.IntN(3), room/(count/block))
	}
	l := layout{t: Must(mpi.TypeOf[int32]().Vector(count/block, block, stride))}
	for i := range count {
		l.indexes = append(l.indexes, i/block*stride+i%block)
	}
	return l
}

// All ranks draw the same accesses and apply them to a model of every part. In a round each origin has a target to itself.
func TestRandomAccessesMatchAModel(t *testing.T) {
	const ranks, n = 3, 60_000
	ops := []mpi.Op{mpi.Sum, mpi.Max, mpi.Bxor, rma.Replace, rma.NoOp}
	combine := []func(in, old int32) int32{
		func(in, old int32) int32 { return in + old }, func(in, old int32) int32 { return max(in, old) },
		func(in, old int32) int32 { return in ^ old }, func(in, _ int32) int32 { return in }, func(_, old int32) int32 { return old },
	}
	const replace = 3 // and then NoOp, which Put and Get amount to
	onWindows(t, ranks, n, func(c *mpi.Comm, w part[int32]) {
		r := rand.New(rand.NewPCG(7, uint64(w.Flavor())))
		var model [ranks][n]int32
		OK(w.Fence())
		for round := range 60 {
			var got, want []int32
			var request mpi.Request
			for origin := range ranks {
				target, count := (origin+round)%ranks, []int{1, 2, 12, 900, 4096, 18_000}[r.IntN(6)]
				here, there, verb, op := randomLayout(r, count, n), randomLayout(r, count, n), r.IntN(4), r.IntN(len(ops))
				disp, asRequest, first := r.IntN(n-there.indexes[count-1]), r.IntN(2) == 0, r.Int32()
				if verb < 2 {
					op = replace + verb
				}
				buf := make([]int32, here.indexes[count-1]+1)
				result, expected := slices.Clone(buf), slices.Clone(buf)
				for i, at := range here.indexes {
					element := &model[target][disp+there.indexes[i]]
					if buf[at] = first * int32(i+1); verb%2 == 1 {
						expected[at] = *element
					}
					*element = combine[op](buf[at], *element)
				}
				if origin != c.Rank() {
					continue
				}
				got, want, disp = result, expected, w.base[target]+disp
				opts := []mpi.Option{mpi.As(here.t, 1), rma.TargetAs(there.t, 1)}
				switch {
				case verb == 0 && asRequest:
					request = w.Rput(buf, target, disp, opts...)
				case verb == 0:
					OK(w.Put(buf, target, disp, opts...))
				case verb == 1 && asRequest:
					request = w.Rget(result, target, disp, opts...)
				case verb == 1:
					OK(w.Get(result, target, disp, opts...))
				case verb == 2 && asRequest:
					request = w.Raccumulate(buf, target, disp, ops[op], opts...)
				case verb == 2:
					OK(w.Accumulate(buf, target, disp, ops[op], opts...))
				case asRequest:
					request = w.RgetAccumulate(buf, result, target, disp, ops[op], opts...)
				default:
					OK(w.GetAccumulate(buf, result, target, disp, ops[op], opts...))
				}
			}
			if request != (mpi.Request{}) {
				Must(request.Wait())
				Same(got, want)
			}
			OK(w.Fence())
			Same(got, want)
			Same(w.mem, model[c.Rank()][:])
			OK(w.Fence())
		}
	})
}

func TestPaddedPairsAccumulateByLocation(t *testing.T) {
	type pair struct {
		Value int16
		Index int64
	}
	const n = 9000 // more than one piece
	onWindows(t, 3, n, func(c *mpi.Comm, w part[pair]) {
		mine := make([]pair, n)
		for i := range mine {
			mine[i] = pair{int16(1 + (i+c.Rank())%3), int64(c.Rank())}
		}
		OK(w.Fence())
		OK(w.Accumulate(mine, 0, w.base[0], mpi.MaxLoc))
		OK(w.Fence())
		got := make([]pair, n)
		OK(w.Get(got, 0, w.base[0]))
		OK(w.Fence())
		for i, p := range got {
			Equal(p, pair{3, int64(2 - i%3)})
		}
	})
}

// More than the bound on requests in flight, and in order.
func TestManyAccumulatesKeepTheirOrder(t *testing.T) {
	onWindows(t, 2, 2, func(c *mpi.Comm, w part[int64]) {
		values, peer := make([]int64, 20_000), 1-c.Rank()
		OK(w.LockAll())
		for i := range values {
			values[i] = int64(i)
			OK(w.Accumulate(values[i:i+1], peer, w.base[peer], rma.Replace))
		}
		Equal(Must(w.FetchAndOp(0, peer, w.base[peer], rma.NoOp)), 19_999)
		OK(w.UnlockAll())
	})
}

func TestEmptyAccessesAndProcNull(t *testing.T) {
	onWindows(t, 2, 0, func(c *mpi.Comm, w part[float64]) {
		OK(w.Lock(rma.LockShared, mpi.ProcNull))
		OK(w.Unlock(mpi.ProcNull))
		OK(w.LockAll())
		OK(w.Put(nil, 0, w.base[0]))
		OK(w.Accumulate(nil, 1, w.base[1], mpi.Sum))
		Must(w.Rget(nil, 1, w.base[1]).Wait())
		untouched := []float64{4}
		OK(w.Get(untouched, mpi.ProcNull, 99))
		OK(w.Flush(mpi.ProcNull))
		OK(w.UnlockAll())
		Equal(untouched[0], 4)
	})
}

func TestSharedWindowIsOneArray(t *testing.T) {
	Run(t, 3, func(c *mpi.Comm) {
		w := Must(rma.AllocateShared[int32](c, c.Rank()))
		for i := range w.Local() {
			w.Local()[i] = int32(10*c.Rank() + i)
		}
		OK(w.Fence())
		Same(Must(w.SharedQuery(0)), nil)
		Same(Must(w.SharedQuery(mpi.ProcNull)), []int32{10})
		Same(Must(w.SharedQuery(2)), []int32{20, 21})
		OK(w.Free())
	}, "TUTTI_TRANSPORT=shm")
}

func TestLabels(t *testing.T) {
	Goroutines(t, 2, func(c *mpi.Comm) {
		w := Must(rma.Allocate[byte](c, 1, mpi.WithInfo(mpi.Info{"no_locks": "true"})))
		OK(w.SetName("board"))
		OK(w.SetInfo(mpi.Info{"same_size": "true"}))
		Equal(Must(w.Name()), "board")
		Equal(Must(w.Info())["no_locks"], "true")
		Equal(Must(w.Info())["same_size"], "true")
		Equal(Must(w.Group()).Compare(Must(c.Group())), mpi.Ident)
		OK(w.Free())
	})
}
