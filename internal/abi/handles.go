package abi

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/spinlock"
)

// handle is predefined, or else a kind, a generation and an index in 31 bits, so that it is also its own int.
type handle uintptr

const (
	indexBits      = 24
	generationBits = 3
	kindShift      = indexBits + generationBits
	generationMask = 1<<kindShift - 1<<indexBits
	chunkSlots     = 256
	// In MPICH's ABI the last few indices would give the handles of the predefined pairs.
	maxSlots = 1<<indexBits - 8
	// Predefined handles are below this.
	maxPredefined = 0x300
)

type kind uint8

const (
	noKind kind = iota
	commKind
	groupKind
	typeKind
	opKind
	infoKind
	winKind
	fileKind
	sessionKind
	errhandlerKind
	requestKind
	messageKind
	keyvalKind
	toolKind
)

var kinds = [...]struct {
	name  string
	class errs.Class
}{
	commKind: {"communicator", errs.Comm}, groupKind: {"group", errs.Group}, typeKind: {"datatype", errs.Type},
	opKind: {"op", errs.Op}, infoKind: {"info", errs.Info}, winKind: {"window", errs.Win}, fileKind: {"file", errs.File},
	sessionKind: {"session", errs.Session}, errhandlerKind: {"error handler", errs.Errhandler},
	requestKind: {"request", errs.Request}, messageKind: {"message", errs.Request}, keyvalKind: {"keyval", errs.Keyval},
	toolKind: {"handle", mpiTErrInvalidHandle},
}

func (k kind) String() string { return kinds[k].name }

// object is what the things share that have an error handler or attributes.
type object struct {
	handle     handle
	kind       kind
	handler    atomic.Pointer[errhandler]
	attributes attributes
}

type holder interface{ base() *object }

func (o *object) base() *object { return o }

// table maps the handles of one kind to their objects. Finding one takes no lock.
type table[T any] struct {
	kind       kind
	predefined [maxPredefined]*T
	chunks     atomic.Pointer[[]*[chunkSlots]slot[T]]

	mu    spinlock.Mutex
	used  int
	spare []*slot[T] // the vacant ones
}

type slot[T any] struct {
	handle  handle // 0 if vacant
	next    handle // of its next holder
	value   *T
	holders int
	// Only under the checker.
	made, freed *callsite.Site
}

func (t *table[T]) slot(h handle) *slot[T] {
	i := uint(h & (1<<indexBits - 1))
	if chunks := t.chunks.Load(); chunks != nil && i/chunkSlots < uint(len(*chunks)) {
		return &(*chunks)[i/chunkSlots][i%chunkSlots]
	}
	return nil
}

// find returns nil for a handle that is not valid.
func (t *table[T]) find(h handle) *T {
	if h < maxPredefined {
		return t.predefined[h]
	}
	if s := t.slot(h); s != nil && s.handle == h {
		return s.value
	}
	return nil
}

func (t *table[T]) get(h handle) (v *T) {
	if h < maxPredefined {
		v = t.predefined[h]
	} else if s := t.slot(h); s != nil && s.handle == h {
		v = s.value
	}
	if v == nil {
		t.refuse(h)
	}
	return v
}

func (t *table[T]) refuse(h handle) {
	why := fmt.Sprintf("the %v %#x has been freed, or was never made", t.kind, uintptr(h))
	switch s := t.slot(h); {
	case t.kind == commKind && (h == mpiCommWorld || h == mpiCommSelf):
		fail(errs.Comm, "%s exists only between MPI_Init and MPI_Finalize", handleNames[h])
	case handleNames[h] != "":
		why = fmt.Sprintf("%s is no valid %v", handleNames[h], t.kind)
	case h>>kindShift != handle(t.kind):
		why = fmt.Sprintf("%#x is no %v", uintptr(h), t.kind)
	case s != nil && s.freed != nil:
		why = fmt.Sprintf("the %v was freed by %s at %v", t.kind, s.freed.Call, s.freed)
	}
	misused(t.kind, why)
}

// occupy takes a slot, which may still hold a value for reuse. It needs the lock, and releases that only if it fails.
func (t *table[T]) occupy() *slot[T] {
	if len(t.spare) == 0 {
		t.grow()
	}
	s := t.spare[len(t.spare)-1]
	t.spare = t.spare[:len(t.spare)-1]
	s.handle, s.holders = s.next, 1
	s.next = s.next&^generationMask | (s.next+1<<indexBits)&generationMask
	if audit.Load() != nil {
		s.made = callsite.Here()
	}
	return s
}

func (t *table[T]) grow() {
	if t.used == maxSlots {
		t.mu.Unlock()
		fail(errs.NoMem, "%d handles of kind %v exist, which is the limit", t.used, t.kind)
	}
	if t.used%chunkSlots == 0 {
		var chunks []*[chunkSlots]slot[T]
		if old := t.chunks.Load(); old != nil {
			chunks = *old
		}
		t.chunks.Store(new(append(chunks, new([chunkSlots]slot[T]))))
	}
	s := t.slot(handle(t.used))
	s.next = handle(t.kind)<<kindShift | 1<<indexBits | handle(t.used)
	t.used++
	t.spare = append(t.spare, s)
}

func (t *table[T]) add(v *T) handle {
	var h handle
	return t.share(&h, v)
}

// share gives out another reference to v, whose handle is at h, or 0 if the last has been released.
func (t *table[T]) share(h *handle, v *T) handle {
	t.mu.Lock()
	switch {
	case *h == 0:
		s := t.occupy()
		*h, s.value = s.handle, v
	case *h >= maxPredefined:
		t.slot(*h).holders++
	}
	shared := *h
	t.mu.Unlock()
	return shared
}

// release drops a reference, and clears h with the last.
func (t *table[T]) release(h *handle) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if *h < maxPredefined {
		return
	}
	s := t.slot(*h)
	if s.holders--; s.holders == 0 {
		guest.answers.forget(*h)
		t.vacate(s)
		*h, s.value = 0, nil
	}
}

// each shows visit the objects that have a handle.
func (t *table[T]) each(visit func(*T)) {
	all := slices.Clone(t.predefined[:])
	t.mu.Lock()
	for i := range t.used {
		if s := t.slot(handle(i)); s.handle != 0 {
			all = append(all, s.value)
		}
	}
	t.mu.Unlock()
	for _, v := range all {
		if v != nil {
			visit(v)
		}
	}
}

// isLast reports whether a release would be the last.
func (t *table[T]) isLast(h handle) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.slot(h).holders == 1
}

func (t *table[T]) vacate(s *slot[T]) {
	t.spare, s.handle = append(t.spare, s), 0
	if audit.Load() != nil {
		s.freed = callsite.Here()
	}
}

// free releases the handle at p, which must not be predefined, and stores null there.
func (t *table[T]) free(p address, null handle) {
	t.freeable(p)
	t.release(new(p.handle()))
	p.set(null)
}

func (t *table[T]) freeable(p address) *T {
	v := t.get(p.handle())
	if p.handle() < maxPredefined {
		misused(t.kind, handleNames[p.handle()]+" is predefined, and cannot be freed")
	}
	return v
}
