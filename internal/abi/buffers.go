package abi

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/observe/introspect"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Under the checker, each buffer is compared with what the program has at its address: a variable, a block or a mapping.

// screened returns the buffer of a call that the checker does not follow itself.
func screened(b datatype.Buffer, writes bool) datatype.Buffer {
	if audit.Load() != nil && b.Size() > 0 {
		screen(b, writes)
	}
	return b
}

func bytesAt(start address, n int) datatype.Buffer {
	return datatype.Buffer{Offset: int(start), Count: n, Type: datatypes.predefined[mpiByte].core}
}

// claimOn is what a call takes some memory for.
type claimOn struct {
	datatype.Buffer
	first, end uintptr // its span
}

// screen reports a buffer, which is not empty, unless its memory suits it. One with a Base is Tutti's own.
func screen(b datatype.Buffer, writes bool) {
	t := callingThread()
	if t == nil || t.current == nil || b.Base != nil {
		return
	}
	lo, hi := b.Type.Span(b.Count)
	c := claimOn{b, uintptr(b.Offset + lo), uintptr(b.Offset + hi)}
	if !t.screenVariable(c) {
		c.screenBlock()
	}
	c.screenMapping(writes)
}

func (c claimOn) String() string {
	kind, uniform := c.Type.Uniform()
	switch span := c.end - c.first; {
	case c.Type == datatypes.predefined[mpiByte].core:
		return fmt.Sprintf("%d bytes", span)
	case uniform:
		return fmt.Sprintf("%d %s in %d bytes", c.Size()/kind.Size(), c.Type.NameOf(kind), span)
	default:
		return fmt.Sprintf("%d of %v in %d bytes", c.Count, c.Type, span)
	}
}

func (c claimOn) refuse(m comm.Mistake, format string, args ...any) {
	report(m, here(fmt.Sprintf("has %v, but ", c)+fmt.Sprintf(format, args...)))
}

// overruns reports whether the buffer is meant to lie in an object, and ends after it.
// A datatype with displacements of the program's own may reach from one object to another.
func (c claimOn) overruns(start uintptr, size int) bool {
	end := start + uintptr(size)
	if c.end <= end {
		return false
	}
	_, firstEnds := c.Type.Span(1)
	return isRegular(c.Type) || uintptr(c.Offset+firstEnds) <= end && 0 < c.Type.Extent() && c.Type.Extent() <= size
}

// isRegular reports whether a datatype counts in the elements of one array.
func isRegular(t *datatype.Type) bool {
	switch made := t.Contents(); made.Combiner {
	case datatype.CombinerNamed:
		return true
	case datatype.CombinerDup, datatype.CombinerContiguous, datatype.CombinerVector, datatype.CombinerSubarray, datatype.CombinerDarray:
		return isRegular(made.Types[0])
	default:
		return false
	}
}

func (c claimOn) screenBlock() {
	if block := allocated(c.first); block != nil {
		if start := startOf(block.Mem); c.overruns(start, len(block.Mem)) {
			c.refuse(comm.Overrun, "the memory that MPI has allocated there ends after %d", len(block.Mem)-int(c.first-start))
		}
		return
	}
	switch block, unfit := introspect.UnfitBlock(c.first, int(c.end-c.first)); {
	case !unfit:
	case block.Freed:
		c.refuse(comm.BadMemory, "that block of the heap has been freed")
	case c.overruns(block.Address, block.Room):
		c.refuse(comm.Overrun, "that block of the heap has room for at most %d", block.Room)
	}
}

// allocated returns the block of MPI_Alloc_mem's that holds an address, or nil.
func allocated(a uintptr) *shmem.Block { return shmem.Find(unsafe.Pointer(at[byte](address(a)))) }

func (c claimOn) screenMapping(writes bool) {
	if span := int(c.end - c.first); introspect.Usable(c.first, span, writes) == span {
		return
	}
	// The holes of a layout need no memory. Runs come in any order, so usable is the latest stretch that is known.
	var usable struct{ start, end uintptr }
	for disp, n := range c.Type.Runs(0, c.Size()) {
		run := uintptr(c.Offset + disp)
		if run < usable.start || run > usable.end || uintptr(n) > usable.end-run {
			usable.start, usable.end = run, run+uintptr(introspect.Mapped(run, writes))
		}
		switch {
		case uintptr(n) <= usable.end-run:
			continue
		case writes && introspect.Mapped(usable.end, false) > 0:
			c.refuse(comm.BadMemory, "the memory at byte %d is read-only", usable.end-c.first)
		case usable.end == run && (run == c.first || !isRegular(c.Type)):
			c.refuse(comm.BadMemory, "nothing is mapped at %#x", run)
		default:
			c.refuse(comm.Overrun, "the mapped memory ends after %d", usable.end-c.first)
		}
		return
	}
}

// A sighting is a buffer as one call, at one depth of the stack, has passed it.
type sighting struct {
	caller, depth uintptr
	offset, count int
	of            *datatype.Type
}

// sightings spares a loop the search for its variables. It says whether each was one.
var sightings struct {
	sync.Mutex
	seen map[sighting]bool
}

const maxSightings = 1 << 14

// screenVariable reports whether the buffer lies in a variable.
func (t *thread) screenVariable(c claimOn) bool {
	key := sighting{t.programsCaller(), addressOf(t.current), c.Offset, c.Count, c.Type}
	sightings.Lock()
	isVariable, seen := sightings.seen[key]
	sightings.Unlock()
	if seen {
		return isVariable
	}
	v := t.variableAt(c.first)
	if v != nil {
		c.screenElements(v, "")
		if c.overruns(v.Address, v.Type.Size) {
			c.refuse(comm.Overrun, "`%s` is `%v`, and ends after %d", v.Name, v.Type, v.Type.Size-int(c.first-v.Address))
		}
	} else if target := introspect.Pointee(t.current.name(), key.caller, uintptr(c.Offset), t.callersFrames); target != nil {
		c.screenElements(target, "[0]")
	}
	sightings.Lock()
	defer sightings.Unlock()
	if sightings.seen == nil || len(sightings.seen) == maxSightings {
		sightings.seen = map[sighting]bool{}
	}
	sightings.seen[key] = v != nil
	return v != nil
}

// variableAt returns nil unless it is sure.
func (t *thread) variableAt(a uintptr) *introspect.Variable {
	if introspect.MayBeOnStack(a, addressOf(t.current)) {
		return introspect.Local(t.frames(a), a)
	}
	return introspect.Global(a)
}

// maxElements of a buffer are compared, since a layout soon repeats itself.
const maxElements = 256

// screenElements compares the elements that lie in v with its type. If v is what a pointer points to, that has a subscript.
// Memory on the heap has no declared type, so a pointer's type gives only a note.
func (c claimOn) screenElements(v *introspect.Variable, subscript string) {
	m, kind, size := c.worstMisfit(v)
	if m == nil {
		return
	}
	mistake := comm.WrongElements
	if m.OnlySign {
		mistake = comm.WrongSign
	} else if subscript != "" {
		mistake = comm.WrongPointer
	}
	report(mistake, here(describeMisfit(c.Type.NameOf(kind), size, v.Name, subscript, m)))
}

// worstMisfit returns the first element that differs from v in more than its sign, or else the first that differs, or nil.
func (c claimOn) worstMisfit(v *introspect.Variable) (worst *introspect.Misfit, of datatype.Kind, ofSize int) {
	most, packed := maxElements, 0
	if _, uniform := c.Type.Uniform(); uniform && c.Type.IsBlock() && v.Type.IsUniform() {
		most = 1
	}
	for kind, bytes := range c.Type.Signature(0, c.Size()) {
		class, size := scalarsOf(kind, c.Type)
		for end := packed + bytes; packed < end; packed += max(size, 1) {
			if most--; most < 0 {
				return worst, of, ofSize
			}
			offset := c.Offset + c.Type.Displacement(packed) - int(v.Address)
			if size == 0 || offset < 0 || offset >= v.Type.Size {
				continue
			}
			if m := v.Type.Refuses(offset, class, size); m != nil && !m.OnlySign {
				return m, kind, size
			} else if worst == nil {
				worst, of, ofSize = m, kind, size
			}
		}
	}
	return worst, of, ofSize
}

func describeMisfit(element string, size int, name, subscript string, m *introspect.Misfit) string {
	switch {
	case m.Offset < 0:
		return fmt.Sprintf("has %s that starts %d bytes before `%s`, which is `%v`", element, -m.Offset, name+subscript+m.Path, m.Type)
	case m.Offset%size != 0:
		return fmt.Sprintf("has %s at byte %d of `%s`, which is `%v`", element, m.Offset, name+subscript+m.Path, m.Type)
	case m.Path == "" && subscript != "":
		return fmt.Sprintf("has %s, but `%s` points to `%v`", element, name, m.Type)
	}
	return fmt.Sprintf("has %s, but `%s` is `%v`", element, name+subscript+m.Path, m.Type)
}

// scalarsOf says what a kind of element in t consists of. The size is 0 if any memory may hold it, as for bytes and short floats.
func scalarsOf(kind datatype.Kind, t *datatype.Type) (class introspect.Class, size int) {
	switch kind {
	case datatype.KindBool:
		return introspect.Integer, kind.Size()
	case datatype.KindInt16, datatype.KindInt32, datatype.KindInt64, datatype.KindInt128:
		switch t.NameOf(kind) {
		case "MPI_AINT", "MPI_COUNT", "MPI_OFFSET", "MPI_WCHAR", "MPI_INTEGER16": // which have no unsigned form
			return introspect.Integer, kind.Size()
		}
		return introspect.Signed, kind.Size()
	case datatype.KindUint16, datatype.KindUint32, datatype.KindUint64:
		return introspect.Unsigned, kind.Size()
	case datatype.KindFloat32, datatype.KindFloat64, datatype.KindFloat80, datatype.KindFloat128:
		return introspect.Float, kind.Size()
	case datatype.KindComplex64, datatype.KindComplex128, datatype.KindComplex160, datatype.KindComplex256:
		return introspect.Float, kind.Size() / 2
	default:
		return class, 0
	}
}
