package abi

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// sectionCopies has the sizes of the copies that stand in for Fortran's array sections, during the calls that take them.
var sectionCopies struct {
	count atomic.Int32 // spares other programs the search
	bytes sync.Map     // by address
}

// boundCopy notes the size of a copy, or with 0 forgets it.
func (*Call) boundCopy(start address, bytes int) {
	if bytes > 0 {
		sectionCopies.bytes.Store(start, bytes)
		sectionCopies.count.Add(1)
	} else {
		sectionCopies.bytes.Delete(start)
		sectionCopies.count.Add(-1)
	}
}

// limitOf returns the size of the copy that b is, and then makes b count from its start. Other memory is unlimited.
func limitOf(b *datatype.Buffer) int {
	if sectionCopies.count.Load() == 0 {
		return coll.Unlimited
	}
	return findLimit(b)
}

func findLimit(b *datatype.Buffer) int {
	bytes, found := sectionCopies.bytes.Load(address(b.Offset))
	if !found {
		return coll.Unlimited
	}
	b.Base, b.Offset = unsafe.Pointer(at[byte](address(b.Offset))), 0
	return bytes.(int)
}

// withinCopy returns b, unless it overruns a copy.
func withinCopy(b datatype.Buffer) datatype.Buffer {
	relative := b
	if limit := limitOf(&relative); limit != coll.Unlimited && !relative.Within(limit) {
		refuseOverrun(b.Type, b.Count, limit)
	}
	return b
}

func refuseOverrun(t *datatype.Type, count, size int) {
	lo, hi := t.Span(count)
	fail(errs.Buffer, "the data lies in bytes %d to %d of an array section of %d bytes", lo, hi, size)
}
