package abi

import (
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// dtype is a datatype. It outlives its handle while another is made of it, and may then get a new one.
type dtype struct {
	object
	core      *datatype.Type
	families  family // of all its elements
	committed bool
	permanent bool // it is predefined, or counts as that
	label     atomic.Pointer[string]
	recipe    recipe
	// external is a predefined type's form in external32, if that has other sizes.
	external *datatype.Type
	// refusal, unless nil, is the error of any call that takes the type, which is never committed.
	refusal error
}

var datatypes = table[dtype]{kind: typeKind}

func (*Call) datatype(h handle) *dtype { return datatypes.get(h) }

func committed(h handle) *dtype {
	if h < maxPredefined && datatypes.predefined[h] != nil {
		return datatypes.predefined[h]
	}
	return committedDerived(h)
}

func committedDerived(h handle) *dtype {
	t := datatypes.get(h)
	if !t.committed {
		check(t.refusal)
		refuseUncommitted(t)
	}
	return t
}

// data is the arguments that describe a buffer. It is small enough for registers.
type data struct {
	at    address
	count int
	of    handle
	many  *blocks // nil but in the v and w forms of collectives
}

type blocks struct {
	counts, displs ints
	types          address
}

func (d data) buffer() datatype.Buffer {
	if d.count == 0 && d.of == mpiDatatypeNull {
		return datatype.Buffer{Type: datatype.Byte}
	}
	b := datatype.Buffer{Offset: int(d.at), Count: d.count, Type: committed(d.of).core}
	if uint(d.count) >= 1<<31 || d.of >= maxPredefined || d.at < firstPage {
		checkBuffer(b)
	}
	return b
}

func checkBuffer(b datatype.Buffer) {
	check(b.Type.CheckCount(b.Count))
	if address(b.Offset) < firstPage && b.Size() > 0 {
		if lo, _ := b.Type.Span(b.Count); b.Offset+lo < firstPage {
			refuseNullBuffer(address(b.Offset))
		}
	}
}

func (t *dtype) String() string {
	if name := t.name(""); name != "" {
		return name
	}
	return t.core.String()
}

func (t *dtype) name(string) string {
	if label := t.label.Load(); label != nil {
		return *label
	}
	return handleNames[t.handle]
}

func (t *dtype) rename(_, name string) { t.label.Store(&name) }

func (*Call) commit(p address) { datatypes.get(p.handle()).committed = true }

func (*Call) freeType(p address) {
	t := datatypes.freeable(p)
	if t.permanent {
		misused(typeKind, "the datatype counts as predefined, and cannot be freed")
	}
	if datatypes.isLast(t.handle) {
		check(t.deleteAttributes())
	}
	datatypes.release(&t.handle)
	p.set(mpiDatatypeNull)
}

// lend returns a handle that the program must free, unless t is permanent.
func (t *dtype) lend() handle { return datatypes.share(&t.handle, t) }

func (*Call) typeSize(t *dtype, result ints) {
	guest.answers.give(typeSize, t.handle, t.core.Size(), result)
}

func (*Call) extent(t *dtype, lb, extent ints) {
	lb.set(t.core.LowerBound())
	extent.set(t.core.Extent())
}

// bound returns a sum of multiples of the lower bound and the extent.
func (*Call) bound(lbs, extents int, t *dtype, result ints) {
	result.set(lbs*t.core.LowerBound() + extents*t.core.Extent())
}

func (*Call) trueExtent(t *dtype, lb, extent ints) {
	first, span := t.core.TrueBounds()
	lb.set(first)
	extent.set(span)
}

func (c *Call) envelope(t *dtype, integers, addresses, types, combiner ints) {
	c.largeEnvelope(t, integers, addresses, ints{}, types, combiner)
}

func (c *Call) recipeOf(t *dtype) *recipe {
	if t.recipe.large && t.recipe.end > t.recipe.firstCount && !c.large() {
		fail(errs.Type, "the datatype has large counts, which only %s_c returns", c.name())
	}
	return &t.recipe
}

func (c *Call) largeEnvelope(t *dtype, integers, addresses, counts, types, combiner ints) {
	r := c.recipeOf(t)
	i, a, n := r.sorted()
	integers.set(len(i))
	addresses.set(len(a))
	counts.set(len(n))
	types.set(len(r.parts))
	combiner.set(r.combiner)
}

func (c *Call) contents(t *dtype, integerRoom, addressRoom, typeRoom int, integers, addresses ints, types address) {
	c.largeContents(t, integerRoom, addressRoom, 0, typeRoom, integers, addresses, ints{}, types)
}

func (c *Call) largeContents(t *dtype, integerRoom, addressRoom, countRoom, typeRoom int, integers, addresses, counts ints, types address) {
	r := c.recipeOf(t)
	if r.combiner == mpiCombinerNamed {
		fail(errs.Type, "%v is predefined, and has no contents", t)
	}
	i, a, n := r.sorted()
	if integerRoom < len(i) || addressRoom < len(a) || countRoom < len(n) || typeRoom < len(r.parts) {
		fail(errs.Arg, "an array is shorter than MPI_Type_get_envelope says")
	}
	integers.write(i, integerRoom)
	addresses.write(a, addressRoom)
	counts.write(n, countRoom)
	copy(array[handle](types, len(r.parts)), each(r.parts, (*dtype).lend))
}
