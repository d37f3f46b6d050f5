package abi

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/spinlock"
	"github.com/tutti-mpi/tutti/internal/window"
)

// Where the core would serve a put or a get with a plain copy, C makes that copy itself. The first access
// of an epoch to a part comes here, and opens the part to C. Any call that may end an epoch closes all.

// mappedPart is struct part. Its size and unit are stored once, before its base.
type mappedPart struct {
	base       atomic.Uintptr // 0 while it is closed
	size, unit int
}

// mappedWindow is struct window: a place that a window holds until it is freed. The handle is stored last.
type mappedWindow struct {
	handle atomic.Uintptr
	parts  uintptr
	ranks  int
}

// mappedParts is a window's side of that.
type mappedParts struct {
	mu     spinlock.Mutex
	all    []mappedPart // nil until it has a place
	opened []int
}

// claimed is the handle of a place that is being filled in.
const claimed = 1

func (w *win) place() *mappedWindow { return &guest.windows[w.handle%handle(len(guest.windows))] }

// open reports whether C can reach a rank's part from now on.
func (w *win) open(rank int) bool {
	mem, unit := w.core.Mapped(rank)
	if len(mem) == 0 {
		return false
	}
	p := &w.parts
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.all == nil && !w.publish() {
		return false
	}
	part := &p.all[rank]
	if part.size == 0 {
		part.size, part.unit = len(mem), unit
	}
	if part.base.Swap(startOf(mem)) == 0 {
		p.opened = append(p.opened, rank)
	}
	return true
}

func (w *win) publish() bool {
	ranks, place := w.members("").Size(), w.place()
	if !place.handle.CompareAndSwap(0, claimed) {
		return false
	}
	w.parts.all = make([]mappedPart, ranks)
	place.parts, place.ranks = addressOf(&w.parts.all[0]), ranks
	place.handle.Store(uintptr(w.handle))
	return true
}

func (w *win) unpublish() { w.place().handle.CompareAndSwap(uintptr(w.handle), 0) }

// closing returns the core for a call that may end an epoch.
func (w *win) closing() *window.Window {
	p := &w.parts
	p.mu.Lock()
	for _, rank := range p.opened {
		p.all[rank].base.Store(0)
	}
	p.opened = p.opened[:0]
	p.mu.Unlock()
	return w.core
}
