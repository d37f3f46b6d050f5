package mpi_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpitest"
)

func TestCheckerNamesMistakesWithValues(t *testing.T) {
	ranktest.NeedLarge(t)
	for _, mistake := range []struct {
		program func(c *mpi.Comm) error
		words   []string
	}{
		{func(c *mpi.Comm) error {
			return errOf(mpi.ReduceValue(c, "", concat, c.Rank()))
		}, []string{"ReduceValue", "root"}},
		{func(c *mpi.Comm) error {
			return mpi.Waitall(mpi.IrecvAlloc(c, new([]float64), 1-c.Rank(), 0), mpi.Isend(c, []int64{1}, 1-c.Rank(), 0))
		}, []string{"IrecvAlloc", "int64", "float64"}},
		{func(c *mpi.Comm) error {
			mpi.IrecvValue(c, new(string), 1-c.Rank(), 5)
			return nil
		}, []string{"IrecvValue", "tag 5"}},
		{func(c *mpi.Comm) error {
			return errOf(mpi.IrecvValue(c, new(string), 1-c.Rank(), 5).Wait())
		}, []string{"deadlock", "IrecvValue", "tag 5"}},
		{func(c *mpi.Comm) error {
			if c.Rank() == 0 {
				return c.Barrier()
			}
			return new(mpi.Worklist[int]).Run(c, func(int) error { return nil })
		}, []string{"Barrier", "Run"}},
	} {
		err := mpi.Local(2, mistake.program, mpi.WithInfo(mpi.Info{"tutti_check": "on"}))
		for _, word := range append(mistake.words, "value_observed_test.go") {
			if err == nil || !strings.Contains(err.Error(), word) {
				t.Errorf("%v lacks %q", err, word)
			}
		}
	}
}

// passValues has each rank receive one value of each other, in any order.
func passValues(c *mpi.Comm) {
	got := make([]any, c.Size())
	var reqs []mpi.Request
	for rank := range got {
		reqs = append(reqs, mpi.IrecvValue(c, &got[rank], mpi.AnySource, 0), mpi.IsendValue[any](c, c.Rank()+1, rank, 0))
	}
	sum := 0
	for range reqs {
		i, _, err := mpi.Waitany(reqs...)
		ok(err)
		if i%2 == 0 {
			sum += got[i/2].(int)
		}
	}
	equal(sum, 6)
	same(must(mpi.AlltoallValue(c, []string{"a", "b", "c"})), forRanks(3, func(int) string { return "abc"[c.Rank():][:1] }))
	equal(must(mpi.AllreduceValue(c, "abc"[c.Rank():][:1], concat)), "abc")
}

func TestValuesUnderEveryOrder(t *testing.T) {
	ranktest.NeedLarge(t)
	mpitest.Explore(t, 3, func(_ testing.TB, c *mpi.Comm) { passValues(c) })
}

func TestTraceShowsValueCalls(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	ranktest.Goroutines(t, 3, func(c *mpi.Comm) {
		passValues(c)
		ok(growForests(c, 3, 10))
	}, "TUTTI_TRACE="+path)
	trace := string(must(os.ReadFile(path)))
	for _, call := range []string{"IsendValue", "IrecvValue", "AlltoallValue", "AllreduceValue", "Worklist.Run"} {
		if !strings.Contains(trace, `"`+call+`"`) {
			t.Errorf("the trace has no %s", call)
		}
	}
}
