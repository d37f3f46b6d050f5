package abi

import (
	"math"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/observe/introspect"
)

const maxFrames = 256

// frameRooms is memory that C may write, since it is on the heap.
var frameRooms = sync.Pool{New: func() any { return new([maxFrames]introspect.Frame) }}

// frames returns the thread's own, up to the first that lies above an address. Only a resident thread has a stack that C can unwind.
func (t *thread) frames(until uintptr) []introspect.Frame {
	if t.isResident == 0 {
		return nil
	}
	room := frameRooms.Get().(*[maxFrames]introspect.Frame)
	defer frameRooms.Put(room)
	return slices.Clone(room[:guest.unwind.call(addressOf(room), maxFrames, until, 0, 0, 0)])
}

// allFrames returns nil for a stack that is too deep.
func (t *thread) allFrames() []introspect.Frame {
	if all := t.frames(math.MaxUint); len(all) < maxFrames {
		return all
	}
	return nil
}

// callersFrames goes past the frames of any binding, and so includes the function that has made the call.
func (t *thread) callersFrames() []introspect.Frame {
	const bindingsFrames = 16 << 10
	return t.frames(addressOf(t.current) + bindingsFrames)
}
