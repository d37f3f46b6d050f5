package mpi_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// bridged joins the first ranks of w to the rest, through the last rank of each side.
func bridged(w *mpi.Comm, first int) (inter *mpi.Comm, low bool) {
	color, remoteLeader := 1, first-1
	if low = w.Rank() < first; low {
		color, remoteLeader = 0, w.Size()-1
	}
	side := must(w.Split(color, 0))
	return must(side.IntercommCreate(side.Size()-1, w, remoteLeader, 4)), low
}

func tabulated(n int, f func(i int) int) []int {
	values := make([]int, n)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func TestIntercommConstructors(t *testing.T) {
	ranktest.Run(t, 5, func(w *mpi.Comm) {
		me := w.Rank()
		c, low := bridged(w, 2)
		remote := worldRanks(c)
		same(remote, map[bool][]int{true: {2, 3, 4}, false: {0, 1}}[low])
		equal(must(c.RemoteGroup()).Compare(must(must(w.Group()).Incl(remote...))), mpi.Ident)
		equal(must(c.RemoteGroup()).Rank(), mpi.Undefined)

		again, _ := bridged(w, 2)
		comms := []*mpi.Comm{c, must(c.Dup()), again}
		var sends []mpi.Request
		for i, c := range comms {
			for dest := range remote {
				sends = append(sends, mpi.Issend(c, []int{i, me}, dest, 0))
			}
		}
		for i, c := range slices.Backward(comms) {
			for range remote {
				got := make([]int, 2)
				status := must(mpi.Recv(c, got, mpi.AnySource, 0))
				same(got, []int{i, remote[status.Source]})
			}
		}
		ok(mpi.Waitall(sends...))
		equal(must(c.Compare(again)), mpi.Congruent)
		equal(must(c.Compare(must(c.Split(0, -me)))), mpi.Similar)
		equal(must(c.Compare(must(w.Create(must(c.Group()))))), mpi.Unequal)

		if part := must(c.Split([]int{0, 1, 0, 2, 0}[me], -me)); me%2 == 1 {
			equal(part, nil)
		} else {
			same(worldRanks(part), map[bool][]int{true: {4, 2}, false: {0}}[low])
		}
		some := must(must(c.Group()).Incl(map[bool][]int{true: {1}, false: {2, 0}}[low]...))
		if part := must(c.Create(some)); me == 0 || me == 3 {
			equal(part, nil)
		} else {
			same(worldRanks(part), map[bool][]int{true: {4, 2}, false: {1}}[low])
		}
		equal(must(c.Create(map[bool]mpi.Group{true: some}[low])), nil)

		same(worldRanks(must(c.Merge(low))), []int{2, 3, 4, 0, 1})
		for _, high := range []bool{!low, true, false} {
			merged := must(c.Merge(high))
			same(worldRanks(merged), []int{0, 1, 2, 3, 4})
			equal(merged.Rank(), me)
		}

		fails(errOf(c.Merge(me == 3)), mpi.ErrArg, "disagree")
		fails(mpi.Send(c, []int{}, len(remote), 0), mpi.ErrRank)
		for _, err := range []error{errOf(w.Merge(true)), errOf(w.RemoteGroup()), errOf(c.CreateGroup(some, 0)), errOf(c.IntercommCreate(0, w, 0, 0))} {
			fails(err, mpi.ErrComm, "intercommunicator")
		}
		fails(errOf(w.IntercommCreate(5, w, 0, 0)), mpi.ErrRank, "local leader 5")
		fails(errOf(w.IntercommCreate(0, w, 1, 0)), mpi.ErrRank, "leader")
		fails(errOf(w.IntercommCreate(0, w, 9, 0)), mpi.ErrRank, "leader")
		fails(errOf(w.IntercommCreate(0, nil, 1, 0)), mpi.ErrComm)
	})
}

func TestIntercommCollectives(t *testing.T) {
	for _, sizes := range [][2]int{{1, 1}, {1, 3}, {2, 3}, {4, 2}} {
		t.Run(fmt.Sprint(sizes[0], "and", sizes[1]), func(t *testing.T) {
			ranktest.Run(t, sizes[0]+sizes[1], func(w *mpi.Comm) {
				c, low := bridged(w, sizes[0])
				ok(c.Barrier())
				for _, n := range []int{0, 1, 5000} {
					for root := range w.Size() {
						rootedAcross(c, root, sizes[0], low == (root < sizes[0]), n)
					}
					rootlessAcross(c, n)
				}
				fails(mpi.Scan(c, []int{1}, []int{0}, mpi.Sum), mpi.ErrComm)
				fails(mpi.Exscan(c, []int{1}, []int{0}, mpi.Sum), mpi.ErrComm)
			})
		})
	}
}

// rootedAcross passes nil wherever a buffer is not significant.
func rootedAcross(c *mpi.Comm, worldRoot, first int, rootSide bool, n int) {
	root, far := worldRoot, c.RemoteSize()
	if root >= first {
		root -= first
	}
	var one, whole, own, total []int
	var counts []int
	switch {
	case !rootSide:
		one, own = make([]int, n), make([]int, n)
	case root == c.Rank():
		root, counts = mpi.Root, slices.Repeat([]int{n}, far)
		one, whole, total = tabulated(n, func(i int) int { return i }), tabulated(n*far, func(i int) int { return i }), make([]int, n)
	default:
		root = mpi.ProcNull
	}
	ok(mpi.Bcast(c, one, root))
	same(one, tabulated(len(one), func(i int) int { return i }))
	for _, varying := range []bool{false, true} {
		back := make([]int, len(whole))
		if clear(own); varying {
			ok(mpi.Scatterv(c, whole, counts, nil, own, root))
			ok(mpi.Gatherv(c, own, back, counts, nil, root))
		} else {
			ok(mpi.Scatter(c, whole, own, root))
			ok(mpi.Gather(c, own, back, root))
		}
		same(own, tabulated(len(own), func(i int) int { return c.Rank()*n + i }))
		same(back, whole)
	}
	ok(mpi.Reduce(c, own, total, mpi.Sum, root))
	same(total, tabulated(len(total), func(i int) int { return far*i + n*far*(far-1)/2 }))
}

func rootlessAcross(c *mpi.Comm, n int) {
	me, near, far, remote := c.Session().World().Rank(), c.Size(), c.RemoteSize(), worldRanks(c)
	data := func(count int) []int { return tabulated(count, func(i int) int { return i*10 + me }) }
	remoteSum := 0
	for _, rank := range remote {
		remoteSum += rank
	}
	check := func(count int, want func(i int) int, call func(recv []int) error) {
		recv := make([]int, count)
		ok(call(recv))
		same(recv, tabulated(count, want))
	}
	counts, types := slices.Repeat([]int{n}, far), slices.Repeat([]*mpi.Datatype{mpi.TypeOf[int]()}, far)

	gathered := func(i int) int { return i%n*10 + remote[i/n] }
	check(n*far, gathered, func(recv []int) error { return mpi.Allgather(c, data(n), recv) })
	check(n*far, gathered, func(recv []int) error { return mpi.Allgatherv(c, data(n), recv, counts, nil) })
	// Blocks may differ in length between the two directions.
	check(n*far*far, func(i int) int { return i%(n*far)*10 + remote[i/(n*far)] }, func(recv []int) error { return mpi.Allgather(c, data(n*near), recv) })

	swapped := func(i int) int { return (c.Rank()*n+i%n)*10 + remote[i/n] }
	check(n*far, swapped, func(recv []int) error { return mpi.Alltoall(c, data(n*far), recv) })
	check(n*far, swapped, func(recv []int) error { return mpi.Alltoallv(c, data(n*far), counts, nil, recv, counts, nil) })
	check(n*far, swapped, func(recv []int) error {
		return mpi.Alltoallw(c, data(n*far), counts, nil, types, recv, counts, nil, types)
	})

	summed := func(i int) int { return i*10*far + remoteSum }
	check(n, summed, func(recv []int) error { return mpi.Allreduce(c, data(n), recv, mpi.Sum) })
	check(n, summed, func(recv []int) error { return errOf(mpi.Iallreduce(c, data(n), recv, mpi.Sum).Wait()) })
	check(n, summed, func(recv []int) error {
		return errOf(must(mpi.AllreduceInit(c, data(n), recv, mpi.Sum)).Start().Wait())
	})
	share := func(i int) int { return summed(c.Rank()*n*far + i) }
	check(n*far, share, func(recv []int) error { return mpi.ReduceScatterBlock(c, data(n*near*far), recv, mpi.Sum) })
	check(n*far, share, func(recv []int) error {
		return mpi.ReduceScatter(c, data(n*near*far), recv, slices.Repeat([]int{n * far}, near), mpi.Sum)
	})
}
