package file

import (
	"encoding/binary"
	"iter"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// A list tells an aggregator where a rank's runs are in its window. Each series is a word with its place
// and length, 32 bits each, and unless it is a single run another word with its stride and count.
const (
	wordSize = 8
	repeats  = 1 << 63 // marks a first word that has a second; no window is so long as to need the bit
)

func appendSeries(list []byte, s datatype.Series) []byte {
	word := uint64(s.Disp) | uint64(s.Length)<<32
	if s.Count > 1 {
		list = binary.LittleEndian.AppendUint64(list, word|repeats)
		word = uint64(s.Stride) | uint64(s.Count)<<32
	}
	return binary.LittleEndian.AppendUint64(list, word)
}

// listed yields the series of a list, with their places counted from origin in the window.
func listed(list []byte, origin int) iter.Seq[datatype.Series] {
	return func(yield func(datatype.Series) bool) {
		for ; len(list) > 0; list = list[wordSize:] {
			word := binary.LittleEndian.Uint64(list)
			s := datatype.Series{Disp: int(uint32(word)) - origin, Length: int(word &^ repeats >> 32), Count: 1}
			if word&repeats != 0 {
				list = list[wordSize:]
				word = binary.LittleEndian.Uint64(list)
				s.Stride, s.Count = int(uint32(word)), int(word>>32)
			}
			if !yield(s) {
				return
			}
		}
	}
}
