package file

import (
	"hash/fnv"
	"iter"
	"math"
	"sort"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// DisplacementCurrent starts a view where the shared pointer is.
const DisplacementCurrent = -1

// View is what a rank sees of a file: Filetype, repeated from byte Disp on, counted in Etypes.
type View struct {
	Disp            int64
	Etype, Filetype *datatype.Type
	Datarep         string
}

// view is a checked View, and immutable. Its stream is the bytes that it shows, one after another.
type view struct {
	View
	external bool
	dense    bool // the stream is the file from first on
	first    int64
	overlaps bool
	limit    int64 // the length of stream within which no offset overflows
	differs  bool  // the ranks' views are not all the same, so they cannot share a pointer
}

func defaultView() *view {
	v, _ := newView(View{Etype: datatype.Byte, Filetype: datatype.Byte, Datarep: "native"}, ReadOnly)
	return v
}

// maxOffset leaves room to add two offsets.
const maxOffset = math.MaxInt64 / 2

func newView(given View, mode Mode) (*view, error) {
	etype, filetype := given.Etype, given.Filetype
	if err := etype.Err(); err != nil {
		return nil, err
	}
	if err := filetype.Err(); err != nil {
		return nil, err
	}
	lb, extent := filetype.TrueBounds()
	order := orderOf(filetype)
	switch {
	case given.Datarep != "native" && given.Datarep != "internal" && given.Datarep != "external32":
		return nil, errs.New(errs.UnsupportedDatarep, "%q is not native, internal or external32", given.Datarep)
	case given.Disp < 0 || given.Disp > maxOffset/2:
		return nil, errs.New(errs.Arg, "the displacement %d", given.Disp)
	case etype.Size() == 0:
		return nil, errs.New(errs.Type, "the etype %v is empty", etype)
	case filetype.Size()%etype.Size() != 0:
		return nil, errs.New(errs.Type, "the filetype %v is not made of whole etypes %v", filetype, etype)
	case filetype.Size() > 0 && (lb < 0 || order == datatype.Unordered || filetype.Extent() <= 0 || lb+extent > maxOffset/2):
		return nil, errs.New(errs.Type, "the displacements of the filetype %v are negative, too large, or decrease", filetype)
	case order == datatype.Overlapping && mode&ReadOnly == 0:
		return nil, errs.New(errs.Type, "the filetype %v overlaps itself, and the file is writable", filetype)
	}
	v := &view{View: given, external: given.Datarep == "external32", first: given.Disp + int64(lb)}
	if size := int64(filetype.Size()); size > 0 {
		v.overlaps = filetype.Order(2) != datatype.Increasing
		v.dense = !v.overlaps && filetype.Size() == filetype.Extent()
		v.limit = min((maxOffset-v.first-int64(extent))/int64(filetype.Extent()), maxOffset/size) * size
		// Where repeats would overlap or go back, only the first can be written.
		if v.overlaps && mode&ReadOnly == 0 {
			v.limit = size
		}
	}
	return v, nil
}

// orderOf counts a step back into the run before as an overlap. The standard forbids every step back, but other MPIs read such views.
func orderOf(filetype *datatype.Type) datatype.Order {
	if order := filetype.Order(1); order != datatype.Unordered {
		return order
	}
	previous := math.MinInt
	for at := range filetype.Runs(0, filetype.Size()) {
		if at < previous {
			return datatype.Unordered
		}
		previous = at
	}
	return datatype.Overlapping
}

// fingerprint is equal on ranks whose views must be alike for a collective SetView.
func (v *view) fingerprint() int64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(v.Datarep))
	return int64(h.Sum64()) ^ int64(v.Etype.Size())
}

// etypes converts a number of bytes of the stream.
func (v *view) etypes(bytes int) int64 { return int64(bytes / v.Etype.Size()) }

// start returns the place in the stream of an access of so many bytes at an offset in etypes.
func (v *view) start(offset int64, bytes int) (int64, error) {
	size := int64(v.Etype.Size())
	if offset < 0 {
		return 0, errs.New(errs.Arg, "the offset %d is negative", offset)
	}
	if bytes > 0 && (offset > v.limit/size || int64(bytes) > v.limit-offset*size) {
		return 0, errs.New(errs.Arg, "%d bytes at offset %d lie beyond the view, which has %d", bytes, offset, v.limit)
	}
	return offset * size, nil
}

// runs yields the place and length in the file of each piece of a range of the stream.
func (v *view) runs(start int64, n int) iter.Seq2[int64, int] {
	return func(yield func(int64, int) bool) {
		if v.dense {
			_ = n == 0 || yield(v.first+start, n)
			return
		}
		for at, length := range v.Filetype.Runs(int(start), n) {
			if !yield(v.Disp+int64(at), length) {
				return
			}
		}
	}
}

// series is runs with one step for evenly spaced ones, whose places count from origin in the file.
func (v *view) series(start int64, n int, origin int64) iter.Seq[datatype.Series] {
	return func(yield func(datatype.Series) bool) {
		for s := range v.Filetype.Series(int(start), n) {
			s.Disp += int(v.Disp - origin)
			if !yield(s) {
				return
			}
		}
	}
}

// place returns where in the file a byte of the stream is. The view is not empty.
func (v *view) place(stream int64) int64 {
	if v.dense {
		return v.first + stream
	}
	return v.Disp + int64(v.Filetype.Displacement(int(stream)))
}

// reach returns where in the file n > 0 bytes of the stream start and end.
func (v *view) reach(start int64, n int) (lo, hi int64) {
	return v.place(start), v.place(start+int64(n)-1) + 1
}

// excerpt returns span, which holds the file from at on, as memory in the layout of the view.
func (v *view) excerpt(span []byte, at int64) datatype.Excerpt {
	return datatype.Excerpt{Type: v.Filetype, Disp: int(at - v.Disp), Bytes: span}
}

// before returns how many of the n bytes from start on lie before a place in the file.
func (v *view) before(start int64, n int, place int64) int {
	if v.dense {
		return int(min(max(place-v.first-start, 0), int64(n)))
	}
	return sort.Search(n, func(i int) bool { return v.place(start+int64(i)) >= place })
}

// end returns the offset of the first etype that starts past a file of that size.
func (v *view) end(fileSize int64) int64 {
	size := int64(v.Etype.Size())
	return (int64(v.before(0, int(v.limit), fileSize)) + size - 1) / size
}

// byteOffset is place for an offset in etypes.
func (v *view) byteOffset(offset int64) (int64, error) {
	start, err := v.start(offset, min(1, int(v.limit)))
	if err != nil || v.limit == 0 {
		return v.Disp, err
	}
	return v.place(start), nil
}
