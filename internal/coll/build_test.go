package coll

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

func side(words []uint32, count int) Side {
	s := Side{Buffer: wordsBuffer(words), Limit: 4 * len(words)}
	s.Count = count
	return s
}

func placedSide(words []uint32, counts, displs []int) Side {
	s := side(words, 0)
	s.Counts, s.Displs = counts, displs
	return s
}

func TestBadInputIsRefused(t *testing.T) {
	a, b, ones := make([]uint32, 4), make([]uint32, 4), []int{1, 1}
	intra, inter := &Group{Size: 2}, &Group{Size: 2, RemoteSize: 2}
	exchange := func(counts, displs []int) Call {
		return Call{Kind: Alltoallv, Send: placedSide(a, ones, nil), Recv: placedSide(b, counts, displs)}
	}
	for name, test := range map[string]struct {
		g    *Group
		c    Call
		want error
	}{
		"root too high":       {intra, Call{Kind: Bcast, Root: 2}, errs.Root},
		"ProcNull as root":    {intra, Call{Kind: Gather, Root: ProcNull}, errs.Root},
		"remote root":         {inter, Call{Kind: Reduce, Root: -1}, errs.Root},
		"negative count":      {intra, Call{Kind: Bcast, Recv: side(a, -1)}, errs.Count},
		"short buffer":        {intra, Call{Kind: Gather, Send: side(a, 3), Recv: side(b, 3)}, errs.Buffer},
		"overflowing count":   {intra, Call{Kind: Alltoall, Recv: side(b, math.MaxInt)}, errs.Count},
		"own block too long":  {intra, Call{Kind: Allgather, Send: side(a, 2), Recv: side(b, 1)}, errs.Truncate},
		"own block too short": {intra, Call{Kind: Scatter, Send: side(a, 1), Recv: side(b, 2)}, errs.Count},
		"unsuited op":         {intra, Call{Kind: Allreduce, Send: side(a, 1), Recv: side(b, 1), Op: reduce.MinLoc}, errs.Op},
		"shared bytes":        {intra, Call{Kind: Scan, Send: side(a, 2), Recv: side(a[1:], 2), Op: reduce.Sum}, errs.Buffer},
		"too few counts":      {intra, exchange([]int{1}, nil), errs.Arg},
		"too few displs":      {intra, exchange(ones, []int{0}), errs.Arg},
		"negative block":      {intra, exchange([]int{1, -1}, nil), errs.Count},
		"block outside":       {intra, exchange(ones, []int{0, 4}), errs.Buffer},
		"block before":        {intra, exchange(ones, []int{0, -1}), errs.Buffer},
		"wrapping displ":      {intra, exchange(ones, []int{1, math.MaxInt/2 + 1}), errs.Buffer},
		"overlapping blocks":  {intra, exchange([]int{1, 2}, []int{1, 0}), errs.Buffer},
		"one slice, shared":   {intra, Call{Kind: Alltoallv, Send: placedSide(a, ones, []int{0, 2}), Recv: placedSide(a, ones, []int{1, 2})}, errs.Buffer},
		"one slice, disjoint": {intra, Call{Kind: Alltoallv, Send: placedSide(a, ones, []int{0, 2}), Recv: placedSide(a, ones, []int{3, 1})}, nil},
		"nil type":            {intra, Call{Kind: Alltoallw, InPlace: true, Recv: Side{Counts: ones, Types: make([]*datatype.Type, 2)}}, errs.Type},
		"in place off root":   {intra, Call{Kind: Reduce, Root: 1, InPlace: true}, errs.Buffer},
		"in place, two sides": {inter, Call{Kind: Allreduce, InPlace: true}, errs.Buffer},
		"scan on two groups":  {inter, Call{Kind: Scan}, errs.Comm},
		"no topology":         {intra, Call{Kind: NeighborAlltoall}, errs.Topology},
		"unknown kind":        {intra, Call{Kind: kinds}, errs.Arg},
	} {
		var s sched.Builder
		if err := Build(&s, test.g, &test.c); !errors.Is(err, test.want) || err != nil && len(s.Steps()) > 0 {
			t.Errorf("%s: got %v and %d steps, want %v", name, err, len(s.Steps()), test.want)
		}
	}
}

func TestBuildDoesNotAllocate(t *testing.T) {
	for kind := range kinds {
		sc := scenario{kind: kind, size: 3, count: 1, neighbors: graph(3), reductions: map[[2]int][]uint32{}}
		args, _, _ := sc.call(0)
		var s sched.Builder
		g := Group{Size: 3, Neighbors: sc.neighbors(0)}
		if n := testing.AllocsPerRun(10, func() {
			c := args
			s.Reset()
			if err := Build(&s, &g, &c); err != nil {
				t.Fatal(err)
			}
		}); n > 0 {
			t.Errorf("%v allocates %v times", kind, n)
		}
	}
}

func TestSparseStepsFollowTraffic(t *testing.T) {
	for _, size := range []int{16, 1024} {
		counts := make([]int, size)
		counts[1], counts[size-1] = 1, 1
		c := Call{Kind: Alltoallv, Send: placedSide(make([]uint32, 2), counts, nil), Recv: placedSide(make([]uint32, 2), counts, nil)}
		var s sched.Builder
		const want = 4 + 3*auditFanOut + 6 // the traffic, and the root's part in the audit
		if err := Build(&s, &Group{Size: size}, &c); err != nil || len(s.Steps()) != want {
			t.Errorf("%d ranks: %d steps and %v, want %d", size, len(s.Steps()), err, want)
		}
	}
}

func TestParseForced(t *testing.T) {
	f := must(ParseForced(" AllReduce = Ring,\treduce_scatter=recursive-halving,\r\n"))
	if !slices.Equal(f, []Rule{{kind: Allreduce, use: ring}, {kind: ReduceScatter, use: recursiveHalving}}) {
		t.Errorf("got %v", f)
	}
	for setting, want := range map[string]string{
		"ring":                          "collective=algorithm",
		"broadcast=ring":                "barrier, bcast",
		"bcast=ring":                    "binomial, linear, pipeline, scatter_allgather",
		"gather=linear,gather=binomial": "both linear and binomial",
	} {
		if _, err := ParseForced(setting); !errors.Is(err, errs.Arg) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", setting, err, want)
		}
	}
}

func BenchmarkBuildShortAllreduce(b *testing.B) {
	var s sched.Builder
	g := Group{Size: 2}
	c := Call{Kind: Allreduce, Send: side(make([]uint32, 2), 2), Recv: side(make([]uint32, 2), 2), Op: reduce.Sum}
	for b.Loop() {
		s.Reset()
		if err := Build(&s, &g, &c); err != nil {
			b.Fatal(err)
		}
	}
}
