package window

import (
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// remote is the way to a part of a direct window that is its program's memory, which that may take back.
//
// Its addresses are used only under the part's latch, or during a visit. Detach takes
// the one and waits for the other, so they are those of memory that the part's rank still holds.
type remote struct {
	window *Window
	rank   int
	pid    int // 0 if the addresses are this process's
	lender int // the id of its process, if the window lends operands
	gate   *gate
	visits *atomic.Uint32

	mu         spinlock.Mutex // guards the rest, and is taken before the latch
	latched    bool
	generation uint32             // the gate's, for which last and known hold
	last       extent             // the latest that was used
	known      *tree[int, extent] // by start
	queue      queue              // unless pid is 0
	failure    error              // the first that nobody has been told of
}

// extent is a region, as another rank knows it.
type extent struct {
	start, size int
	address     uintptr
}

func (e *extent) holds(start, length int) bool {
	return start >= e.start && length <= e.size-(start-e.start)
}

func errOutside(rank int) error {
	return errs.New(errs.RMARange, "an access lay outside the memory that rank %d has attached", rank)
}

func (r *remote) latch() error {
	err := r.window.take(&r.gate.latch)
	r.latched = err == nil
	return err
}

func (r *remote) unlatch() {
	r.latched = false
	r.gate.latch.release()
}

// toggleVisit starts or ends a visit. The visitor then loads the generation, and Detach, which
// has changed that, loads this word. So the one sees the change, or the other the visit.
func (r *remote) toggleVisit() { r.visits.Add(1) }

// find returns the address of a range that is not empty. The error is RMARange unless regions that touch hold it all.
func (r *remote) find(start, length int) (uintptr, error) {
	if generation := r.gate.generation.Load(); generation != r.generation {
		r.generation, r.last, r.known = generation, extent{}, nil
	}
	if r.last.holds(start, length) {
		return r.last.address + uintptr(start-r.last.start), nil
	}
	var address uintptr
	for done := 0; done < length; done = r.last.start + r.last.size - start {
		if err := r.lookUp(start + done); err != nil {
			return 0, err
		}
		// Regions touch only where displacements are addresses, so their memory does too.
		address = r.last.address + uintptr(start-r.last.start)
	}
	return address, nil
}

// lookUp sets r.last to the region that holds a byte.
func (r *remote) lookUp(at int) error {
	if n, _ := r.known.around(at); n != nil && n.value.holds(at, 1) {
		r.last = n.value
		return nil
	}
	if !r.latched {
		if err := r.latch(); err != nil {
			return err
		}
		defer r.unlatch()
	}
	e, err := r.search(at)
	if err == nil {
		r.last, r.known = e, r.known.without(e.start).with(e.start, e)
	}
	return err
}

// foreignNode is a node of regions.byStart, with numbers in place of its pointers.
type foreignNode struct {
	start       int
	address     uintptr
	size, _     int
	_           uint32
	left, right uintptr
}

var _ [unsafe.Sizeof(foreignNode{})]byte = [unsafe.Sizeof(tree[int, []byte]{})]byte{}

// search walks the tree of the part's rank where it lies. The latch keeps it from changing, and the heap does not move.
func (r *remote) search(at int) (extent, error) {
	if err := r.alive(); err != nil {
		return extent{}, err
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	mem := s.held[:unsafe.Sizeof(foreignNode{})]
	n := &view[foreignNode](mem, 1)[0]
	for next := uintptr(r.gate.root.Load()); next != 0; {
		if err := r.copy(s, mem, next, false); err != nil {
			return extent{}, err
		}
		if err := r.flush(s); err != nil {
			return extent{}, err
		}
		if e := (extent{n.start, n.size, n.address}); e.holds(at, 1) {
			return e, nil
		}
		next = n.right
		if at < n.start {
			next = n.left
		}
	}
	return extent{}, errOutside(r.rank)
}

// memoryAt is sound while the owner holds the memory, which is on no stack.
func memoryAt(address uintptr, size int) []byte {
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size)
}

// copy writes local to an address of the part's, or reads it from there. It may wait for flush.
func (r *remote) copy(s *scratch, local []byte, address uintptr, write bool) error {
	switch {
	case r.pid != 0:
		return r.explain(s.batch.Add(r.pid, local, address, write))
	case write:
		copy(memoryAt(address, len(local)), local)
	default:
		copy(local, memoryAt(address, len(local)))
	}
	return nil
}

func (r *remote) flush(s *scratch) error { return r.explain(s.batch.Flush()) }

func (r *remote) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, shmem.ErrNoProcess):
		return errs.New(errs.ProcFailed, "the process of rank %d has ended", r.rank)
	}
	return errs.New(errs.Other, "the kernel did not copy to or from the memory of rank %d (%w); with TUTTI_CROSS_COPY=off it need not", r.rank, err)
}

// alive keeps the kernel from being given the id of a dead process, which may be a stranger's by now.
func (r *remote) alive() error {
	if r.pid == 0 {
		return nil
	}
	return r.window.loss(r.rank)
}
