package reduce

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Word combines numbers of 4 or 8 bytes that are held in the low bits of a word, so that neither need be in memory.
// The zero Word is none.
type Word uint8

const (
	wordAdd Word = 1 + iota
	wordAddFloat32
	wordAddFloat64
	wordAnd
	wordOr
	wordXor
	// WordReplace gives the left operand, and suits any bits.
	WordReplace
	wordKeep
)

// Word returns the form of o for one number of a kind, or 0 if o needs its kernel or does not suit the kind.
func (o Op) Word(kind datatype.Kind) Word {
	if o.def == nil {
		return 0
	}
	return words[o.def.code][kind]
}

var words = func() (table [opcodes][kinds]Word) {
	for kind := range kinds {
		table[opReplace][kind], table[opNoOp][kind] = WordReplace, wordKeep
		if kind >= datatype.KindInt8 && kind <= datatype.KindUint64 {
			table[opSum][kind] = wordAdd
			table[opBand][kind], table[opBor][kind], table[opBxor][kind] = wordAnd, wordOr, wordXor
		}
	}
	table[opSum][datatype.KindFloat32], table[opSum][datatype.KindFloat64] = wordAddFloat32, wordAddFloat64
	return table
}()

// Apply returns left op right.
func (w Word) Apply(left, right uint64) uint64 {
	switch w {
	case wordAdd:
		return left + right
	case wordAddFloat32:
		return uint64(math.Float32bits(math.Float32frombits(uint32(left)) + math.Float32frombits(uint32(right))))
	case wordAddFloat64:
		return math.Float64bits(math.Float64frombits(left) + math.Float64frombits(right))
	case wordAnd:
		return left & right
	case wordOr:
		return left | right
	case wordXor:
		return left ^ right
	case WordReplace:
		return left
	}
	return right
}
