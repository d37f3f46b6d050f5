package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Foreign is an operation that is written in C. It takes any datatype, in that type's layout.
type Foreign struct {
	// Combine sets inout to in op inout.
	Combine func(in, inout datatype.Buffer)
	// OnCaller reports whether the running goroutine is a thread of the program, inside one of its calls.
	OnCaller func() bool
	// Confined says that Combine may run only there.
	Confined bool
}

// Op returns f as an operation.
func (f *Foreign) Op(commutative bool) Op {
	return Op{&definition{name: "an op from MPI_Op_create", code: opUser, commutative: commutative, user: f}}
}

// Foreign returns the operation if it is such a one, or else nil.
func (k Kernel) Foreign() *Foreign {
	f, _ := k.def.user.(*Foreign)
	return f
}

func (*Foreign) suits(*datatype.Type) bool { return true }

func (f *Foreign) apply(dst, left, right datatype.Buffer) {
	if !same(dst, left) {
		assign(dst, right)
		f.Combine(left, dst)
		return
	}
	spare := dst
	bytes, offset := dst.Type.Room(dst.Count)
	spare.Base, spare.Offset = unsafe.Pointer(unsafe.SliceData(make([]byte, bytes))), offset
	datatype.Copy(spare, right)
	f.Combine(left, spare)
	datatype.Copy(dst, spare)
}
