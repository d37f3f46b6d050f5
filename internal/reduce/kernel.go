package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Kernel is an Op bound to a datatype that it suits. The zero Kernel is none.
type Kernel struct {
	def     *definition
	routine *routine // set only where one routine serves the whole type
}

// Op returns the operation that was bound.
func (k Kernel) Op() Op { return Op{k.def} }

// Commutative reports whether the operands may be swapped.
func (k Kernel) Commutative() bool { return k.Op().Commutative() }

// User reports whether Apply runs the program's own code.
func (k Kernel) User() bool { return k.def != nil && k.def.code == opUser }

// Apply sets dst to left op right. All three have the same count, and the type
// that k was bound to. dst is exactly left, exactly right, or apart from both.
// Only dst is written, and none of its holes.
func (k Kernel) Apply(dst, left, right datatype.Buffer) {
	size := dst.Size()
	if size == 0 {
		return
	}
	if k.routine != nil {
		if _, ok := dst.Contiguous(); ok {
			lo, _ := dst.Type.TrueBounds()
			k.routine.run(at(dst, lo), at(left, lo), at(right, lo), size)
		} else {
			k.routine.runScattered(dst, left, right)
		}
		return
	}
	switch k.def.code {
	case opUser:
		k.def.user.apply(dst, left, right)
	case opReplace:
		assign(dst, left)
	case opNoOp:
		assign(dst, right)
	case opMinLoc, opMaxLoc:
		applyPairs(dst, left, right, k.def.code == opMaxLoc)
	default:
		applyMixed(k.def.loops(), dst, left, right)
	}
}

// at returns the address at a displacement of b's layout. It is sound for
// displacements that hold data, since a Buffer's layout lies within its memory.
func at(b datatype.Buffer, disp int) unsafe.Pointer { return unsafe.Add(b.Base, b.Offset+disp) }

// same reports whether two buffers of one type and count are the same memory.
func same(a, b datatype.Buffer) bool { return a.Address() == b.Address() }

func assign(dst, src datatype.Buffer) {
	if !same(dst, src) {
		datatype.Copy(dst, src)
	}
}
