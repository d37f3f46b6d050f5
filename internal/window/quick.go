package window

import (
	"math/bits"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// The quick paths serve a direct window in an open epoch with no plan. Each may
// decline, having done nothing, and the caller then takes the general path.

// reachable returns a target that may be accessed with no more ado, or nil.
func (w *Window) reachable(rank int) *target {
	if w == nil || !w.quick || uint(rank) >= uint(len(w.targets)) {
		return nil
	}
	t := &w.targets[rank]
	if all := w.all.Load(); all != fenceInUse && all != lockedAll && t.epoch.Load() < started {
		return nil
	}
	return t
}

// Quick returns size bytes of a target's part for the caller to copy, or nil.
func (w *Window) Quick(rank, disp, size int) []byte {
	if t := w.reachable(rank); t != nil {
		overflow, at := bits.Mul(uint(disp), uint(t.unit))
		if overflow == 0 && at <= uint(len(t.mem)) && size <= len(t.mem)-int(at) {
			return t.mem[at:][:size]
		}
	}
	return nil
}

// QuickFetch is FetchAndOp on one number, whose bytes it replaces with the target's old ones.
func (w *Window) QuickFetch(rank, disp int, kind datatype.Kind, op reduce.Op, number []byte) bool {
	size := len(number)
	mem := w.Quick(rank, disp, size)
	if size != 4 && size != 8 || mem == nil || !aligned(mem, size) {
		return false
	}
	var u update
	switch op {
	case reduce.Sum:
		u.op = reduce.PackedSum(kind)
	case reduce.Replace:
		u.op = reduce.PackedReplace
	case reduce.NoOp:
		u.op = reduce.PackedNoOp
	default:
		return false
	}
	old, ok := wordAt(mem, size).native(&u, toBits(number))
	if ok {
		fromBits(number, old)
	}
	return ok
}

// QuickFlush is Flush.
func (w *Window) QuickFlush(rank int) bool {
	if w.reachable(rank) == nil {
		return false
	}
	memoryFence()
	return true
}

// memoryFence orders this goroutine's earlier loads and stores before its later ones.
func memoryFence() {
	var word atomic.Uint32
	word.Swap(1)
}
