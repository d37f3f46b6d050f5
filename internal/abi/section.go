package abi

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// section is struct section: a Fortran array that is not contiguous. Its bytes, in the array's order, make up a
// virtual buffer, and the displacements of a datatype count in that (MPI 5.0, section 19.1.12).
type section struct {
	run  int // contiguous bytes
	rank int
	axes [15]axis // the one that varies fastest is first
}

// axis repeats all that is before it.
type axis struct{ count, stride int }

func bytesAlong(run int, axes []axis) int {
	for _, a := range axes {
		run *= a.count
	}
	return run
}

// place returns the displacement of a byte of the virtual buffer, and how many are contiguous from it on.
func (s *section) place(offset int) (disp, room int) {
	disp, index := offset%s.run, offset/s.run
	room = s.run - disp
	for _, a := range s.axes[:s.rank] {
		disp += index % a.count * a.stride
		index /= a.count
	}
	return disp, room
}

// sectionType makes a committed type, one of which reaches the bytes of a section that count items of another describe.
// It makes none for bad arguments, or if it mayStage and no type will do. The call that takes the type reports any other error.
func (c *Call) sectionType(p address, partitions, count int, h handle, mayStage int, result address) {
	s, item := at[section](p), datatypes.find(h)
	result.set(h)
	if item == nil || !item.committed || count <= 0 || partitions <= 0 || item.core.Size() == 0 || item.core.CheckCount(count) != nil {
		return
	}
	var t *dtype
	err := attempt(func() { t = c.partitionOf(s, partitions, count, item) })
	switch {
	case errs.ClassOf(err) == errs.Type && mayStage != 0:
		result.set(mpiDatatypeNull)
		return
	case err != nil:
		t = c.derive(mpiCombinerDup, item).cooked()
	}
	t.committed, t.refusal = err == nil, err
	result.set(t.lend())
}

// partitionOf returns the type of the first partition, with the distance to the next as its extent.
func (c *Call) partitionOf(s *section, partitions, count int, item *dtype) *dtype {
	whole := must(item.core.Contiguous(count))
	check(whole.CheckCount(partitions))
	size := bytesAlong(s.run, s.axes[:s.rank])
	if lo, hi := whole.Span(partitions); lo < 0 || hi > size {
		refuseOverrun(whole, partitions, size)
	}
	t := c.itemsOf(s, count, item)
	if partitions == 1 {
		return t
	}
	last := s.axes[s.rank-1]
	slab := size / last.count
	if whole.Extent()%slab != 0 {
		fail(errs.Buffer, "a partition of %d bytes is no multiple of the %d that one step along the array section's last dimension takes", whole.Extent(), slab)
	}
	return c.derive(mpiCombinerResized, t).withByteCounts(0, whole.Extent()/slab*last.stride).cooked()
}

// itemsOf returns the type of the first n items in s.
func (c *Call) itemsOf(s *section, n int, item *dtype) *dtype {
	var all blockList
	lo, hi := item.core.Span(1)
	if extent := item.core.Extent(); lo >= 0 && hi <= extent && s.run%extent == 0 {
		c.addRegular(&all, append([]axis{{s.run / extent, extent}}, s.axes[:s.rank]...), n, item)
	} else {
		for i := range n {
			item.eachElement(i*extent, func(leaf *dtype, offset int) { all.addElement(s, leaf, offset) })
		}
	}
	t := c.derive(mpiCombinerStruct, nil, len(all.types))
	t.recipe.args = append(append(t.recipe.args, all.counts...), all.displs...)
	t.recipe.parts = all.types
	return t.cooked()
}

// blockList is the arguments of MPI_Type_create_struct.
type blockList struct {
	counts, displs []int
	types          []*dtype
}

func (b *blockList) add(t *dtype, disp int) {
	b.counts, b.displs, b.types = append(b.counts, 1), append(b.displs, disp), append(b.types, t)
}

// addRegular adds the first n items along some axes, in at most a block for each axis.
func (c *Call) addRegular(to *blockList, axes []axis, n int, item *dtype) {
	steps := []*dtype{item} // what each axis repeats
	along := func(i, count int) *dtype {
		return c.derive(mpiCombinerHvector, steps[i], count, 1).withByteCounts(axes[i].stride).cooked()
	}
	for i, a := range axes[:len(axes)-1] {
		steps = append(steps, along(i, a.count))
	}
	for i, disp := len(axes)-1, 0; n > 0; i-- {
		items := bytesAlong(1, axes[:i])
		if count := n / items; count > 0 {
			to.add(along(i, count), disp)
			disp += count * axes[i].stride
		}
		n %= items
	}
}

// addElement adds one of a predefined type, at an offset in the virtual buffer.
func (b *blockList) addElement(s *section, leaf *dtype, offset int) {
	disp, room := s.place(offset)
	if _, bytes := leaf.core.Span(1); bytes > room {
		fail(errs.Type, "an element of %v would lie across a gap in the array section", leaf)
	}
	if last := len(b.types) - 1; last >= 0 && b.types[last] == leaf && b.displs[last]+b.counts[last]*leaf.core.Extent() == disp {
		b.counts[last]++
	} else {
		b.add(leaf, disp)
	}
}

// eachElement visits the type map of an item at a displacement.
func (t *dtype) eachElement(disp int, visit func(leaf *dtype, disp int)) {
	switch r := &t.recipe; {
	case t.permanent:
		visit(t, disp)
	case r.combiner == mpiCombinerStruct:
		for i, part := range r.parts {
			for j := range r.args[1+i] {
				part.eachElement(disp+r.args[1+len(r.parts)+i]+j*part.core.Extent(), visit)
			}
		}
	default:
		// With one byte in place of each item of the part, the bytes of the type are where those items start.
		starts := must(r.build(func(part *dtype) *datatype.Type {
			return must(datatype.Byte.Resized(part.core.LowerBound(), part.core.Extent()))
		}))
		for first, n := range starts.Runs(0, starts.Size()) {
			for i := range n {
				r.parts[0].eachElement(disp+first+i, visit)
			}
		}
	}
}
