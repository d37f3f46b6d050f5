package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// form says how a Side describes its blocks.
type form uint8

const (
	uniform form = iota // by one count
	counted             // by a count and a displacement each
	typed               // by a count, a displacement in bytes and a type each
)

// blocks is a buffer divided into one block for each peer.
type blocks struct {
	// buf.Count is the items of a block. With counts, it is the items for each one counted.
	buf            datatype.Buffer
	longer         int  // without counts, so many leading blocks have one item more
	repeated       bool // every block is buf itself
	counts, displs []int
	types          []*datatype.Type

	// Block cursor begins at position, if packed. Visiting blocks in order
	// thus costs constant time each, with no table of offsets.
	cursor, position int
}

func (side *Side) blocks(f form) blocks {
	b := blocks{buf: side.Buffer}
	if f != uniform {
		b.buf.Count, b.counts, b.displs = 1, side.Counts, side.Displs
	}
	if f == typed {
		b.types = side.Types
	}
	return b
}

// split divides buf into n blocks whose lengths differ by at most one item.
func split(buf datatype.Buffer, n int) blocks {
	return blocks{buf: buf.Slice(0, buf.Count/n), longer: buf.Count % n}
}

// start returns where block i begins if the blocks are packed: in items, or in bytes with types.
func (b *blocks) start(i int) int {
	if b.counts == nil {
		return i*b.buf.Count + min(i, b.longer)
	}
	if b.types == nil {
		b.position += (sum(b.counts[min(b.cursor, i):i]) - sum(b.counts[i:max(b.cursor, i)])) * b.buf.Count
		b.cursor = i
	}
	for ; b.cursor < i; b.cursor++ {
		b.position += b.width(b.cursor)
	}
	for ; b.cursor > i; b.cursor-- {
		b.position -= b.width(b.cursor - 1)
	}
	return b.position
}

func sum(counts []int) (total int) {
	for _, n := range counts {
		total += n
	}
	return total
}

// countsNone reports whether block i has a count of 0. It spares a sparse call the cost of at.
func (b *blocks) countsNone(i int) bool { return i < len(b.counts) && b.counts[i] == 0 }

// width returns the bytes of a block that has a type of its own.
func (b *blocks) width(i int) int {
	if b.counts[i] != 0 && b.types[i] != nil {
		return b.counts[i] * b.types[i].Extent()
	}
	return 0
}

// run returns the packed blocks from first up to end as one buffer.
func (b *blocks) run(first, end int) datatype.Buffer {
	start := b.start(first)
	return b.buf.Slice(start, b.start(end)-start)
}

// at returns block i.
func (b *blocks) at(i int) datatype.Buffer {
	switch {
	case b.repeated:
		return b.buf
	case b.types != nil:
		return datatype.Buffer{Base: b.buf.Base, Offset: b.buf.Offset + b.displacement(i), Count: b.counts[i], Type: b.types[i]}
	case b.displs != nil:
		return b.buf.Slice(b.displs[i], b.counts[i])
	}
	return b.run(i, i+1)
}

func (b *blocks) displacement(i int) int {
	if b.displs != nil {
		return b.displs[i]
	}
	return b.start(i)
}
