package mpi

import (
	"cmp"
	"runtime/debug"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// AllreduceValue returns on every rank the combination of all ranks' v, which travel as in [SendValue].
//
// Combine must be associative, and need not be commutative: a stands for lower ranks than b. It gets
// copies, so it may change either and return it. It runs on several ranks, which get equal results
// if it is deterministic, and it must not communicate.
//
// If a value cannot be encoded, the ranks whose result depends on it fail with [ErrType], and
// if combine panics, with [ErrOp]. So does the rank on which that happened, and c stays usable.
func AllreduceValue[T any](c *Comm, v T, combine func(a, b T) T) (T, error) {
	return reduceValue("AllreduceValue", coll.Allreduce, c, v, combine, 0)
}

// ReduceValue is [AllreduceValue] with the result on the root, and the zero value elsewhere.
func ReduceValue[T any](c *Comm, v T, combine func(a, b T) T, root int) (T, error) {
	return reduceValue("ReduceValue", coll.Reduce, c, v, combine, root)
}

// ScanValue is [AllreduceValue] of the ranks up to and including the caller.
func ScanValue[T any](c *Comm, v T, combine func(a, b T) T) (T, error) {
	return reduceValue("ScanValue", coll.Scan, c, v, combine, 0)
}

// ExscanValue is [AllreduceValue] of the ranks below the caller. On rank 0 it returns the zero value.
func ExscanValue[T any](c *Comm, v T, combine func(a, b T) T) (T, error) {
	return reduceValue("ExscanValue", coll.Exscan, c, v, combine, 0)
}

func reduceValue[T any](call string, kind coll.Kind, c *Comm, v T, combine func(a, b T) T, root int) (zero T, err error) {
	r := reducer[T]{me: c.Rank(), combine: combine}
	var mine parcel
	switch {
	case root == Root || root == ProcNull:
	case combine == nil:
		mine = r.fail(errs.New(errs.Op, "the function that combines is nil"))
	default:
		mine, r.own = wrapValue(nil, v, r.me)
	}
	result, err := c.core().ReduceBytes(call, kind, root, mine, r.merge)
	if err := cmp.Or(err, c.core().Explain(call, r.own)); err != nil || result == nil {
		return zero, err
	}
	v, err = r.take(result)
	return v, c.core().Explain(call, err)
}

// A reducer is one rank's part in a reduction of parcels.
type reducer[T any] struct {
	me      int
	combine func(a, b T) T
	own     error // the first that arose on this rank

	// The latest result, which is mostly the next operand, and then needs no decoding.
	latest       T
	latestParcel parcel // nil once the value has been taken
}

func (r *reducer[T]) fail(err error) parcel {
	r.own = cmp.Or(r.own, err)
	return wrapFailure(err, r.me)
}

// take returns a value that nothing else refers to.
func (r *reducer[T]) take(p parcel) (T, error) {
	if len(p) > 0 && len(r.latestParcel) > 0 && &p[0] == &r.latestParcel[0] {
		r.latestParcel = nil
		return r.latest, nil
	}
	return unwrapValue[T](p, AnySource)
}

// merge passes on the failure of the lowest rank, if there is one.
func (r *reducer[T]) merge(left, right parcel) (merged parcel) {
	for _, p := range [...]parcel{left, right} {
		if failureIn(p) != nil {
			return p
		}
	}
	a, errA := r.take(left)
	b, errB := r.take(right)
	if err := cmp.Or(errA, errB); err != nil {
		return r.fail(err)
	}
	defer func() {
		if cause := recover(); cause != nil {
			merged = r.fail(errs.New(errs.Op, "the function that combines panicked: %v\n%s", cause, debug.Stack()))
		}
	}()
	result := r.combine(a, b)
	merged, err := wrapValue(make([]byte, 0, max(len(left), len(right))), result, r.me)
	if err != nil {
		return r.fail(err)
	}
	r.latest, r.latestParcel = result, merged
	return merged
}
