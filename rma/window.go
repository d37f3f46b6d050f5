package rma

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/window"
	"github.com/tutti-mpi/tutti/mpi"
)

// Window is a rank's handle on memory that all ranks of a communicator expose
// to each other. Its methods are safe from any goroutine.
type Window[T any] struct {
	core    *window.Window
	elem    *datatype.Type
	promise Assert
}

// Flavor says which function made a window.
type Flavor int

// The flavors.
const (
	FlavorCreate   = Flavor(window.Created)
	FlavorAllocate = Flavor(window.Allocated)
	FlavorShared   = Flavor(window.Shared)
	FlavorDynamic  = Flavor(window.Dynamic)
)

// Allocate makes a window of n zeroed elements a rank; n may differ between them. It is collective,
// and fails on all ranks if it does on one. On one host its accesses are plain loads and stores.
func Allocate[T any](c *mpi.Comm, n int, opts ...mpi.Option) (*Window[T], error) {
	return open[T]("Allocate", c, sized[T](window.Allocated, n), opts)
}

// AllocateShared is [Allocate] for ranks that share a host, whose parts
// follow one another in rank order. [Window.SharedQuery] returns any of them.
// If all give the hint "alloc_shared_noncontig" as "true", each part starts a cache line instead.
func AllocateShared[T any](c *mpi.Comm, n int, opts ...mpi.Option) (*Window[T], error) {
	return open[T]("AllocateShared", c, sized[T](window.Shared, n), opts)
}

// Create is [Allocate] with memory that the caller has. On one host it is nearly as fast if that is from
// [mpi.Alloc]. Other memory is reached through a shared buffer or the kernel, so a flush costs a round trip.
func Create[T any](c *mpi.Comm, buf []T, opts ...mpi.Option) (*Window[T], error) {
	return open[T]("Create", c, window.Spec{Flavor: window.Created, Mem: bytesOf(buf)}, opts)
}

// CreateDynamic is [Create] with no memory, until a rank calls [Window.Attach].
func CreateDynamic[T any](c *mpi.Comm, opts ...mpi.Option) (*Window[T], error) {
	return open[T]("CreateDynamic", c, window.Spec{Flavor: window.Dynamic}, opts)
}

func sized[T any](flavor window.Flavor, n int) window.Spec {
	if size := sizeOf[T](); size > 0 && n > math.MaxInt/size {
		return window.Spec{Flavor: flavor, Refusal: errs.New(errs.NoMem, "%d elements of %d bytes", n, size)}
	}
	return window.Spec{Flavor: flavor, Size: max(n, -1) * sizeOf[T]()}
}

func open[T any](call string, c *mpi.Comm, spec window.Spec, opts []mpi.Option) (*Window[T], error) {
	set, badOption := option.Parse(opts, option.WithInfo)
	elem, err := datatype.Of[T]()
	switch spec.Unit, spec.Info = sizeOf[T](), set.Info; {
	case badOption != nil:
		spec.Refusal = badOption
	case err != nil:
		spec.Refusal = err
	case elem.Size() == 0:
		spec.Refusal = errs.New(errs.Type, "%v holds no data", elem)
	}
	core, err := window.New(call, (*comm.Comm)(c), spec)
	if err != nil {
		return nil, err
	}
	return &Window[T]{core: core, elem: elem}, nil
}

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}

// bytesOf and elementsOf are sound because a window is made only for a T
// without pointers, and each rank's part is aligned for its own T.
func bytesOf[T any](buf []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(buf))), len(buf)*sizeOf[T]())
}

func elementsOf[T any](mem []byte) []T {
	if len(mem) == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&mem[0])), len(mem)/sizeOf[T]())
}

// element returns nil for a nil window.
func (w *Window[T]) element() *datatype.Type {
	if w == nil {
		return nil
	}
	return w.elem
}

func (w *Window[T]) untyped() *window.Window {
	if w == nil {
		return nil
	}
	return w.core
}

// Free is collective, and takes back the memory that Allocate gave, which must not
// be used afterwards. While any rank has an epoch open, it fails on all with [ErrSync].
func (w *Window[T]) Free() error { return w.untyped().Free("Free") }

// Local returns this rank's part. It is nil in a dynamic window, and after Free.
func (w *Window[T]) Local() []T { return elementsOf[T](w.untyped().Local()) }

// SharedQuery returns a rank's part, for plain loads and stores, or nil if
// they cannot reach it. [mpi.ProcNull] stands for the first rank whose part is not empty.
func (w *Window[T]) SharedQuery(rank int) ([]T, error) {
	mem, _, err := w.untyped().SharedQuery("SharedQuery", rank)
	return elementsOf[T](mem), err
}

// Attach adds buf to this rank's part of a dynamic window. Others reach
// buf[i] at displacement disp+i, once this rank has told them disp.
func (w *Window[T]) Attach(buf []T) (disp int, err error) {
	return w.untyped().Attach("Attach", bytesOf(buf))
}

// Detach undoes the Attach of buf. Its displacements are never valid again.
func (w *Window[T]) Detach(buf []T) error { return w.untyped().Detach("Detach", bytesOf(buf)) }

// Flavor returns the way in which the window was made.
func (w *Window[T]) Flavor() Flavor { return Flavor(w.untyped().Flavor()) }

// Revoke makes the calls that wait for another rank fail with [mpi.ErrRevoked], on all ranks of the window.
func (w *Window[T]) Revoke() error {
	return onComm(w, "Revoke", func(c *mpi.Comm) error { return c.Revoke() })
}

// Group returns the ranks of the window.
func (w *Window[T]) Group() (mpi.Group, error) { return ofComm(w, "Group", (*mpi.Comm).Group) }

// Name returns the name that this rank gave the window.
func (w *Window[T]) Name() (string, error) { return ofComm(w, "Name", (*mpi.Comm).Name) }

// SetName names the window, on this rank.
func (w *Window[T]) SetName(name string) error {
	return onComm(w, "SetName", func(c *mpi.Comm) error { return c.SetName(name) })
}

// Info returns the hints in effect, with their defaults (MPI 5.0, section 12.2.7).
func (w *Window[T]) Info() (mpi.Info, error) { return ofComm(w, "Info", (*mpi.Comm).Info) }

// SetInfo changes hints. It ignores unknown keys, bad values, and the hints that lay out memory.
func (w *Window[T]) SetInfo(info mpi.Info) error {
	return onComm(w, "SetInfo", func(c *mpi.Comm) error { return c.SetInfo(info) })
}

// ofComm asks the window's own communicator.
func ofComm[T, R any](w *Window[T], call string, get func(*mpi.Comm) (R, error)) (result R, err error) {
	err = onComm(w, call, func(c *mpi.Comm) (err error) {
		result, err = get(c)
		return err
	})
	return result, err
}

func onComm[T any](w *Window[T], call string, f func(*mpi.Comm) error) error {
	c, err := w.untyped().Comm(call)
	if err != nil {
		return err
	}
	return f((*mpi.Comm)(c))
}
