package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// mixedBlock is how many bytes of items are taken field by field at a time, which keeps them in the cache.
const mixedBlock = 8 << 10

// A stretch is a run of memory that holds numbers of one kind, in each of count items in a row.
type stretch struct {
	kind               datatype.Kind
	disp, bytes, count int
}

// eachStretch covers b's data in no fixed order. The cuts depend on the type and the count alone.
func eachStretch(b datatype.Buffer, use func(stretch)) {
	t := b.Type
	if kind, uniform := t.Uniform(); uniform {
		for disp, bytes := range t.Runs(0, b.Size()) {
			use(stretch{kind, disp, bytes, 1})
		}
		return
	}
	// Walking the type costs more than combining a field, so each walk serves a block of items.
	extent, block := t.Extent(), max(mixedBlock/t.Size(), 1)
	for first := 0; first < b.Count; first += block {
		count, packed := min(block, b.Count-first), 0
		for disp, length := range t.Runs(0, t.Size()) {
			for kind, bytes := range t.Signature(packed, length) {
				use(stretch{kind, first*extent + disp, bytes, count})
				disp += bytes
			}
			packed += length
		}
	}
}

// applyMixed combines items whose numbers are of several kinds.
func applyMixed(row *[kinds]routine, dst, left, right datatype.Buffer) {
	extent := dst.Type.Extent()
	eachStretch(dst, func(s stretch) {
		routine := &row[s.kind]
		run := routine.portable
		if s.bytes >= blockBytes {
			run = routine.run
		}
		d, l, r := at(dst, s.disp), at(left, s.disp), at(right, s.disp)
		for i := range s.count {
			run(unsafe.Add(d, i*extent), unsafe.Add(l, i*extent), unsafe.Add(r, i*extent), s.bytes)
		}
	})
}
