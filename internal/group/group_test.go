package group

import (
	"math"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// The owner is peer 30.
var (
	mine   = New([]int{10, 20, 30, 40}, 2, "session")
	others = OfOthers[string]([]int{50, 40, 10})
)

func TestSetOperations(t *testing.T) {
	for name, c := range map[string]struct {
		got     Group[string]
		members []int
		rank    int
	}{
		"union":              {mine.Union(others), []int{10, 20, 30, 40, 50}, 2},
		"union, owner last":  {others.Union(mine), []int{50, 40, 10, 20, 30}, 4},
		"intersection":       {mine.Intersection(others), []int{10, 40}, Undefined},
		"difference":         {mine.Difference(others), []int{20, 30}, 1},
		"difference, itself": {mine.Difference(mine), nil, Undefined},
	} {
		if !slices.Equal(c.got.Members(), c.members) || c.got.Rank() != c.rank {
			t.Errorf("%s: rank %d of %v, want %d of %v", name, c.got.Rank(), c.got.Members(), c.rank, c.members)
		}
		if c.rank != Undefined && c.got.Session() != "session" {
			t.Errorf("%s has lost the session", name)
		}
	}
}

func TestCompare(t *testing.T) {
	for want, members := range map[Comparison][]int{Ident: {10, 20, 30, 40}, Similar: {40, 30, 20, 10}, Unequal: {10, 20, 30, 50}} {
		other := New(members, slices.Index(members, 30), "session")
		if got := mine.Compare(other); got != want {
			t.Errorf("%v: %d, want %d", members, got, want)
		}
		if mine.SameValue(other) || !other.SameValue(other) {
			t.Errorf("%v: SameValue does not tell a copy", members)
		}
	}
}

func TestTranslateRanks(t *testing.T) {
	got, err := mine.TranslateRanks("", []int{0, 1, coll.ProcNull, 3}, others)
	if want := []int{2, Undefined, coll.ProcNull, 1}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := mine.TranslateRanks("", []int{4}, others); errs.ClassOf(err) != errs.Rank {
		t.Errorf("a rank past the end: %v", err)
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		ranges  []Range
		in, out []int
	}{
		{Singles([]int{3, 0}), []int{40, 10}, []int{20, 30}},
		{[]Range{{3, 0, -2}}, []int{40, 20}, []int{10, 30}},
		{[]Range{{1, math.MaxInt, math.MaxInt}}, []int{20}, []int{10, 30, 40}},
	} {
		in, _ := mine.Include("", c.ranges)
		out, _ := mine.Exclude("", c.ranges)
		if !slices.Equal(in.Members(), c.in) || !slices.Equal(out.Members(), c.out) {
			t.Errorf("%v: %v and %v, want %v and %v", c.ranges, in.Members(), out.Members(), c.in, c.out)
		}
	}
	for r, want := range map[Range]errs.Class{{0, 1, 0}: errs.Arg, {2, 1, 1}: errs.Arg, {1, 4, 1}: errs.Rank, {0, 0, 1}: errs.Rank} {
		if _, err := mine.Exclude("", []Range{{0, 0, 1}, r}); errs.ClassOf(err) != want {
			t.Errorf("rank 0 and then %v: %v, want %v", r, err, want)
		}
	}
}
