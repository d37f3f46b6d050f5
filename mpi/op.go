package mpi

import (
	"cmp"
	"fmt"

	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Op is a reduction operation (MPI 5.0, section 6.9). It is an immutable value that
// needs no freeing and can be compared with ==. The zero Op is invalid.
type Op reduce.Op

// The predefined operations. Except for MinLoc and MaxLoc, they work number by number on
// named types, arrays and structs too, provided that they suit every field.
// On any other type a call returns [ErrOp].
var (
	// Sum adds integers, floats or complex numbers. Integers wrap around.
	Sum = Op(reduce.Sum)
	// Avg is [Sum] divided by the number of ranks that it is over, for floats or complex numbers.
	// It is an addition to MPI, and only for collectives.
	Avg = Op(reduce.Avg)
	// Prod multiplies integers, floats or complex numbers. Integers wrap around.
	Prod = Op(reduce.Prod)
	// Min takes the least of integers or floats. As with Go's min, any NaN gives NaN, and -0 is less than +0.
	Min = Op(reduce.Min)
	// Max takes the greatest of integers or floats, by the rules of [Min].
	Max = Op(reduce.Max)
	// MinLoc takes the least value with its index, and the lowest index among equals. It suits
	// [ValueIndex], and any other struct of an integer or float followed by an integer.
	MinLoc = Op(reduce.MinLoc)
	// MaxLoc is [MinLoc] for the greatest value. Among equals it too takes the lowest index.
	MaxLoc = Op(reduce.MaxLoc)
	// Land is logical and, on bools or integers. An integer is true unless it is 0, and the result is 0 or 1.
	Land = Op(reduce.Land)
	// Lor is logical or, on the types of [Land].
	Lor = Op(reduce.Lor)
	// Lxor is logical exclusive or, on the types of [Land].
	Lxor = Op(reduce.Lxor)
	// Band is bitwise and, on integers.
	Band = Op(reduce.Band)
	// Bor is bitwise or, on integers.
	Bor = Op(reduce.Bor)
	// Bxor is bitwise exclusive or, on integers.
	Bxor = Op(reduce.Bxor)
)

// ValueIndex is a number and where it came from, often a rank, for [MinLoc] and [MaxLoc].
type ValueIndex[V cmp.Ordered] struct {
	Value V
	Index int
}

// NewOp returns an operation on elements of type T. f must set inout[i] = in[i] op inout[i]
// for every i, and op must be associative. Unless it is commutative, it is applied in rank order:
// in comes from lower ranks than inout.
//
// f may be called on any goroutine, on several at once, and on parts of a buffer. It must not
// write to in, keep either slice, or communicate. A nil f gives the zero Op.
func NewOp[T any](f func(in, inout []T), commutative bool) Op {
	return Op(reduce.New(f, commutative))
}

// Commutative reports whether the order of op's operands is free.
func (op Op) Commutative() bool { return reduce.Op(op).Commutative() }

// String returns a name such as "Sum" or "NewOp[float64]".
func (op Op) String() string { return reduce.Op(op).String() }

// ReduceLocal sets inout[i] = in[i] op inout[i] for every element of in, with no communication
// (MPI 5.0, section 6.9.7). inout must be at least as long as in, and the two must not overlap.
// The option [As] gives both the same layout.
func ReduceLocal[T any](in, inout []T, op Op, opts ...Option) error {
	if err := reduceLocal(in, inout, op, opts); err != nil {
		return fmt.Errorf("ReduceLocal: %w", err)
	}
	return nil
}

func reduceLocal[T any](in, inout []T, op Op, opts []Option) error {
	set, err := option.Parse(opts, option.As)
	if err != nil {
		return err
	}
	left, _, err := option.Buffer(in, set.Send)
	if err != nil {
		return err
	}
	right, _, err := option.Buffer(inout, set.Recv)
	if err != nil {
		return err
	}
	return reduce.Op(op).Local(left, right)
}
