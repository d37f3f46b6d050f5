package mpi

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/option"
)

// bufferOf returns buf with the layout that As gives it, if any.
func bufferOf[T any](buf []T, opts []Option) (datatype.Buffer, error) {
	b, _, err := option.Single(buf, opts, option.As, 0)
	return b, err
}

// maxQuickBytes is the longest buffer for which the quick paths are worth a try.
const maxQuickBytes = 4 << 10

// plainBytes returns the memory of a short buffer whose elements have no padding.
// Viewing it as bytes is sound because datatype.Of refuses pointers.
func plainBytes[T any](buf []T, opts []Option) ([]byte, bool) {
	size := sizeOf[T]()
	if len(opts) > 0 || size == 0 || len(buf)*size > maxQuickBytes {
		return nil, false
	}
	elem, err := datatype.Of[T]()
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(buf))), len(buf)*size), err == nil && elem.Size() == size
}

// fill sets the buffer of a send or receive. Side is option.SendAs or option.RecvAs.
func fill[T any](t *comm.Transfer, buf []T, opts []Option, side option.Kind) (err error) {
	if elem, err := datatype.Of[T](); err == nil && len(opts) == 0 {
		t.Buf, _ = option.Whole(buf, elem)
		t.Unit = elem.Size()
		return nil
	}
	t.Buf, t.Unit, err = option.Single(buf, opts, side, 0)
	return err
}
