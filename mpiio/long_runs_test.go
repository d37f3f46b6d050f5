package mpiio_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// Aggregators write long runs without copying them together. These have holes between them, and cross windows.
func TestLongRunsFollowTheModel(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		forSeeds(12, func(seed uint64) {
			r := rand.New(rand.NewPCG(seed, 0))
			hints := mpi.Info{"cb_buffer_size": strconv.Itoa(8<<10 + r.IntN(200<<10)), "cb_nodes": strconv.Itoa(1 + r.IntN(3))}
			want := noise(r, r.IntN(1<<20))
			f := openWith(world, "runs", want, mpiio.WriteOnly, mpi.WithInfo(hints))
			var lengths, places []int
			var data []byte
			at := 0
			for range 40 {
				owner, run := r.IntN(world.Size()+1), noise(r, 1+r.IntN(40<<10))
				if owner < world.Size() {
					want = append(want, make([]byte, max(0, at+len(run)-len(want)))...)
					copy(want[at:], run)
				}
				if owner == world.Rank() {
					lengths, places, data = append(lengths, len(run)), append(places, at), append(data, run...)
				} else { // an empty block, which must not become a run
					lengths, places = append(lengths, 0), append(places, at)
				}
				at += len(run)
			}
			b := mpi.TypeOf[byte]()
			rt.OK(f.SetView(0, b, rt.Must(b.Indexed(lengths, places)), mpiio.Native, twoPhases))
			buf, layout := data, rt.Must(b.Contiguous(len(data)))
			if r.IntN(2) == 0 { // at stride 2, which takes a stage
				buf, layout = make([]byte, 2*len(data)), rt.Must(b.Vector(len(data), 1, 2))
				for i := range data {
					buf[2*i] = data[i]
				}
			}
			a := familyOf[byte]("WriteAll")
			rt.Equal(rt.Must(a.launch(a.forms()[r.IntN(len(a.forms()))], f, 0, buf, mpi.As(layout, 1))()), len(data))
			rt.OK(f.Close())
			holds(world, "runs", want)
		})
	})
}

// MPI leaves open whose bytes stand where ranks overlap, so all write the same ones there.
func TestLongRunsThatOverlapAreAllWritten(t *testing.T) {
	const length, runs = 20 << 10, 5
	t.Setenv("TUTTI_CHECK", "off") // the overlap is a conflict all the same
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		for _, period := range []int{2 * length, 3 * length / 2} { // with holes, and more bytes than the span has
			shift := length / 2
			f, b := openWith(world, "runs", nil, mpiio.WriteOnly), mpi.TypeOf[byte]()
			rt.OK(f.SetView(int64(shift*world.Rank()), b, rt.Must(rt.Must(b.Contiguous(length)).Resized(0, period)), mpiio.Native, twoPhases))
			want := noise(rand.New(rand.NewPCG(1, 0)), (runs-1)*period+shift+length)
			var data []byte
			for at := 0; at < len(want); at += period {
				data = append(data, want[at+shift*world.Rank():][:length]...)
				clear(want[at+shift+length : min(at+period, len(want))])
			}
			rt.Must(mpiio.WriteAll(f, data))
			rt.OK(f.Close())
			holds(world, "runs", want)
		}
	})
}

func TestMoreLongRunsThanOneSystemCallTakes(t *testing.T) {
	const length, runs = 4 << 10, 1100
	rt.Goroutines(t, 2, func(world *mpi.Comm) {
		f := openWith(world, "runs", nil, mpiio.WriteOnly, mpi.WithInfo(mpi.Info{"cb_buffer_size": "16777216"}))
		dealRuns(world, f, length)
		want := noise(rand.New(rand.NewPCG(1, 0)), 2*runs*length)
		var data []byte
		for at := length * world.Rank(); at < len(want); at += 2 * length {
			data = append(data, want[at:at+length]...)
		}
		rt.Must(mpiio.WriteAll(f, data))
		rt.OK(f.Close())
		holds(world, "runs", want)
	})
}
