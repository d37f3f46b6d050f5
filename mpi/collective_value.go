package mpi

import (
	"cmp"
	"sync"

	"github.com/tutti-mpi/tutti/internal/coll"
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
		p, unencodable = wrapValue(nil, v, c.Rank())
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
		mine, unencodable = wrapValue(nil, v, c.Rank())
	}
	parcels, err := gatherAlloc(call, kind, c, mine, root)
	if err := cmp.Or(err, c.core().Explain(call, unencodable)); err != nil || parcels == nil {
		return nil, err
	}
	values, err := unwrapValues[T](parcels, Undefined)
	return values, c.core().Explain(call, err)
}

// ScatterValue returns on rank i a copy of the root's parts[i], which travels as in [SendValue].
// The others' parts are ignored. If the root has not one part for each rank, every rank
// fails with [ErrArg], and if one cannot be encoded, with [ErrType].
func ScatterValue[T any](c *Comm, parts []T, root int) (v T, err error) {
	err = dealValues("ScatterValue", coll.Scatter, c, parts, root, Undefined, func(parcels [][]byte) (err error) {
		if len(parcels) > 0 {
			v, err = unwrapValue[T](parcels[0], root)
		}
		return err
	})
	return v, err
}

// AlltoallValue sends parts[i] to rank i, and returns a copy of what each rank had for the
// caller, in rank order. They travel as in [SendValue]. If any rank has not one part for each
// rank, every rank fails with [ErrArg], and if any part cannot be encoded, with [ErrType].
func AlltoallValue[T any](c *Comm, parts []T) (values []T, err error) {
	var own T
	cloned := Undefined // the caller's rank, if its own part need not travel
	if me := c.Rank(); c.core().CheckIntra() == nil && me < len(parts) {
		if clone, ok := value.Clone(parts[me]); ok {
			own, cloned = clone, me
		}
	}
	err = dealValues("AlltoallValue", coll.Alltoall, c, parts, 0, cloned, func(parcels [][]byte) (err error) {
		values, err = unwrapValues[T](parcels, cloned)
		return err
	})
	if err == nil && cloned != Undefined {
		values[cloned] = own
	}
	return values, err
}

// Values share no memory with their parcels, so the next call can have a deal's.
var parcelDeals = sync.Pool{New: func() any { return new(deal[byte]) }}

// dealValues moves the parts but that of skip as parcels, and lends those that come to unwrap.
func dealValues[T any](call string, kind coll.Kind, c *Comm, parts []T, root, skip int, unwrap func([][]byte) error) error {
	if err := c.core().Check(); err != nil {
		return c.core().Explain(call, err)
	}
	d := parcelDeals.Get().(*deal[byte])
	defer func() {
		d.c = nil
		parcelDeals.Put(d)
	}()
	d.call, d.kind, d.c, d.root, d.send, d.counts = call, kind, c, root, d.send[:0], d.counts[:0]
	var own error
	if d.gives() {
		d.counts = resize(&d.counts, c.partners())
		d.send, own = wrapValues(d.send, d.counts, parts, c.Rank(), skip)
	}
	parcels, err := d.run()
	if err != nil {
		return err
	}
	if own == nil {
		own = unwrap(parcels)
	}
	return c.core().Explain(call, own)
}
