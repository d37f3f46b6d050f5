package abi

import (
	"math"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

type op struct {
	// Of a predefined one.
	core  reduce.Op
	suits family

	// Of the program's own.
	function           address
	large, commutative bool
	last               atomic.Pointer[boundOp]
}

// boundOp is the program's op for one datatype, whose handle its function gets.
type boundOp struct {
	of   *dtype
	core reduce.Op
}

// The families that each op takes, from MPI 5.0, section 6.9.2.
const (
	ordered = cInteger | otherInteger | floating
	bitwise = cInteger | otherInteger | rawByte
	truths  = cInteger | logical
)

var ops = table[op]{kind: opKind, predefined: [maxPredefined]*op{
	mpiSum: {core: reduce.Sum, suits: ordered | complexNumber}, mpiProd: {core: reduce.Prod, suits: ordered | complexNumber},
	mpiMin: {core: reduce.Min, suits: ordered}, mpiMax: {core: reduce.Max, suits: ordered},
	mpiBand: {core: reduce.Band, suits: bitwise}, mpiBor: {core: reduce.Bor, suits: bitwise}, mpiBxor: {core: reduce.Bxor, suits: bitwise},
	mpiLand: {core: reduce.Land, suits: truths}, mpiLor: {core: reduce.Lor, suits: truths}, mpiLxor: {core: reduce.Lxor, suits: truths},
	mpiMinloc: {core: reduce.MinLoc, suits: pair}, mpiMaxloc: {core: reduce.MaxLoc, suits: pair},
	mpiReplace: {core: reduce.Replace, suits: math.MaxUint8}, mpiNoOp: {core: reduce.NoOp, suits: math.MaxUint8},
}}

func (*Call) op(h handle) *op { return ops.get(h) }

func (o *op) bind(t *dtype) reduce.Op {
	if o.function == 0 {
		if t.families&^o.suits != 0 {
			fail(errs.Op, "%v is not defined on %v", errs.Say(o.core.String()), t)
		}
		return o.core
	}
	last := o.last.Load()
	if last == nil || last.of != t {
		f := &reduce.Foreign{
			Combine:  func(in, inout datatype.Buffer) { o.combine(t, in, inout) },
			OnCaller: func() bool { return callingThread() != nil },
			Confined: joined.level.Load() < mpiThreadMultiple,
		}
		last = &boundOp{t, f.Op(o.commutative)}
		o.last.Store(last)
	}
	return last.core
}

// bindRemote is bind for an accumulate, which takes bytes for unsigned chars unless the checker is on.
// MPICH and Open MPI both do that, and MPI_BYTE is mpi4py's default.
func (o *op) bindRemote(t *dtype) reduce.Op {
	if t.families == rawByte && o.function == 0 && o.suits&cInteger != 0 && audit.Load() == nil {
		return o.core
	}
	return o.bind(t)
}

// combine gives t a handle for the time being, in case the program has freed its own.
func (o *op) combine(t *dtype, in, inout datatype.Buffer) {
	var h handle
	if t.permanent {
		h = t.handle
	} else {
		h = t.lend()
		defer datatypes.release(&t.handle)
	}
	for first, n := 0, 0; first < in.Count; first += n {
		if n = in.Count - first; !o.large {
			n = min(n, math.MaxInt32)
		}
		guest.combine.call(uintptr(o.function), in.Slice(first, n).Address(), inout.Slice(first, n).Address(), uintptr(n), uintptr(h), 0)
	}
}

func (c *Call) createOp(function address, commutative int, result address) {
	result.set(ops.add(&op{function: need(uintptr(function)), large: c.large(), commutative: commutative != 0}))
}

func (*Call) commutative(o *op, result ints) { result.setFlag(o.commutative || o.core.Commutative()) }

func (*Call) freeOp(p address) { ops.free(p, mpiOpNull) }
