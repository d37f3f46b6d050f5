package reduce

import "github.com/tutti-mpi/tutti/internal/datatype"

// mixedBlock is how many bytes of items are taken field by field at a time, which keeps them in the cache.
const mixedBlock = 8 << 10

// eachStretch calls use for every run of b's memory that holds numbers of one kind, in no fixed order.
// The cuts depend on the type and the count alone.
func eachStretch(b datatype.Buffer, use func(kind datatype.Kind, disp, bytes int)) {
	t := b.Type
	if kind, uniform := t.Uniform(); uniform {
		for disp, bytes := range t.Runs(0, b.Size()) {
			use(kind, disp, bytes)
		}
		return
	}
	// Walking the type costs more than combining a field, so each walk serves a block of items.
	extent, block := t.Extent(), max(mixedBlock/t.Size(), 1)
	for first := 0; first < b.Count; first += block {
		end, packed := min(first+block, b.Count), 0
		for disp, length := range t.Runs(0, t.Size()) {
			for kind, bytes := range t.Signature(packed, length) {
				for item := first; item < end; item++ {
					use(kind, item*extent+disp, bytes)
				}
				disp += bytes
			}
			packed += length
		}
	}
}

// applyMixed combines items whose numbers are of several kinds.
func applyMixed(row *[kinds]routine, dst, left, right datatype.Buffer) {
	eachStretch(dst, func(kind datatype.Kind, disp, bytes int) {
		row[kind].run(at(dst, disp), at(left, disp), at(right, disp), bytes)
	})
}
