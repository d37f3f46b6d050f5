package reduce

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Local is MPI_Reduce_local: it sets the first in.Count items of inout to
// in op inout. Both buffers have the same type.
func (o Op) Local(in, inout datatype.Buffer) error {
	if o == Avg {
		return errNoAverage
	}
	k, err := o.Bind(in.Type)
	if err != nil {
		return err
	}
	if inout.Count < in.Count {
		return errs.New(errs.Buffer, "inout has %d elements, fewer than the %d of in", inout.Count, in.Count)
	}
	inout.Count = in.Count
	if overlap(in, inout) {
		return errs.New(errs.Buffer, "in and inout overlap")
	}
	k.Apply(inout, in, inout)
	return nil
}

// overlap compares two buffers of one type and count. Of layouts with holes,
// which may rightly interleave, it sees only those that start together.
func overlap(a, b datatype.Buffer) bool {
	// A plain slice is solid for this purpose, even if its elements have padding.
	if _, contiguous := a.Contiguous(); !contiguous && a.Type.GoType() == nil {
		return same(a, b)
	}
	lo, hi := a.Type.Span(a.Count)
	x, y := a.Address(), b.Address()
	return max(x, y)-min(x, y) < uintptr(hi-lo)
}
