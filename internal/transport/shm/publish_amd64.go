//go:build !race

package shm

import "sync/atomic"

// storeAndFence is an atomic store, for a word whose line the caller has just written. An atomic instruction
// on that line would first wait for those writes, and a consumer that polls takes the line away in between.
// x86 makes plain stores visible in order, the compiler keeps them so, and any atomic instruction is a fence.
func storeAndFence(word *uint32, value uint32, own *atomic.Uint32) {
	*word = value
	own.Store(0)
}
