package option

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Whole returns buf as an untyped buffer, and its length in bytes. Elem is
// datatype.Of[T], which refuses pointers, so the memory may move as bytes.
func Whole[T any](buf []T, elem *datatype.Type) (b datatype.Buffer, bytes int) {
	var zero T
	return datatype.Buffer{Base: unsafe.Pointer(unsafe.SliceData(buf)), Count: len(buf), Type: elem}, len(buf) * int(unsafe.Sizeof(zero))
}

// Apply gives b the layout, and reports whether there is one.
func (l Layout) Apply(b *datatype.Buffer) bool {
	if l.Type != nil {
		b.Count, b.Type = l.Count, l.Type
	}
	return l.Type != nil
}

// Buffer returns buf in a layout, which must lie within it. The unit is the packed size of an element.
func Buffer[T any](buf []T, layout Layout) (b datatype.Buffer, unit int, err error) {
	elem, err := datatype.Of[T]()
	if err != nil {
		return b, 0, err
	}
	b, bytes := Whole(buf, elem)
	if layout.Apply(&b) && !b.Within(bytes) {
		lo, hi := b.Type.Span(b.Count)
		return b, 0, errs.New(errs.Buffer, "%d items of %v lie in bytes %d to %d, and the slice has %d", b.Count, b.Type, lo, hi, bytes)
	}
	return b, elem.Size(), nil
}

// Single is Buffer for a call that has one buffer, which it sends or receives
// as side says. The call may allow further kinds of option.
func Single[T any, O Public](buf []T, opts []O, side, more Kind) (b datatype.Buffer, unit int, err error) {
	set, err := Parse(opts, As|side|more)
	if err != nil {
		return b, 0, err
	}
	if side == SendAs {
		return Buffer(buf, set.Send)
	}
	return Buffer(buf, set.Recv)
}
