package check

import (
	"fmt"
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// signature stands for a sequence of basic types. Equal sequences have equal
// hashes, whichever datatypes describe them.
type signature struct {
	bytes int
	hash  uint64
	raw   bool // it is all bytes, which may be the packed form of anything
	// For reports: so many of an item.
	count int
	item  string
}

func (w writer) signature(s signature) writer {
	return w.number(s.bytes).word(s.hash).flag(s.raw).number(s.count).text(s.item)
}

func (r *reader) signature() signature {
	return signature{r.number(), r.word(), r.flag(), r.number(), r.text()}
}

func (s signature) String() string {
	if s.bytes == 0 {
		return "nothing"
	}
	return fmt.Sprintf("%d %s", s.count, s.item)
}

// sameTypes compares two signatures of as many bytes.
func (s signature) sameTypes(other signature) bool { return s.raw || other.raw || s.hash == other.hash }

func signatureOf(b datatype.Buffer) signature { return signatureOfFirst(b.Type, b.Size()) }

// signatureOfFirst describes so many packed bytes of t, tiled without end.
func signatureOfFirst(t *datatype.Type, bytes int) signature {
	if bytes == 0 {
		return signature{}
	}
	if kind, ok := t.Uniform(); ok {
		return signature{bytes, run(kind, bytes).hash, kind == datatype.KindUint8, bytes / kind.Size(), t.NameOf(kind)}
	}
	item, count := mixedItems.get(t, describeItem), bytes/t.Size()
	return signature{bytes, item.repeat(count).then(sequenceOf(t, bytes%t.Size())).hash, false, count, item.text}
}

// A sequence is a polynomial in a fixed base, with a coefficient for each element.
// So it can be joined and repeated without a visit to every element.
type sequence struct{ hash, shift uint64 }

const base = 0x9e3779b97f4a7c15

var empty = sequence{0, 1}

func (s sequence) then(next sequence) sequence {
	return sequence{s.hash*next.shift + next.hash, s.shift * next.shift}
}

func (s sequence) repeat(n int) sequence {
	all := empty
	for ; n > 0; n, s = n/2, s.then(s) {
		if n%2 == 1 {
			all = all.then(s)
		}
	}
	return all
}

// run is so many bytes of one kind. Part of an element equals no whole one.
func run(kind datatype.Kind, bytes int) sequence {
	s := sequence{uint64(kind) + 2, base}.repeat(bytes / kind.Size())
	if bytes%kind.Size() != 0 {
		s = s.then(sequence{1, base})
	}
	return s
}

func sequenceOf(t *datatype.Type, bytes int) sequence {
	s := empty
	for kind, n := range t.Signature(0, bytes) {
		s = s.then(run(kind, n))
	}
	return s
}

// mixedItem is one item of a type with several kinds of element.
type mixedItem struct {
	sequence
	text string
}

var mixedItems cache[*datatype.Type, mixedItem]

func describeItem(t *datatype.Type) mixedItem {
	const most = 8
	var parts []string
	for kind, n := range t.Signature(0, t.Size()) {
		if len(parts) == most {
			parts = append(parts, "...")
			break
		}
		if n == kind.Size() {
			parts = append(parts, t.NameOf(kind))
		} else {
			parts = append(parts, fmt.Sprintf("%d %v", n/kind.Size(), t.NameOf(kind)))
		}
	}
	return mixedItem{sequenceOf(t, t.Size()), "{" + strings.Join(parts, ", ") + "}"}
}

// cache remembers the latest results of a pure function.
type cache[K comparable, V any] struct {
	mu      sync.RWMutex
	results map[K]V
}

const maxCached = 4096

func (c *cache[K, V]) get(key K, compute func(K) V) V {
	c.mu.RLock()
	result, known := c.results[key]
	c.mu.RUnlock()
	if known {
		return result
	}
	result = compute(key)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.results == nil || len(c.results) == maxCached {
		c.results = map[K]V{}
	}
	c.results[key] = result
	return result
}
