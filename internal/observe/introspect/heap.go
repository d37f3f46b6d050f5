package introspect

import (
	"encoding/binary"
	"os"
	"strconv"
	"strings"
	"sync"
)

// glibc's malloc puts a word before each block, with the distance to the next block and three flags. The program's
// data may look like such a word, so one counts only if the chain of them leads to it from the start of the heap, and
// on to exactly its end. No other allocator's heap passes that test. The arenas of other threads are not read.

type header uintptr

const (
	previousInUse header = 1 << iota
	mappedAlone
	inOtherArena

	blockAlignment = 16
	leastBlock     = 32
)

func (h header) size() uintptr { return uintptr(h &^ (previousInUse | mappedAlone | inOtherArena)) }

func (h header) plausible() bool {
	return h.size() >= leastBlock && h.size()%blockAlignment == 0 && h&(mappedAlone|inOtherArena) == 0
}

func headerOf(block uintptr) header {
	word, _ := wordAt(block - wordSize)
	return header(word)
}

// Block is memory that malloc has returned.
type Block struct {
	Address uintptr
	// Room is what the block can hold, which may be a little more than was asked for.
	Room  int
	Freed bool
}

var (
	// cachedMark is the second word of each freed block that a thread keeps for its next malloc, or 0.
	cachedMark uintptr
	// steps is how many headers may yet be visited. Each question earns some, so that walks cost a bounded time for each.
	steps = 1 << 24
)

const stepsPerQuestion = 256

// StudyFreed takes a short block that was zero, and has just been freed.
func StudyFreed(block uintptr) {
	mu.Lock()
	defer mu.Unlock()
	cachedMark, _ = wordAt(block + wordSize)
}

func isMarked(block uintptr) bool {
	mark, _ := wordAt(block + wordSize)
	return mark != 0 && mark == cachedMark
}

// isCached reports whether a block is on one of the main thread's lists, whose heads are in the heap's first block.
// The mark alone proves nothing: a thread that ends leaves it in its blocks, which malloc then gives out again.
func isCached(block uintptr) bool {
	const mostHeads, longestList, linkShift = 256, 64, 12
	heads := heapStart() + blockAlignment
	if !isMarked(block) {
		return false
	}
	for i := range min(headerOf(heads).size()/wordSize, mostHeads) {
		at, _ := wordAt(heads + i*wordSize)
		for n := 0; n < longestList && at != 0 && isMarked(at); n++ {
			if at == block {
				return true
			}
			link, _ := wordAt(at)
			at = link ^ at>>linkShift
		}
	}
	return false
}

// UnfitBlock returns the block that starts at an address, if it has been freed or has no room for so many bytes.
func UnfitBlock(address uintptr, bytes int) (Block, bool) {
	mu.Lock()
	defer mu.Unlock()
	steps += stepsPerQuestion
	i, mapped := mappingOf(address)
	if !mapped || address%blockAlignment != 0 {
		return Block{}, false
	}
	var b Block
	switch path := mappings[i].path; {
	case path == "[heap]" && looksUnfit(address, bytes):
		b = walkHeap(address)
	case path == "" && address%uintptr(os.Getpagesize()) == blockAlignment && headerOf(address).size() < uintptr(bytes)+blockAlignment:
		b = walkMapping(address)
	}
	return b, b.Address == address && (b.Freed || b.Room < bytes)
}

// looksUnfit takes the word before an address at face value.
func looksUnfit(address uintptr, bytes int) bool {
	h := headerOf(address)
	if !h.plausible() {
		return false
	}
	next := headerOf(address + h.size())
	return next == 0 || next.plausible() && (uintptr(bytes) > h.size()-wordSize || next&previousInUse == 0 || isCached(address))
}

// IsFreed reports whether an address lies in a part of the heap that no block in use has.
func IsFreed(address uintptr) bool {
	mu.Lock()
	defer mu.Unlock()
	steps += stepsPerQuestion
	i, mapped := mappingOf(address)
	return mapped && mappings[i].path == "[heap]" && walkHeap(address).Freed
}

var heapStart = sync.OnceValue(func() uintptr {
	const field = 47 - 3 // start_brk, among those after the command's name
	text, _ := os.ReadFile("/proc/self/stat")
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	if len(fields) <= field {
		return 0
	}
	start, _ := strconv.ParseUint(fields[field], 10, 64)
	return (uintptr(start) + blockAlignment - 1) &^ (blockAlignment - 1)
})

// walkHeap returns the block that holds an address, or a zero one if the chain is broken.
func walkHeap(address uintptr) (found Block) {
	if steps <= 0 {
		return Block{}
	}
	readMappings()
	var end uintptr
	for _, m := range mappings {
		if m.path == "[heap]" {
			end = m.end + blockAlignment // where the block after the last would be
		}
	}
	var page headerReader
	for block := heapStart() + blockAlignment; block != end; steps-- {
		h := page.headerOf(block)
		next := block + h.size()
		if !h.plausible() || next < block || next > end {
			return Block{}
		}
		if block <= address && address < next {
			// The last one is what malloc has not yet given out.
			found = Block{block, int(h.size()) - wordSize, next == end || headerOf(next)&previousInUse == 0 || isCached(block)}
		}
		block = next
	}
	return found
}

// headerReader spares a walk a system call for each block.
type headerReader struct {
	start uintptr
	n     int
	bytes [4096]byte
}

func (r *headerReader) headerOf(block uintptr) header {
	at := block - wordSize
	if at < r.start || at+wordSize > r.start+uintptr(r.n) {
		r.start, r.n = at, peek(at, r.bytes[:])
		steps -= stepsPerQuestion
	}
	if r.n < wordSize {
		return 0
	}
	return header(binary.NativeEndian.Uint64(r.bytes[at-r.start:]))
}

// walkMapping is walkHeap for the long blocks that are mapped alone. The kernel lists neighbours as one mapping.
func walkMapping(address uintptr) Block {
	isLong := func(block uintptr) (uintptr, bool) {
		const least = 128 << 10
		h := headerOf(block)
		padding, _ := wordAt(block - blockAlignment)
		return h.size(), padding == 0 && h == header(h.size())|mappedAlone && h.size() >= least && h.size()%uintptr(os.Getpagesize()) == 0
	}
	if _, ok := isLong(address); !ok {
		return Block{}
	}
	readMappings()
	i, mapped := indexOf(address)
	if !mapped {
		return Block{}
	}
	for block := mappings[i].start + blockAlignment; block <= address; {
		size, ok := isLong(block)
		if !ok || block+size < block {
			break
		}
		if block == address {
			return Block{Address: block, Room: int(size) - blockAlignment}
		}
		block += size
	}
	return Block{}
}
