package file

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func TestClustersFollowTheHoles(t *testing.T) {
	const size = 1 << 20
	every := func(length, period int) *datatype.Type {
		return rt.Must(rt.Must(datatype.Byte.Contiguous(length)).Resized(0, period))
	}
	for name, c := range map[string]struct {
		filetype *datatype.Type
		clusters int
	}{
		"short runs":        {every(32, 64), 8},
		"short, far apart":  {every(1<<10, 1<<20), 1 << 10},
		"long runs":         {every(64<<10, 65<<10), 16},
		"groups, far apart": {rt.Must(rt.Must(datatype.Byte.Vector(1<<10, 8, 16)).Resized(0, 1<<20)), 128},
	} {
		v := rt.Must(newView(View{0, datatype.Byte, c.filetype, "native"}, ReadOnly))
		clusters := 0
		for done := 0; done < size; clusters++ {
			done += v.cluster(int64(done), size-done, localSieve).bytes
		}
		if clusters != c.clusters {
			t.Errorf("%s: %d clusters, want %d", name, clusters, c.clusters)
		}
	}
}

func TestTwoPhasesOnlyWhereTheyPay(t *testing.T) {
	const write, local = true, true
	for _, c := range []struct {
		ranks, size, run   int64
		write, local, want bool
	}{
		{2, 1 << 20, 32, write, local, true},
		{2, 1 << 20, 32, !write, local, false},
		{2, 1 << 20, 32, !write, !local, true},
		{8, 1 << 20, 32, !write, local, true},
		{8, 1 << 20, 64 << 10, !write, local, false},
		{8, 1 << 20, 64 << 10, write, local, false},
		{2, 128 << 20, 64 << 10, write, local, true},
		{2, 128 << 20, 4 << 20, write, local, false},
		{2, 16, 8, write, local, false},
	} {
		var reaches []reach
		for rank := range c.ranks {
			reaches = append(reaches, reach{rank * c.run, c.ranks*(c.size-c.run) + (rank+1)*c.run, c.size, c.size / c.run})
		}
		if got := aggregates(automatic, c.write, c.local, reaches); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
