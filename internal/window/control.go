package window

import (
	"sync/atomic"
	"unsafe"
)

// The ranks of a direct window synchronize through words in one shared block.
//
// Go's atomics are sequentially consistent on every processor: on arm64 a store releases, a
// load acquires, and neither passes the other. Two patterns rest on that. Plain stores
// before an atomic store are seen by whoever has loaded its value. And of two ranks that
// each store one word and then load the other's, at least one sees the other's store.

// gate is the words about one rank's part. Those that change together share a cache line.
type gate struct {
	// latch is held for each step of an accumulate, and guards the part's regions and root.
	latch latch
	_     [cacheLine - unsafe.Sizeof(latch{})]byte

	lockLatch latch // guards lock, and the rank's row of waiters
	lock      lockState
	_         [cacheLine - unsafe.Sizeof(latch{}) - unsafe.Sizeof(lockState{})]byte

	// The rest is written by the part's rank, except that whoever wakes it clears asleep.
	fences  atomic.Uint32 // how many it has entered
	settled atomic.Uint32 // after how many it has applied what was queued for it
	_       [cacheLine - 8]byte

	root       atomic.Uint64             // the address, in its process, of its regions' tree
	generation atomic.Uint32             // how often memory has been taken out of the part
	leaving    atomic.Bool               // it has called Free, and touches the window no more
	asleep     [tagGranted]atomic.Uint32 // by tag: 1 + the rank for whose message it sleeps, or 0
	_          [cacheLine - 16 - 4*tagGranted]byte
}

// row names one of a rank's arrays, which have a word for each rank.
type row int

const (
	rowPosts     row = iota // by origin: how often the rank has posted to it
	rowCompletes            // by target: how many epochs to it the rank has completed
	rowVisits               // by target: odd while the rank copies to or from its memory with no latch
	rowGrants               // by target: what has become of the rank's claim to its lock
	rowWaiters              // the claims that wait for the rank's lock
	rows
)

// control is a rank's view of the block: the gates, and then each rank's rows.
type control struct {
	gates   []gate
	words   []atomic.Uint32
	rowSize int // in words, and whole cache lines
}

func rowSize(ranks int) int { return roundUp(ranks, cacheLine/4) }

func roundUp(n, powerOfTwo int) int { return (n + powerOfTwo - 1) &^ (powerOfTwo - 1) }

// controlSize returns bytes, in whole cache lines.
func controlSize(ranks int) int {
	return ranks * (int(unsafe.Sizeof(gate{})) + int(rows)*4*rowSize(ranks))
}

func controlIn(mem []byte, ranks int) control {
	return control{
		gates:   view[gate](mem, ranks),
		words:   view[atomic.Uint32](mem[ranks*int(unsafe.Sizeof(gate{})):], ranks*int(rows)*rowSize(ranks)),
		rowSize: rowSize(ranks),
	}
}

func (c *control) word(rank int, r row, index int) *atomic.Uint32 {
	return &c.words[(rank*int(rows)+int(r))*c.rowSize+index]
}

// lock returns a rank's lock, whose lockLatch the caller holds.
func (c *control) lock(rank int) lock {
	first := unsafe.Pointer(c.word(rank, rowWaiters, 0)) // a claim is a word too
	return lock{&c.gates[rank].lock, unsafe.Slice((*claim)(first), len(c.gates))}
}

// view returns the first n > 0 values in mem. It is sound for a T without pointers, and memory that is aligned for it.
func view[T any](mem []byte, n int) []T {
	var zero T
	_ = mem[n*int(unsafe.Sizeof(zero))-1]
	return unsafe.Slice((*T)(unsafe.Pointer(&mem[0])), n)
}

// memoryFence orders this goroutine's earlier loads and stores before its later ones. On x86 the
// store does that. On arm64 it holds back the earlier ones, and the load, which cannot pass it, the later.
func memoryFence() {
	var word atomic.Uint32
	word.Store(1)
	word.Load()
}
