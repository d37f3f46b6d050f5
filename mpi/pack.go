package mpi

import (
	"fmt"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Pack copies the data of buf into packed at position, and returns the position after it (MPI 5.0, section
// 5.2). It takes [As]. The packed form is the data alone, with no header, so it may be sent as bytes and
// received with its own datatype, or the other way round.
//
// If packed has too little room, Pack writes nothing and returns position with an [ErrTruncate].
func Pack[T any](c *Comm, buf []T, packed []byte, position int, opts ...Option) (int, error) {
	next, err := movePacked(datatype.Buffer.Pack, buf, packed, position, opts)
	return next, packError("Pack", c, err)
}

// Unpack fills buf from packed at position, and returns the position after what it took. It takes [As].
//
// If packed holds too little, Unpack leaves buf alone and returns position with an [ErrTruncate].
func Unpack[T any](c *Comm, packed []byte, position int, buf []T, opts ...Option) (int, error) {
	next, err := movePacked(datatype.Buffer.Unpack, buf, packed, position, opts)
	return next, packError("Unpack", c, err)
}

// PackSize returns exactly how many bytes [Pack] writes for count items of t.
func (c *Comm) PackSize(count int, t *Datatype) (int, error) {
	if err := t.typeMap().CheckCount(count); err != nil {
		return 0, packError("PackSize", c, err)
	}
	return count * t.Size(), nil
}

// PackExternal is [Pack] into external32, the big-endian form that every MPI on every machine reads.
// Go's int, uint and uintptr take the size that they have in memory, like C's int64_t and not like its long.
func PackExternal[T any](buf []T, packed []byte, position int, opts ...Option) (int, error) {
	next, err := movePacked(datatype.Buffer.PackExternal, buf, packed, position, opts)
	return next, packError("PackExternal", nil, err)
}

// UnpackExternal is [Unpack] from external32.
func UnpackExternal[T any](packed []byte, position int, buf []T, opts ...Option) (int, error) {
	next, err := movePacked(datatype.Buffer.UnpackExternal, buf, packed, position, opts)
	return next, packError("UnpackExternal", nil, err)
}

// PackExternalSize returns exactly how many bytes [PackExternal] writes for count items of t.
func PackExternalSize(count int, t *Datatype) (int, error) {
	if err := t.typeMap().CheckCount(count); err != nil {
		return 0, packError("PackExternalSize", nil, err)
	}
	return count * t.typeMap().ExternalSize(), nil
}

func movePacked[T any](move func(datatype.Buffer, []byte, int), buf []T, packed []byte, position int, opts []Option) (int, error) {
	b, err := bufferOf(buf, opts)
	switch {
	case err != nil:
		return position, err
	case position < 0 || position > len(packed):
		return position, errs.New(errs.Arg, "position %d is outside the %d packed bytes", position, len(packed))
	case b.Size() > len(packed)-position:
		return position, errs.New(errs.Truncate, "the data is %d bytes, but only %d follow position %d",
			b.Size(), len(packed)-position, position)
	}
	move(b, packed[position:], 0)
	return position + b.Size(), nil
}

// packError names the call, and the rank if there is a communicator. Packing needs it for nothing else.
func packError(call string, c *Comm, err error) error {
	switch {
	case err == nil:
		return nil
	case c == nil:
		return fmt.Errorf("%s: %w", call, err)
	}
	return errs.In(call, c.Rank(), err)
}
