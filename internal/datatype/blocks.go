package datatype

import (
	"math"
	"math/bits"
)

// placeBlocks places blocks of old in an empty outline. There is a length for each block, or one for all, and
// the displacements count in scale bytes. Lists may have millions of blocks, so none gets an allocation of its own
// unless its length is rare.
func (o *outline) placeBlocks(old *shape, blockLens, displs []int, scale int) {
	long := len(displs) > spliceLimit
	switch {
	case long && old.size > 0 && scale != 0 && evenBlocks(blockLens, displs):
		o.place(old, o.mul(displs[0], scale), blockLens[0], old.extent)
		o.repeat(0, len(displs), o.mul(o.sub(displs[1], displs[0]), scale))
	case o.placeRuns(old, blockLens, displs, scale):
	case long:
		o.placeShared(old, blockLens, displs, scale)
	default:
		o.list.parts = make([]part, 0, len(displs))
		for i, disp := range displs {
			if n := blockLens[min(i, len(blockLens)-1)]; n > 0 {
				o.place(old, o.mul(disp, scale), n, old.extent)
			}
		}
	}
}

// evenBlocks reports whether two or more blocks are those of a vector, and not empty.
func evenBlocks(blockLens, displs []int) bool {
	for _, n := range blockLens {
		if n != blockLens[0] || n == 0 {
			return false
		}
	}
	stride := displs[1] - displs[0]
	for i, disp := range displs[1:] {
		if disp-displs[i] != stride {
			return false
		}
	}
	return true
}

// placeRuns is placeBlocks if each block is one run. It declines numbers so large that it would have to check each step.
func (o *outline) placeRuns(old *shape, blockLens, displs []int, scale int) bool {
	const limit = 1 << (bits.UintSize/2 - 2) // so that a sum of a few products fits
	size, lb := old.size, old.trueLB
	if !old.layout.isRun() || old.extent != size || old.sticky || uint(size|lb) >= limit {
		return false
	}
	l := list{parts: make([]part, 0, len(displs))}
	lo, hi, last, order := math.MaxInt, math.MinInt, math.MinInt, Increasing
	tail := old.trueUB - old.lastDisp
	for i, disp := range displs {
		n := blockLens[min(i, len(blockLens)-1)]
		if uint(n|(disp+limit/2)) >= limit || l.size >= limit*limit {
			return false
		}
		if n == 0 {
			continue
		}
		start := disp*scale + lb
		order = max(order, orderAt(start, last, hi))
		l.addPart(start, n*size, nil)
		lo, hi, last = min(lo, start), max(hi, l.runEnd), l.runEnd-tail
	}
	if l.size > 0 {
		o.shape = shape{size: l.size, trueLB: lo, trueUB: hi, lastDisp: last, align: old.align, order: order}
		o.list = l
	}
	return true
}

// placeShared is placeBlocks where blocks of one length share a piece.
func (o *outline) placeShared(old *shape, blockLens, displs []int, scale int) {
	entries := 0
	for i := range displs {
		entries += old.layout.entries(blockLens[min(i, len(blockLens)-1)])
	}
	o.list.parts = make([]part, 0, entries)

	var recent [64]struct { // by length
		length int
		layout *piece
	}
	for i, disp := range displs {
		n := blockLens[min(i, len(blockLens)-1)]
		if n == 0 {
			continue
		}
		at := o.mul(disp, scale)
		if !o.cover(old, at, n, old.extent) {
			continue
		}
		block := &recent[uint(n)%uint(len(recent))]
		if block.length != n {
			block.length, block.layout = n, new(old.layout)
			block.layout.repeat(n, old.extent)
		}
		if block.layout.splices() {
			o.list.splice(block.layout, at)
		} else {
			o.list.addPart(at, n*old.size, block.layout)
		}
	}
}

// entries estimates how many parts n copies of p add to a list.
func (p *piece) entries(n int) int {
	if n > spliceLimit || !p.splices() {
		return 1
	}
	if unrolled := n * p.count * max(len(p.parts), 1); unrolled <= spliceLimit {
		return unrolled
	}
	return 1
}
