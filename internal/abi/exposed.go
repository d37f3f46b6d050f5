package abi

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/introspect"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// exposure is memory that the program has given to a window, as the checker has found it then.
type exposure struct {
	start uintptr
	size  int
	site  *callsite.Site
	block *shmem.Block // if it is MPI_Alloc_mem's
	// settled says that the rank knows all accesses to have ended, so that the memory may go before the window does.
	settled atomic.Bool
	alone   bool // the window has no other rank

	// If it is on a stack: whose, and the frames of its function's caller and of the thread's start.
	thread          *thread
	caller, outmost introspect.Frame
	variable        *introspect.Variable // may be nil
}

// exposures has a window's, by their start. It is empty without the checker.
type exposures struct {
	mu  sync.Mutex
	all map[uintptr]*exposure
}

// newExposure returns nil without the checker, and for no memory.
func newExposure(mem []byte, alone bool) *exposure {
	if audit.Load() == nil || len(mem) == 0 {
		return nil
	}
	t, start := callingThread(), startOf(mem)
	screen(bytesAt(address(start), len(mem)), false)
	e := &exposure{start: start, size: len(mem), site: callsite.Here(), block: allocated(start), alone: alone}
	if introspect.MayBeOnStack(start, addressOf(t.current)) {
		stack := t.allFrames()
		if i := introspect.FrameOf(stack, start); i >= 0 {
			e.thread, e.caller, e.outmost, e.variable = t, stack[i+1], stack[len(stack)-1], introspect.Local(stack, start)
		}
	}
	return e
}

func (x *exposures) add(e *exposure) {
	if e == nil {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.all == nil {
		x.all = map[uintptr]*exposure{}
	}
	x.all[e.start] = e
}

// end reviews the memory that is being detached.
func (x *exposures) end(start uintptr) {
	x.mu.Lock()
	e := x.all[start]
	delete(x.all, start)
	x.mu.Unlock()
	e.review(true)
}

// endAll reviews the memory that is still attached when its window is freed.
func (x *exposures) endAll() {
	x.mu.Lock()
	all := x.all
	x.all = nil
	x.mu.Unlock()
	for _, start := range slices.Sorted(maps.Keys(all)) {
		all[start].review(true)
	}
}

// reviewWindow looks at the memory of the window that a call synchronizes, before other ranks can write over what has taken its place.
func (c *Call) reviewWindow() {
	closes := false
	switch c.name() {
	case "MPI_Win_fence", "MPI_Win_wait", "MPI_Win_test":
		closes = true
	case "MPI_Win_post", "MPI_Win_lock", "MPI_Win_lock_all":
	default:
		return
	}
	if w := windows.find(handle(c.arguments[functions[c.function].subject.index])); w != nil && w.created != nil {
		w.created.review(false)
		w.created.settled.Store(closes)
	}
}

// review reports memory that is gone. Only the last review walks the heap for a block that does not look freed.
// By then accesses have usually ended, so the mistake is one of portability, unless other frames are using the memory.
// Where they are known to have ended it does no harm on any MPI, and MPICH's own tests make it.
func (e *exposure) review(last bool) {
	if e == nil {
		return
	}
	fate := e.fate(last)
	if fate == "" {
		return
	}
	mistake, what := comm.LostWindowMemory, fmt.Sprintf("exposes %d bytes", e.size)
	if last && fate != hasReturned {
		if e.alone || e.settled.Load() {
			return
		}
		mistake = comm.EarlyWindowMemory
	}
	if e.variable != nil {
		what += " of `" + e.variable.Name + "`"
	}
	report(mistake, comm.Deed{Site: e.site, Does: what}, here("finds that "+fate))
}

const hasReturned = "the function that had them on its stack has returned"

func (e *exposure) fate(thorough bool) string {
	if e.thread != nil {
		return e.fateOnStack()
	}
	block, unfit := introspect.UnfitBlock(e.start, 0)
	switch {
	case e.block != nil && e.block.Freed(), unfit && block.Freed, thorough && introspect.IsFreed(e.start):
		return "they have been freed"
	case introspect.Usable(e.start, e.size, false) < e.size:
		return "they have been freed or unmapped"
	}
	return ""
}

func (e *exposure) fateOnStack() string {
	t := callingThread()
	if t != e.thread {
		return ""
	}
	stack := t.allFrames()
	switch {
	case len(stack) == 0 || stack[len(stack)-1].SP != e.outmost.SP: // the thread has switched stacks
	case !slices.ContainsFunc(stack, func(f introspect.Frame) bool { return f.SP == e.caller.SP && f.ReturnsTo == e.caller.ReturnsTo }):
		return hasReturned
	case e.variable != nil && introspect.HasLeftScope(stack, e.variable):
		return "the block that declares it has ended"
	}
	return ""
}
