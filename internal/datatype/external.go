package datatype

import (
	"encoding/binary"
	"slices"
)

// External32 is the packed form with every number big-endian (MPI 5.0, section 14.5.2). The standard's table
// gives each kind the size that it has in memory, so an offset means the same byte of the same element in both.
// The C types for which it does not, such as long, go through [Recast] first.

// ExternalSize returns the bytes of one item in external32.
func (t *Type) ExternalSize() int { return t.size }

// PackExternal is [Buffer.Pack] into external32. The range may begin and end inside an element.
func (b Buffer) PackExternal(dst []byte, offset int) {
	for dst = b.clip(dst, offset); len(dst) > 0; {
		c := b.Type.nextChunk(offset, len(dst))
		b.Pack(dst[:c.size], c.native)
		b.Type.convert(dst[:c.size], c)
		dst, offset = dst[c.size:], offset+c.size
	}
}

// UnpackExternal is [Buffer.Unpack] from external32. The range may begin and end inside an element.
// It does not change src.
func (b Buffer) UnpackExternal(src []byte, offset int) {
	var stage [stageSize]byte
	for src = b.clip(src, offset); len(src) > 0; {
		c := b.Type.nextChunk(offset, len(src))
		copy(stage[:], src[:c.size])
		b.Type.convert(stage[:c.size], c)
		b.Unpack(stage[:c.size], c.native)
		src, offset = src[c.size:], offset+c.size
	}
}

// A chunk is a range of external32 that is converted in one step: whole words, or a fragment of one.
type chunk struct {
	native, size int // the same bytes in the packed form
	fragment     bool
}

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// nextChunk returns the first chunk of the n bytes of external32 at the offset.
func (t *Type) nextChunk(offset, n int) chunk {
	into, width := t.wordAt(offset)
	if into == 0 && n >= width {
		n = min(n, stageSize)
		excess, _ := t.wordAt(offset + n)
		return chunk{native: offset, size: n - excess}
	}
	c := chunk{native: offset, size: min(n, width-into), fragment: true}
	if littleEndian {
		c.native = offset - into + width - (into + c.size)
	}
	return c
}

// wordAt returns how far a packed offset lies into its word, and the width of that word.
func (t *Type) wordAt(offset int) (into, width int) {
	_, kind, into := t.locate(offset)
	return into % kind.wordSize(), kind.wordSize()
}

// wordSize returns the width of the numbers of which an element consists.
func (k Kind) wordSize() int {
	if k == KindComplex64 || k == KindComplex128 || k >= KindComplex32 {
		return k.Size() / 2
	}
	return k.Size()
}

// convert turns the bytes of a chunk from either form into the other, in place.
func (t *Type) convert(data []byte, c chunk) {
	if c.fragment {
		if littleEndian {
			slices.Reverse(data)
		}
		return
	}
	t.signature(c.native, c.size, func(kind Kind, bytes int) bool {
		convertWords(kind, data[:bytes])
		data = data[bytes:]
		return true
	})
}

func convertWords(kind Kind, data []byte) {
	switch width := kind.wordSize(); {
	case kind == KindBool:
		// Any byte but zero is true in external32, while a Go bool must be 0 or 1.
		for i, v := range data {
			data[i] = min(v, 1)
		}
	case width == 2:
		for ; len(data) >= 2; data = data[2:] {
			binary.BigEndian.PutUint16(data, binary.NativeEndian.Uint16(data))
		}
	case width == 4:
		for ; len(data) >= 4; data = data[4:] {
			binary.BigEndian.PutUint32(data, binary.NativeEndian.Uint32(data))
		}
	case width == 8:
		for ; len(data) >= 8; data = data[8:] {
			binary.BigEndian.PutUint64(data, binary.NativeEndian.Uint64(data))
		}
	case width == 16 && littleEndian:
		for ; len(data) >= 16; data = data[16:] {
			slices.Reverse(data[:16])
		}
	}
}
