package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/option"
)

// bufferOf returns buf with the layout that As gives it, if any.
func bufferOf[T any](buf []T, opts []Option) (datatype.Buffer, error) {
	b, _, err := option.Single(buf, opts, option.As, 0)
	return b, err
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
