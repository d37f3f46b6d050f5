package mpi

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/value"
)

// A parcel is an encoded value, or a rank and its error, and then a byte that says
// which. A rank that fails thus still takes part in a collective, and leaves nobody waiting.
type parcel = []byte

const (
	holdsValue = iota + 1
	holdsFailure
)

// wrapValue appends a parcel to buf, even with an error. Me is the caller's rank.
func wrapValue[T any](buf []byte, v T, me int) (parcel, error) {
	encoded, err := value.Append(slices.Grow(buf, 128), v)
	if err != nil {
		return append(buf, wrapFailure(err, me)...), err
	}
	return append(encoded, holdsValue), nil
}

func wrapFailure(err error, me int) parcel {
	return append(errs.Append(binary.LittleEndian.AppendUint32(nil, uint32(me)), err), holdsFailure)
}

// wrapValues appends to buf a parcel for each rank, and fills in their lengths. That of the rank skip,
// which may be Undefined, is empty. With an error they all hold that, so all ranks fail alike.
func wrapValues[T any](buf []byte, lengths []int, parts []T, me, skip int) (parcels []byte, err error) {
	parcels, err = buf, checkParts(len(parts), len(lengths))
	for i := 0; i < len(lengths) && err == nil; i++ {
		start := len(parcels)
		if i != skip {
			parcels, err = wrapValue(parcels, parts[i], me)
		}
		lengths[i] = len(parcels) - start
	}
	if err == nil {
		return parcels, nil
	}
	failure := wrapFailure(err, me)
	for i := range lengths {
		buf, lengths[i] = append(buf, failure...), len(failure)
	}
	return buf, err
}

// failureIn returns the error that p holds, if it holds one.
func failureIn(p parcel) error {
	const rankSize = 4
	if last := len(p) - 1; last >= rankSize && p[last] == holdsFailure {
		return errs.Decode(p[rankSize:last], int(binary.LittleEndian.Uint32(p)))
	}
	return nil
}

// unwrapValue takes AnySource for a parcel that several ranks may have had a part in.
func unwrapValue[T any](p parcel, from int) (v T, err error) {
	if err := failureIn(p); err != nil {
		return v, err
	}
	last := len(p) - 1
	if last < 0 || p[last] != holdsValue {
		return v, notAValue(from)
	}
	if v, err = value.Decode[T](p[:last]); err != nil {
		err = errs.New(errs.Type, "the value of %s: %w", sender(from), err)
	}
	return v, err
}

// unwrapValues takes a parcel from each rank, and leaves the value of skip zero.
func unwrapValues[T any](parcels []parcel, skip int) (values []T, err error) {
	values = make([]T, len(parcels))
	for rank, p := range parcels {
		if rank == skip {
			continue
		}
		if values[rank], err = unwrapValue[T](p, rank); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func notAValue(from int) error {
	return errs.New(errs.Type, "%s sent something other than an encoded value", sender(from))
}

func sender(rank int) string {
	if rank == AnySource {
		return "another rank"
	}
	return "rank " + strconv.Itoa(rank)
}
