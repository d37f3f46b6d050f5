package window

import (
	"bytes"

	"github.com/tutti-mpi/tutti/internal/reduce"
)

// update is what an access does to packed bytes of its target. A Put is a Replace, and a Get a NoOp that fetches.
type update struct {
	op      reduce.Packed
	fetch   bool
	compare []byte // unless nil, what the bytes must be for op to apply
}

func (u *update) writes() bool { return u.op != reduce.PackedNoOp }

// change applies u to held, with the origin's operand. It reports whether that may have changed them.
func (u *update) change(held, operand []byte) bool {
	if !u.writes() || u.compare != nil && !bytes.Equal(held, u.compare) {
		return false
	}
	u.op.Apply(held, operand)
	return true
}
