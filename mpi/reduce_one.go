package mpi

import (
	"sync"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// AllreduceOne is [Allreduce] of a single element, and returns the result.
func AllreduceOne[T any](c *Comm, v T, op Op) (T, error) {
	return reduceOne("AllreduceOne", coll.Allreduce, c, v, op, 0)
}

// ReduceOne is [Reduce] of a single element. It returns the result on the root,
// and the zero value elsewhere.
func ReduceOne[T any](c *Comm, v T, op Op, root int) (T, error) {
	return reduceOne("ReduceOne", coll.Reduce, c, v, op, root)
}

// ScanOne is [Scan] of a single element, and returns the result.
func ScanOne[T any](c *Comm, v T, op Op) (T, error) {
	return reduceOne("ScanOne", coll.Scan, c, v, op, 0)
}

// ExscanOne is [Exscan] of a single element. On rank 0 it returns the zero value, so
// the [Sum] of the ranks' lengths gives each its offset.
func ExscanOne[T any](c *Comm, v T, op Op) (T, error) {
	return reduceOne("ExscanOne", coll.Exscan, c, v, op, 0)
}

// A cell holds an operand and a result, which must be on the heap.
type cell [32]uint64

var cells = sync.Pool{New: func() any { return new(cell) }}

func reduceOne[T any](call string, kind coll.Kind, c *Comm, v T, op Op, root int) (zero T, err error) {
	if _, err := datatype.Of[T](); err != nil {
		return zero, c.core().Explain(call, err)
	}
	var pair *[2]T
	if unsafe.Sizeof(*pair) <= unsafe.Sizeof(cell{}) {
		room := cells.Get().(*cell)
		defer cells.Put(room)
		// T has no pointers, two of it fit, and no type is aligned more strictly than uint64.
		pair = (*[2]T)(unsafe.Pointer(room))
	} else {
		pair = new([2]T)
	}
	pair[0], pair[1] = v, zero
	var a coll.Call
	if err := c.run(call, &a, reduceArgs(&a, kind, c, pair[:1], pair[1:], op, root, nil)); err != nil {
		return zero, err
	}
	return pair[1], nil
}

// ExactSum returns on every rank the sum of all ranks' elements, rounded once, to
// nearest with ties to even. So its bits depend neither on the number of ranks nor on how
// the elements are spread over them. A NaN, or infinities of both signs, give NaN.
// On an intercommunicator it sums the remote group's elements.
func ExactSum(c *Comm, local []float64) (float64, error) {
	var sums struct{ mine, all reduce.Exact }
	sums.mine.Add(local)
	var a coll.Call
	if err := c.run("ExactSum", &a, reduceArgs(&a, coll.Allreduce, c, sums.mine.Words(), sums.all.Words(), Sum, 0, nil)); err != nil {
		return 0, err
	}
	return sums.all.Round(), nil
}
