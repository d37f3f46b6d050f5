package mpiio_test

import (
	"bytes"
	"io"
	"testing"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// byteView is a view whose etype is a byte.
type byteView struct {
	disp     int64
	filetype *mpi.Datatype
}

// pick returns a filetype of the bytes at places, in every period bytes.
func pick(period int, places ...int) *mpi.Datatype {
	return rt.Must(rt.Must(mpi.TypeOf[byte]().IndexedBlock(1, places)).Resized(0, period))
}

// everyOther returns a filetype of n bytes, each with a hole after it.
func everyOther(n, period int) *mpi.Datatype {
	return rt.Must(rt.Must(mpi.TypeOf[byte]().Vector(n, 1, 2)).Resized(0, period))
}

func TestSharedPointerRefusesDifferingViews(t *testing.T) {
	everywhere(t, 2, func(world *mpi.Comm) {
		f, b := openWith(world, "f", []byte("untouched"), mpiio.ReadWrite), mpi.TypeOf[byte]()
		for _, views := range [][2]byteView{
			{{4, b}, {0, b}},
			{{0, b}, {0, pick(2, 0)}},
			{{0, b}, {0, rt.Must(b.Contiguous(0))}},
			{{0, pick(2, 0)}, {0, pick(3, 0)}},
			{{0, pick(8, 0, 2, 6)}, {0, pick(8, 0, 3, 6)}},
			{{0, pick(2, 0)}, {0, everyOther(20000, 40001)}}, // only from the second repeat on
		} {
			own := views[world.Rank()]
			rt.OK(f.SetView(own.disp, b, own.filetype, mpiio.Native))
			for _, name := range allAccesses {
				if onSharedPointer(name) {
					inEachForm(name, f, 0, []byte("12345678"), refused(mpiio.ErrNotSame, "same view"))
				}
			}
			rt.Fails(f.SeekShared(1, io.SeekStart), mpiio.ErrNotSame, "same view")
			rt.Equal(rt.Must(f.PositionShared()), 0)
		}
		holds(world, "f", []byte("untouched"))

		rt.OK(f.SetView(0, b, b, mpiio.Native))
		rt.Must(mpiio.WriteOrdered(f, on(world, 0, []byte("r"), []byte("e"))))
		rt.OK(f.Close())
		holds(world, "f", []byte("retouched"))
	})
}

func TestSharedPointerTakesEquivalentViews(t *testing.T) {
	rt.Run(t, 2, func(world *mpi.Comm) {
		b := mpi.TypeOf[byte]()
		for _, c := range []struct {
			views [2]byteView
			want  string
		}{
			{[2]byteView{{1, b}, {1, rt.Must(b.Contiguous(7))}}, ".aabb..."},
			{[2]byteView{{1, b}, {0, pick(1, 1)}}, ".aabb..."},
			{[2]byteView{{1, pick(2, 0)}, {0, pick(2, 1)}}, ".a.a.b.b"},
			{[2]byteView{{0, pick(4, 0, 2)}, {0, pick(6, 0, 2, 4)}}, "a.a.b.b."},
			{[2]byteView{{0, pick(2, 0)}, {0, everyOther(20000, 40000)}}, "a.a.b.b."},
			{[2]byteView{{0, everyOther(1<<40, 1<<41)}, {0, everyOther(1<<40, 1<<41)}}, "a.a.b.b."}, // too long to go through
		} {
			f, own := openWith(world, "f", []byte("........"), mpiio.ReadWrite), c.views[world.Rank()]
			rt.OK(f.SetView(own.disp, b, own.filetype, mpiio.Native))
			rt.Must(mpiio.WriteOrdered(f, bytes.Repeat([]byte{'a' + byte(world.Rank())}, 2)))
			rt.OK(f.Close())
			holds(world, "f", []byte(c.want))
		}
	})
}
