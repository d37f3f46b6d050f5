package abi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// What MPICH's ABI has and the standard's cannot say. The numbers are those of cmd/libmpi/gen/mpich.txt.
const (
	mpichLB          = 0x2fe
	mpichUB          = 0x2ff
	mpichErrorsThrow = 0x147 // returns, whereupon MPICH's C++ library throws
	mpichDefaultDarg = -49767
)

// defaultDarg is not converted, since the standard's is a length that a block may have in MPICH.
var defaultDarg = mpiDistributeDfltDarg

func extendForMPICH() {
	defaultDarg = mpichDefaultDarg
	errhandlers.predefined[mpichErrorsThrow] = &errhandler{handle: mpichErrorsThrow}
	for h, name := range map[handle]string{mpichLB: "MPI_LB", mpichUB: "MPI_UB"} {
		predefine(h, must(datatype.Byte.Contiguous(0)), 0)
		handleNames[h] = name
	}
}

// withMarkedBounds gives a struct the bounds that MPI_LB and MPI_UB among its parts set.
func withMarkedBounds(t *datatype.Type, blockLens, displs []int, parts []*dtype) (*datatype.Type, error) {
	var lows, highs []int
	for i, part := range parts {
		switch {
		case blockLens[i] == 0:
		case part == datatypes.predefined[mpichLB]:
			lows = append(lows, displs[i])
		case part == datatypes.predefined[mpichUB]:
			highs = append(highs, displs[i])
		}
	}
	if lows == nil && highs == nil {
		return t, nil
	}
	// A part that has bounds of its own has brought its markers along.
	if lows == nil || t.HasSetBounds() {
		lows = append(lows, t.LowerBound())
	}
	if highs == nil || t.HasSetBounds() {
		highs = append(highs, t.LowerBound()+t.Extent())
	}
	return t.Resized(slices.Min(lows), slices.Max(highs)-slices.Min(lows))
}

// refuseFor raises an error that the layer for MPICH's ABI has found in a call. The layer returns the code itself.
func (c *Call) refuseFor(call address, class int, why address) {
	c.raise(nil, class, errs.In(call.text(), ownRank(), errs.New(errs.Class(class), "%s", why.text())))
}

// programsCaller returns where the current call returns into the program, which is further up if that calls through a library of MPICH's.
// Only a resident thread has a stack that C can unwind.
func (t *thread) programsCaller() uintptr {
	c := t.current
	for _, b := range guest.bindings {
		if c.caller-b.start < b.size && t.isResident != 0 {
			c.caller = guest.findProgram.call(c.caller, 0, 0, 0, 0, 0)
			break
		}
	}
	return c.caller
}
