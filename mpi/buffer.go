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

// whole makes all of buf the buffer of a send or receive. It reports whether that is right, unless there are options.
func whole[T any](t *comm.Transfer, buf []T, elem *datatype.Type) bool {
	t.Buf.Base, t.Buf.Count, t.Buf.Type, t.Unit = unsafe.Pointer(unsafe.SliceData(buf)), len(buf), elem, elem.Size()
	return elem.Err() == nil // so T has no pointers
}

// fill sets the buffer of a send or receive. Side is option.SendAs or option.RecvAs.
func fill[T any](t *comm.Transfer, buf []T, opts []Option, side option.Kind) (err error) {
	t.Buf, t.Unit, err = option.Single(buf, opts, side, 0)
	return err
}
