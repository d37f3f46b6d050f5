package mpiio_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"strconv"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// A grid deals runs to the ranks in turn, in rows. A slot that has no rank, and the end of a row, are holes.
type grid struct{ disp, run, slots, columns, row int }

func (g grid) place(rank, offset int) int {
	run := offset / g.run
	return g.disp + run/g.columns*g.row + (run%g.columns*g.slots+rank)*g.run + offset%g.run
}

// These accesses have runs enough for sieves, mappings and series, and all ranks make them at once.
func TestStridedViewsFollowTheirModel(t *testing.T) {
	check := func(world *mpi.Comm, seed uint64) {
		r, b := rand.New(rand.NewPCG(seed, 1)), mpi.TypeOf[byte]()
		g := grid{disp: r.IntN(5000), run: 1 + r.IntN(1<<r.IntN(15)), slots: world.Size() + r.IntN(2), columns: 1 + r.IntN(1<<r.IntN(11))}
		g.row = g.columns*g.slots*g.run + r.IntN(2)*r.IntN(1<<r.IntN(18))
		size := min(150_000, 1+(1<<20)*g.columns*g.run/g.row)
		want := noise(r, r.IntN(1+min(2<<20, g.place(0, size))))
		method := []string{"automatic", "enable"}[r.IntN(2)]
		hints := mpi.Info{"romio_cb_read": method, "romio_cb_write": method, "tutti_sync_on_close": "false"}
		hints["cb_buffer_size"] = strconv.Itoa(40_000 << r.IntN(6))
		f := openWith(world, "grid", want, mpiio.ReadWrite, mpi.WithInfo(hints))
		row := rt.Must(rt.Must(b.Vector(g.columns, g.run, g.slots*g.run)).Resized(0, g.row))
		rt.OK(f.SetView(int64(g.place(world.Rank(), 0)), b, row, mpiio.Native))
		rt.OK(f.SetAtomicity(r.IntN(8) == 0))
		for _, name := range []string{"ReadAt", "ReadAtAll", "WriteAtAll", "WriteAt", "ReadAtAll"} {
			a, offset, data := familyOf[byte](name), r.IntN(size), noise(r, size+world.Size())
			how, count := a.forms()[r.IntN(len(a.forms()))], 1+r.IntN(size)
			buf := data[world.Rank():][:count]
			n, err := a.launch(how, f, int64(offset), buf)()
			if name[0] == 'R' {
				var read []byte
				for i := 0; i < count && g.place(world.Rank(), offset+i) < len(want); i++ {
					read = append(read, want[g.place(world.Rank(), offset+i)])
				}
				rt.Expect(n == count && err == nil || n < count && errors.Is(err, io.EOF), "%s gives %d of %d, and %v", name, n, count, err)
				rt.Same(buf[:n], read)
				rt.OK(world.Barrier())
				continue
			}
			rt.Equal(rt.Must(n, err), count)
			want = append(want, make([]byte, max(0, g.place(world.Size()-1, offset+count-1)+1-len(want)))...)
			for rank := range world.Size() {
				for i, value := range data[rank:][:count] {
					want[g.place(rank, offset+i)] = value
				}
			}
			holds(world, "grid", want)
		}
		rt.OK(f.Close())
	}
	t.Run("processes", func(t *testing.T) {
		rt.Processes(t, 2, func(world *mpi.Comm) { forSeeds(16, func(seed uint64) { check(world, seed) }) })
	})
	t.Run("goroutines", func(t *testing.T) {
		rt.Goroutines(t, 5, func(world *mpi.Comm) { forSeeds(8, func(seed uint64) { check(world, 100+seed) }) })
	})
}
