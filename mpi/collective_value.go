package mpi

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/value"
)

// BcastValue returns on every rank the root's v, which travels as in
// [SendValue]. The root gets v itself, and the others' v is ignored.
// If v cannot be encoded, every rank fails with [ErrType].
func BcastValue[T any](c *Comm, v T, root int) (zero T, err error) {
	const call = "BcastValue"
	if err := c.core().Check(); err != nil {
		return zero, c.core().Explain(call, err)
	}
	var p parcel
	var unencodable error
	if c.isRoot(root) {
		p, unencodable = wrapValue(v)
	}
	var first, second coll.Call
	// The complement tells a length from the data of a root that made another call.
	length := []int{len(p), ^len(p)}
	if err := c.run(call, &first, bcastArgs(&first, c, length, root, nil)); err != nil {
		return zero, err
	}
	if length[0] < 0 || length[1] != ^length[0] {
		return zero, c.core().Explain(call, notAValue(root))
	}
	if p == nil {
		p = make(parcel, length[0])
	}
	if err := c.run(call, &second, bcastArgs(&second, c, p, root, nil)); err != nil {
		return zero, err
	}
	if err = unencodable; !c.isRoot(root) && root != ProcNull {
		v, err = unwrapValue[T](p, root)
	}
	if err != nil {
		return zero, c.core().Explain(call, err)
	}
	return v, nil
}

// GatherValue returns on the root a copy of every rank's v, in rank order, and nil
// elsewhere. V travels as in [SendValue]. If one cannot be
// encoded, its rank and the root fail with [ErrType].
func GatherValue[T any](c *Comm, v T, root int) ([]T, error) {
	return gatherValue("GatherValue", coll.Gather, c, v, root)
}

// AllgatherValue is [GatherValue] with the result, or the failure, on every rank.
func AllgatherValue[T any](c *Comm, v T) ([]T, error) {
	return gatherValue("AllgatherValue", coll.Allgather, c, v, 0)
}

func gatherValue[T any](call string, kind coll.Kind, c *Comm, v T, root int) ([]T, error) {
	var mine parcel
	var unencodable error
	if root != Root && root != ProcNull {
		mine, unencodable = wrapValue(v)
	}
	parcels, err := gatherAlloc(call, kind, c, mine, root)
	if err := cmp.Or(err, c.core().Explain(call, unencodable)); err != nil || parcels == nil {
		return nil, err
	}
	values := make([]T, len(parcels))
	for rank, p := range parcels {
		if values[rank], err = unwrapValue[T](p, rank); err != nil {
			return nil, c.core().Explain(call, err)
		}
	}
	return values, nil
}

// A parcel is an encoded value, or the text of the failure to encode it, and then a byte
// that says which. A rank that fails thus still takes part, and leaves nobody waiting.
type parcel []byte

const (
	holdsValue = iota + 1
	holdsFailure
)

// wrapValue returns a parcel even with an error.
func wrapValue[T any](v T) (parcel, error) {
	encoded, err := value.Encode(v)
	if err != nil {
		return append(parcel(err.Error()), holdsFailure), err
	}
	return append(encoded, holdsValue), nil
}

func unwrapValue[T any](p parcel, from int) (v T, err error) {
	switch last := len(p) - 1; {
	case last >= 0 && p[last] == holdsValue:
		if v, err = value.Decode[T](p[:last]); err != nil {
			err = errs.New(errs.Type, "the value of rank %d: %w", from, err)
		}
		return v, err
	case last >= 0 && p[last] == holdsFailure:
		return v, errs.New(errs.Type, "rank %d sent no value: %s", from, p[:last])
	}
	return v, notAValue(from)
}

func notAValue(from int) error {
	return errs.New(errs.Type, "rank %d sent something other than an encoded value", from)
}
