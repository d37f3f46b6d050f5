package file

import (
	"iter"
	"math"
	"math/bits"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// bitmap is a set of small numbers.
type bitmap []uint64

func (b *bitmap) reset(n int) { *b = append((*b)[:0], make([]uint64, n/64+1)...) }

func (b bitmap) set(from, to int) {
	first, last := from/64, to/64
	head, tail := uint64(math.MaxUint64)<<(from%64), uint64(1)<<(to%64)-1
	if first == last {
		b[first] |= head & tail
		return
	}
	b[first] |= head
	for i := first + 1; i < last; i++ {
		b[i] = math.MaxUint64
	}
	b[last] |= tail
}

// A series of at least patternRuns runs, at most patternStride apart, is set a word at a time.
const (
	patternRuns   = 256
	patternStride = 128
)

// setSeries takes runs that increase.
func (b bitmap) setSeries(s datatype.Series) {
	if s.Count < patternRuns || s.Stride > patternStride {
		b.setRuns(s.Disp, s.Length, s.Stride, s.Count)
		return
	}
	// 64 runs take Stride words, after which the words repeat. They do so from the second word on,
	// as the first lacks the run before, and up to the last whole one.
	var room [patternStride + 8]uint64
	pattern := bitmap(room[:])
	pattern.setRuns(s.Disp%64, s.Length, s.Stride, 64+128/s.Stride+1)
	first, last := s.Disp/64, s.End()/64
	b[first] |= pattern[0]
	for rest := b[first+1 : last]; len(rest) > 0; {
		n := min(s.Stride, len(rest))
		for i, word := range pattern[1 : 1+n] {
			rest[i] |= word
		}
		rest = rest[n:]
	}
	b[last] |= pattern[1+(last-first-1)%s.Stride] & (1<<(s.End()%64) - 1)
}

func (b bitmap) setRuns(at, length, stride, count int) {
	for i := range count {
		b.set(at+i*stride, at+i*stride+length)
	}
}

// next returns the first number from at on that is in the set, or with all of flip set, that is not.
func (b bitmap) next(at int, flip uint64) int {
	for i := at / 64; i < len(b); i++ {
		if word := (b[i] ^ flip) >> (at % 64); word != 0 {
			return at + bits.TrailingZeros64(word)
		}
		at = (i + 1) * 64
	}
	return at
}

// ranges yields the start and the end of each run of members.
func (b bitmap) ranges() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for from := b.next(0, 0); from < 64*len(b); {
			to := b.next(from, math.MaxUint64)
			if !yield(from, to) {
				return
			}
			from = b.next(to, 0)
		}
	}
}
