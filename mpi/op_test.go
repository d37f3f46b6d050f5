package mpi_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleReduceLocal() {
	best := []mpi.ValueIndex[float64]{{Value: 2.5, Index: 3}, {Value: 7, Index: 3}}
	next := []mpi.ValueIndex[float64]{{Value: 4, Index: 1}, {Value: 7, Index: 1}}
	err := mpi.ReduceLocal(next, best, mpi.MinLoc)
	fmt.Println(best, err)
	// Output: [{2.5 3} {7 1}] <nil>
}

func ExampleNewOp() {
	// Writing one number's digits after another's is associative, but not commutative.
	type digits struct{ Value, Scale int }
	join := mpi.NewOp(func(in, inout []digits) {
		for i, first := range in {
			inout[i] = digits{first.Value*inout[i].Scale + inout[i].Value, first.Scale * inout[i].Scale}
		}
	}, false)

	number := []digits{{345, 1000}}
	err := mpi.ReduceLocal([]digits{{12, 100}}, number, join)
	fmt.Println(number[0].Value, join.Commutative(), err)
	// Output: 12345 false <nil>
}

func TestPredefinedOps(t *testing.T) {
	type pair = [2]int
	for _, c := range []struct {
		op   mpi.Op
		name string
		want pair
	}{
		{mpi.Sum, "Sum", pair{22, 3}},
		{mpi.Prod, "Prod", pair{120, 0}},
		{mpi.Min, "Min", pair{10, 0}},
		{mpi.Max, "Max", pair{12, 3}},
		{mpi.MinLoc, "MinLoc", pair{10, 3}},
		{mpi.MaxLoc, "MaxLoc", pair{12, 0}},
		{mpi.Land, "Land", pair{1, 0}},
		{mpi.Lor, "Lor", pair{1, 1}},
		{mpi.Lxor, "Lxor", pair{0, 1}},
		{mpi.Band, "Band", pair{8, 0}},
		{mpi.Bor, "Bor", pair{14, 3}},
		{mpi.Bxor, "Bxor", pair{6, 3}},
	} {
		in, inout := []mpi.ValueIndex[int]{{12, 0}}, []mpi.ValueIndex[int]{{10, 3}}
		err := mpi.ReduceLocal(in, inout, c.op)
		if got := (pair{inout[0].Value, inout[0].Index}); err != nil || got != c.want {
			t.Errorf("%s: got %v, %v; want %v", c.name, got, err, c.want)
		}
		if c.op.String() != c.name || !c.op.Commutative() {
			t.Errorf("%s is named %v, and Commutative is %v", c.name, c.op, c.op.Commutative())
		}
	}
}

func TestReduceLocalAddsOneColumnToAnother(t *testing.T) {
	column, err := mpi.TypeOf[float64]().Vector(3, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	matrix := []float64{1, 10, 2, 20, 3, 30}
	err = mpi.ReduceLocal(matrix, matrix[1:], mpi.Sum, mpi.As(column, 1))
	if want := []float64{1, 11, 2, 22, 3, 33}; err != nil || !slices.Equal(matrix, want) {
		t.Errorf("got %v, %v; want %v", matrix, err, want)
	}
}

func TestReduceLocalTakesItsCountFromIn(t *testing.T) {
	v := []int{1, 2, 3, 4, 5}
	err := errors.Join(mpi.ReduceLocal(v[:2], v[2:], mpi.Sum), mpi.ReduceLocal(nil, v, mpi.Sum), mpi.ReduceLocal[int](nil, nil, mpi.Sum))
	if want := []int{1, 2, 4, 6, 5}; err != nil || !slices.Equal(v, want) {
		t.Errorf("got %v, %v; want %v", v, err, want)
	}
}

func TestReduceLocalRefuses(t *testing.T) {
	a, b := []float64{1, 2, 3}, []float64{4, 5, 6}
	padded := make([]mpi.ValueIndex[int8], 3)
	for _, c := range []struct {
		err, class error
		text       string
	}{
		{mpi.ReduceLocal(a, b, mpi.Band), mpi.ErrOp, "Band does not suit float64"},
		{mpi.ReduceLocal(a, b, mpi.Op{}), mpi.ErrOp, "zero value"},
		{mpi.ReduceLocal(a, b, mpi.NewOp(func(_, _ []int) {}, true)), mpi.ErrOp, "NewOp[int]"},
		{mpi.ReduceLocal(a, b[:2], mpi.Sum), mpi.ErrBuffer, "2 elements"},
		{mpi.ReduceLocal(a, a, mpi.Sum), mpi.ErrBuffer, "overlap"},
		{mpi.ReduceLocal(a[:2], a[1:], mpi.Sum), mpi.ErrBuffer, "overlap"},
		{mpi.ReduceLocal(padded[1:], padded, mpi.MinLoc), mpi.ErrBuffer, "overlap"},
		{mpi.ReduceLocal(a, b, mpi.Sum, mpi.As(mpi.TypeOf[float64](), 4)), mpi.ErrBuffer, "float64"},
		{mpi.ReduceLocal(a, b, mpi.Sum, mpi.SendAs(mpi.TypeOf[float64](), 1)), mpi.ErrArg, "SendAs"},
		{mpi.ReduceLocal([]string{"a"}, []string{"b"}, mpi.Max), mpi.ErrType, "string"},
	} {
		if text := fmt.Sprint(c.err); !errors.Is(c.err, c.class) || !strings.Contains(text, c.text) || !strings.Contains(text, "ReduceLocal") {
			t.Errorf("got %v; want %v with %q", c.err, c.class, c.text)
		}
	}
	if !slices.Equal(a, []float64{1, 2, 3}) || !slices.Equal(b, []float64{4, 5, 6}) {
		t.Errorf("refused calls left %v and %v", a, b)
	}
}
