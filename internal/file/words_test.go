package file

import (
	"runtime"
	"sync/atomic"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func TestAtomicModeAdmitsReadersTogetherAndWritersAlone(t *testing.T) {
	const writer = 100
	var met, inside atomic.Int64
	onModel(t, newServer("old"), func(r modelRank) {
		f := r.open("f", ReadOnly, nil)
		rt.OK(f.words.locked(false, func() {
			for met.Add(1); met.Load() < 2; {
				runtime.Gosched()
			}
		}))
		for i := range 100 {
			weight := int64(1)
			if (i+r.Rank())%3 == 0 {
				weight = writer
			}
			rt.OK(f.words.locked(weight == writer, func() {
				rt.Expect(inside.Add(weight) <= writer, "a writer is not alone")
				runtime.Gosched()
				inside.Add(-weight)
			}))
		}
		rt.OK(f.Close("Close"))
	})
}
