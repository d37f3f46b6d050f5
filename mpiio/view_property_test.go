package mpiio_test

import (
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"unsafe"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// A shape is a datatype beside its model: where its etypes are, counted in etypes.
type shape struct {
	t      *mpi.Datatype
	cells  []int
	extent int
}

// at returns the shape that t is, which has items of s at those places.
func (s shape) at(t *mpi.Datatype, err error, items []int, extent, unit int) shape {
	made := shape{t: rt.Must(rt.Must(t, err).Resized(0, extent*s.extent*unit)), extent: extent * s.extent}
	for _, item := range items {
		for _, cell := range s.cells {
			made.cells = append(made.cells, item*s.extent+cell)
		}
	}
	return made
}

// box lists the items of a rectangle in rows of a width.
func box(top, rows, left, columns, width int) (items []int) {
	for i := range rows * columns {
		items = append(items, (top+i/columns)*width+left+i%columns)
	}
	return items
}

// share returns, for each rank, a shape made of items of s that no other rank has. It may be empty.
func (s shape) share(r *rand.Rand, ranks, unit int) []shape {
	shapes := make([]shape, ranks)
	rows, columns, gap := 1+r.IntN(3), 1+r.IntN(4), r.IntN(2)
	width := ranks*columns + gap
	owners := make([]int, 1+r.IntN(12))
	for i := range owners {
		owners[i] = r.IntN(ranks + gap)
	}
	constructor := r.IntN(3)
	for rank := range shapes {
		switch left := rank * columns; constructor {
		case 0:
			t, err := s.t.Subarray([]int{rows + gap, width}, []int{rows, columns}, []int{gap, left}, mpi.OrderC)
			shapes[rank] = s.at(t, err, box(gap, rows, left, columns, width), (rows+gap)*width, unit)
		case 1:
			t, err := rt.Must(s.t.Vector(rows, columns, width)).Hindexed([]int{1}, []int{left * s.extent * unit})
			shapes[rank] = s.at(t, err, box(0, rows, left, columns, width), rows*width, unit)
		default:
			var items []int
			for i, owner := range owners {
				if owner == rank {
					items = append(items, i)
				}
			}
			t, err := s.t.IndexedBlock(1, items)
			shapes[rank] = s.at(t, err, items, len(owners), unit)
		}
	}
	return shapes
}

// A field is a number in an etype.
type field struct{ offset, size int }

// A modelView says where each byte of each etype of a view is.
type modelView struct {
	shape
	disp, unit int
	fields     []field
	swapped    bool
}

// eachByte gives, for the etype at an offset, each byte's place in memory and in the file, in the file's order.
func (v modelView) eachByte(offset int, f func(inMemory, inFile int)) {
	origin := v.disp + (offset/len(v.cells)*v.extent+v.cells[offset%len(v.cells)])*v.unit
	for _, field := range v.fields {
		for i := range field.size {
			j := i
			if v.swapped {
				j = field.size - 1 - i
			}
			f(field.offset+j, origin+field.offset+i)
		}
	}
}

// A viewTrial is one file, with the views of all ranks and the bytes that it should hold.
type viewTrial[T any] struct {
	world    *mpi.Comm
	rand     *rand.Rand // the same on all ranks
	file     *mpiio.File
	views    []modelView
	contents []byte
}

func noise(r *rand.Rand, n int) []byte {
	b := make([]byte, 0, n+8)
	for len(b) < n {
		b = binary.LittleEndian.AppendUint64(b, r.Uint64())
	}
	return b[:n]
}

// checkViews makes accesses of up to most etypes, in windows of up to window bytes.
func checkViews[T any](world *mpi.Comm, seed uint64, fields []field, accesses, most, window int) {
	r, etype, unit := rand.New(rand.NewPCG(seed, 0)), mpi.TypeOf[T](), int(unsafe.Sizeof(*new(T)))
	x := viewTrial[T]{world: world, rand: r, contents: noise(r, r.IntN(40*most))}
	hints := mpi.Info{"cb_buffer_size": strconv.Itoa(window/8 + r.IntN(window)), "cb_nodes": strconv.Itoa(1 + r.IntN(4))}
	hints["collective_buffering"] = strconv.FormatBool(r.IntN(8) > 0)
	if seed%5 > 0 { // accesses as short as most of these would not take two phases unasked
		hints["romio_cb_read"], hints["romio_cb_write"] = "enable", "enable"
	}
	x.file = openWith(world, "views", x.contents, mpiio.ReadWrite, mpi.WithInfo(hints))

	item := shape{etype, []int{0}, 1}
	if r.IntN(2) == 0 {
		item = item.share(r, 1, unit)[0]
	}
	shapes, disp, apart := item.share(r, world.Size(), unit), r.IntN(30), 0
	if r.IntN(6) == 0 { // a dense stretch each
		shapes, apart = slices.Repeat([]shape{{etype, []int{0}, 1}}, world.Size()), 2*most*unit
	}
	datarep := []string{mpiio.Native, mpiio.External32}[r.IntN(2)]
	swapped := datarep == mpiio.External32 && binary.NativeEndian.Uint16([]byte{1, 0}) == 1
	for rank, s := range shapes {
		x.views = append(x.views, modelView{s, disp + rank*apart, unit, fields, swapped})
	}
	own := x.views[world.Rank()]
	rt.OK(x.file.SetView(int64(own.disp), etype, own.t, datarep))
	for range accesses {
		x.access(most)
		holds(world, "views", x.contents)
		x.checkEnd()
	}
	rt.OK(x.file.Close())
}

// access makes one random call on all ranks, and applies it to the model.
func (x *viewTrial[T]) access(most int) {
	r := x.rand
	write, explicit := r.IntN(2) == 0, r.IntN(2) == 0
	a := familyOf[T](map[bool]string{false: "Read", true: "Write"}[write] + map[bool]string{true: "At"}[explicit] + []string{"", "All", "All"}[r.IntN(3)])
	how := a.forms()[r.IntN(len(a.forms()))]
	for rank, v := range x.views {
		offset, count, stride := r.IntN(most), max(0, most-r.IntN(most+most/4)), 1+r.IntN(2)
		if len(v.cells) == 0 {
			offset, count = 0, 0
		}
		memory := noise(r, count*stride*v.unit)
		buf := make([]T, count*stride)
		bufBytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(buf))), len(memory))
		copy(bufBytes, memory)
		wantN := x.apply(v, write, offset, count, stride, memory)
		if rank != x.world.Rank() {
			continue
		}
		if !explicit {
			rt.Must(x.file.Seek(int64(offset), io.SeekStart))
		}
		n, err := a.launch(how, x.file, int64(offset), buf, mpi.As(rt.Must(mpi.TypeOf[T]().Vector(count, 1, stride)), 1))()
		rt.Expect(n == wantN && (n == count && err == nil || n < count && errors.Is(err, io.EOF)), "got %d, %v; want %d of %d", n, err, wantN, count)
		rt.Same(bufBytes, memory)
		if how == blocking {
			count = n
		}
		if !explicit {
			rt.Equal(rt.Must(x.file.Position()), int64(offset+count))
		}
	}
}

// apply moves an access's bytes in the model, one by one, and returns its whole etypes.
func (x *viewTrial[T]) apply(v modelView, write bool, offset, count, stride int, memory []byte) (n int) {
	for i := range count {
		whole, element := true, memory[i*stride*v.unit:]
		v.eachByte(offset+i, func(inMemory, inFile int) {
			switch {
			case write:
				x.contents = append(x.contents, make([]byte, max(0, inFile+1-len(x.contents)))...)
				x.contents[inFile] = element[inMemory]
			case inFile < len(x.contents):
				element[inMemory] = x.contents[inFile]
			default:
				whole = false
			}
		})
		if whole {
			n++
		}
	}
	return n
}

// checkEnd checks that the end of the view is the first etype that starts past the file.
func (x *viewTrial[T]) checkEnd() {
	v, end := x.views[x.world.Rank()], int(rt.Must(x.file.Seek(0, io.SeekEnd)))
	place := func(offset int) int {
		first := -1
		v.eachByte(offset, func(_, inFile int) {
			if first < 0 {
				first = inFile
			}
		})
		rt.Equal(rt.Must(x.file.ByteOffset(int64(offset))), int64(first))
		return first
	}
	if len(v.cells) == 0 {
		rt.Equal(end, 0)
	} else {
		rt.Expect(place(end) >= len(x.contents) && (end == 0 || place(end-1) < len(x.contents)), "the end of %d bytes is %d", len(x.contents), end)
	}
	rt.OK(x.world.Barrier())
}

func checkSmallViews(world *mpi.Comm, seed uint64) {
	type padded struct {
		A int8
		B int32
		C [3]int16
	}
	const accesses, most, window = 6, 30, 200
	switch seed % 4 {
	case 0:
		checkViews[byte](world, seed, []field{{0, 1}}, accesses, most, window/8)
	case 1:
		checkViews[int16](world, seed, []field{{0, 2}}, accesses, most, window/4)
	case 2:
		checkViews[complex64](world, seed, []field{{0, 4}, {4, 4}}, accesses, most, window)
	default:
		checkViews[padded](world, seed, []field{{0, 1}, {4, 4}, {8, 2}, {10, 2}, {12, 2}}, accesses, most, window)
	}
}

func TestViewsFollowTheirModel(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		forSeeds(8, func(seed uint64) { checkSmallViews(world, seed) })
	})
	for _, ranks := range []int{1, 2, 5, rt.AtScale(70, 20)} {
		t.Run("ranks="+strconv.Itoa(ranks), func(t *testing.T) {
			rt.Goroutines(t, ranks, func(world *mpi.Comm) {
				forSeeds(min(24, 210/ranks), func(seed uint64) { checkSmallViews(world, uint64(1000*ranks)+seed) })
			})
		})
	}
}

// These accesses are longer than the buffer in which one converts, and than a message that is sent at once.
func TestLongAccessesFollowTheModel(t *testing.T) {
	rt.NeedLarge(t)
	rt.Run(t, 2, func(world *mpi.Comm) {
		forSeeds(1, func(seed uint64) { checkViews[uint64](world, seed, []field{{0, 8}}, 4, 200_000, 1<<20) })
	})
}
