package rma

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/window"
	"github.com/tutti-mpi/tutti/mpi"
)

// The operations that only windows take, beside the predefined ones of package mpi. They suit any type.
var (
	// Replace stores the origin's element: an atomic write.
	Replace = mpi.Op(reduce.Replace)
	// NoOp keeps the target's: with a fetch, an atomic read.
	NoOp = mpi.Op(reduce.NoOp)
)

// TargetAs lays out an access as count items of t from its displacement on.
// Without it the elements lie side by side there. [mpi.As] is for the origin's buffer alone.
func TargetAs(t *mpi.Datatype, count int) mpi.Option {
	return mpi.Option(option.NewLayout(option.TargetAs, (*datatype.Type)(t), count))
}

// Put writes buf to the target's part, from element disp on.
func (w *Window[T]) Put(buf []T, target, disp int, opts ...mpi.Option) error {
	return w.copy("Put", window.Put, buf, target, disp, opts)
}

// Get reads the target's part into buf, from element disp on.
func (w *Window[T]) Get(buf []T, target, disp int, opts ...mpi.Option) error {
	return w.copy("Get", window.Get, buf, target, disp, opts)
}

// Accumulate combines buf into the target's elements, with a predefined op or [Replace].
func (w *Window[T]) Accumulate(buf []T, target, disp int, op mpi.Op, opts ...mpi.Option) error {
	return w.do(combining("Accumulate", window.Accumulate, target, disp, op), buf, nil, opts)
}

// GetAccumulate is [Window.Accumulate] that also puts the target's old elements
// in result. With [NoOp] it ignores buf. [mpi.SendAs] lays out buf, and [mpi.RecvAs] result.
func (w *Window[T]) GetAccumulate(buf, result []T, target, disp int, op mpi.Op, opts ...mpi.Option) error {
	return w.do(combining("GetAccumulate", window.GetAccumulate, target, disp, op), buf, result, opts)
}

// Rput is [Window.Put] with a request that completes when buf may be reused. The data may not have arrived by then.
func (w *Window[T]) Rput(buf []T, target, disp int, opts ...mpi.Option) mpi.Request {
	return w.start(&window.Access{Call: "Rput", Verb: window.Put, Target: target, Disp: disp}, buf, nil, opts)
}

// Rget is [Window.Get] with a request that completes when buf holds the data.
func (w *Window[T]) Rget(buf []T, target, disp int, opts ...mpi.Option) mpi.Request {
	return w.start(&window.Access{Call: "Rget", Verb: window.Get, Target: target, Disp: disp}, nil, buf, opts)
}

// Raccumulate is [Window.Accumulate] with a request like that of [Window.Rput].
func (w *Window[T]) Raccumulate(buf []T, target, disp int, op mpi.Op, opts ...mpi.Option) mpi.Request {
	return w.start(combining("Raccumulate", window.Accumulate, target, disp, op), buf, nil, opts)
}

// RgetAccumulate is [Window.GetAccumulate] with a request that completes when result holds the data.
func (w *Window[T]) RgetAccumulate(buf, result []T, target, disp int, op mpi.Op, opts ...mpi.Option) mpi.Request {
	return w.start(combining("RgetAccumulate", window.GetAccumulate, target, disp, op), buf, result, opts)
}

// FetchAndOp combines v into one element of the target's, and returns what that was. It has taken effect when it returns.
func (w *Window[T]) FetchAndOp(v T, target, disp int, op mpi.Op) (old T, err error) {
	err = w.untyped().Fetch(target, disp, w.element(), reduce.Op(op), bytesOfOne(&v), nil)
	return v, err
}

// CompareAndSwap stores v in one element of the target's if that has the same
// bits as compare, and returns what it was. It has taken effect when it returns.
func (w *Window[T]) CompareAndSwap(v, compare T, target, disp int) (old T, err error) {
	err = w.untyped().Fetch(target, disp, w.element(), reduce.Replace, bytesOfOne(&v), bytesOfOne(&compare))
	return v, err
}

func bytesOfOne[T any](v *T) []byte { return bytesOf(unsafe.Slice(v, 1)) }

func combining(call string, verb window.Verb, target, disp int, op mpi.Op) *window.Access {
	return &window.Access{Call: call, Verb: verb, Op: reduce.Op(op), Target: target, Disp: disp}
}

func (w *Window[T]) copy(call string, verb window.Verb, buf []T, target, disp int, opts []mpi.Option) error {
	own := datatype.Buffer{Base: unsafe.Pointer(unsafe.SliceData(buf)), Count: len(buf), Type: w.element()}
	layout := option.Layout{Type: own.Type, Count: own.Count}
	if len(opts) > 0 {
		a := window.Access{Call: call, Verb: verb}
		a.Refusal = describe(&a, buf, buf, opts)
		if a.Refusal != nil {
			return w.untyped().Do(&a)
		}
		own, layout = a.Own(), a.Layout
	}
	return w.untyped().Copy(own, target, disp, layout, verb, call)
}

func (w *Window[T]) do(a *window.Access, origin, result []T, opts []mpi.Option) error {
	a.Refusal = describe(a, origin, result, opts)
	return w.untyped().Do(a)
}

func (w *Window[T]) start(a *window.Access, origin, result []T, opts []mpi.Option) mpi.Request {
	a.Refusal = describe(a, origin, result, opts)
	return mpi.Request(w.untyped().Start(a))
}

// describe fills in the buffers of an access, and its layout at the target.
func describe[T any](a *window.Access, origin, result []T, opts []mpi.Option) error {
	if len(opts) == 0 && a.Verb == window.Accumulate {
		elem, err := datatype.Of[T]()
		a.Origin, _ = option.Whole(origin, elem)
		a.Layout = option.Layout{Type: elem, Count: len(origin)}
		return err
	}
	allowed := option.As | option.TargetAs
	if a.Verb == window.GetAccumulate {
		allowed |= option.Layouts
	}
	set, err := option.Parse(opts, allowed)
	if err != nil {
		return err
	}
	sends := a.Verb != window.Get && a.Op != reduce.NoOp
	var unit int
	if sends || a.Verb == window.Accumulate {
		if a.Origin, unit, err = option.Buffer(origin, set.Send); err != nil {
			return err
		}
	}
	size := a.Origin.Size()
	if a.Verb != window.Put && a.Verb != window.Accumulate {
		if a.Result, unit, err = option.Buffer(result, set.Recv); err != nil {
			return err
		}
		if !sends {
			size = a.Result.Size()
		}
	}
	if a.Layout = set.Target; a.Layout.Type == nil && unit > 0 {
		a.Layout.Type, _ = datatype.Of[T]() // option.Buffer has checked it
		if a.Layout.Count = size / unit; size%unit != 0 {
			return errs.New(errs.Type, "%d bytes are no whole number of %v; use TargetAs", size, a.Layout.Type)
		}
	}
	return nil
}
