package file

import (
	"slices"
	"sync"
)

const (
	// stageSize bounds the memory that an independent access takes to convert, and to sieve.
	stageSize = 1 << 20
	// memoryPage is the usual size of a page. Only speed depends on it.
	memoryPage = 4 << 10
)

// A stage starts on a page, as all large allocations do, and has room for congruent.
type stage [stageSize + memoryPage]byte

var stages = sync.Pool{New: func() any { return new(stage) }}

// congruent returns n bytes of room that lie in their pages as the file's do from at on. Some x86
// processors copy eight times slower to a place that is a few bytes further into its page than the source is.
func congruent(room []byte, at int64, n int) []byte { return room[at%memoryPage:][:n] }

func grown(b []byte, n int) []byte { return slices.Grow(b[:0], n)[:n] }
