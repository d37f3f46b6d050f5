package abi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// recipe is how a type was made: for MPI_Type_get_contents, and to make it again of other elements.
type recipe struct {
	combiner int
	large    bool
	// The call's numbers, in its order. Its counts lie from firstCount on, its bytes from firstByte on, and
	// they end at end. The others are ints in either form of the call.
	args                       []int
	firstCount, firstByte, end int
	parts                      []*dtype
}

// sorted returns the numbers as MPI_Type_get_contents does.
func (r *recipe) sorted() (integers, addresses, counts []int) {
	if r.large {
		return r.integersUpTo(r.firstCount), nil, r.args[r.firstCount:r.end]
	}
	return r.integersUpTo(r.firstByte), r.args[r.firstByte:r.end], nil
}

// integersUpTo returns the first n numbers and those from end on. Lists have none of these, and so are not copied.
func (r *recipe) integersUpTo(n int) []int { return append(r.args[:n:n], r.args[r.end:]...) }

// derived is a dtype with room for the usual recipe, so that it takes one allocation.
type derived struct {
	dtype
	args [11]int
	part [1]*dtype
}

// derive starts a type of one other, whose first numbers are counts.
func (c *Call) derive(combiner int, old *dtype, counts ...int) *dtype {
	d := new(derived)
	d.kind, d.part[0] = typeKind, old
	r := &d.recipe
	r.combiner, r.large, r.args, r.parts = combiner, c.large(), append(d.args[:0], counts...), d.part[:]
	r.firstByte, r.end = len(counts), len(counts)
	return &d.dtype
}

func (t *dtype) withInts(from ints, n int) *dtype {
	t.recipe.args = from.appendTo(slices.Grow(t.recipe.args, max(n, 0)), n)
	return t
}

func (t *dtype) withCounts(from ints, n int) *dtype {
	r := &t.withInts(from, n).recipe
	r.firstByte, r.end = len(r.args), len(r.args)
	return t
}

func (t *dtype) withBytes(from ints, n int) *dtype {
	t.recipe.end = len(t.withInts(from, n).recipe.args)
	return t
}

func (t *dtype) withByteCounts(bytes ...int) *dtype {
	t.recipe.args = append(t.recipe.args, bytes...)
	t.recipe.end = len(t.recipe.args)
	return t
}

// cook makes the type's core, and stores its handle.
func (t *dtype) cook(result address) { result.set(t.cooked().lend()) }

func (t *dtype) cooked() *dtype {
	t.core = must(t.recipe.build(func(part *dtype) *datatype.Type { return part.core }))
	for _, part := range t.recipe.parts {
		t.families |= part.families
	}
	return t
}

func (c *Call) dupType(old *dtype, result address) {
	t := c.derive(mpiCombinerDup, old)
	t.committed = old.committed
	t.cook(result)
	if err := c.copyAttributes(&old.object, &t.object); err != nil {
		datatypes.release(&t.handle)
		result.set(mpiDatatypeNull)
		check(err)
	}
}

func (c *Call) contiguous(count int, old *dtype, result address) {
	c.derive(mpiCombinerContiguous, old, count).cook(result)
}

func (c *Call) vector(count, blockLen, stride int, old *dtype, result address) {
	c.derive(mpiCombinerVector, old, count, blockLen, stride).cook(result)
}

func (c *Call) hvector(count, blockLen, stride int, old *dtype, result address) {
	c.derive(mpiCombinerHvector, old, count, blockLen).withByteCounts(stride).cook(result)
}

func (c *Call) indexed(count int, blockLens, displs ints, old *dtype, result address) {
	c.derive(mpiCombinerIndexed, old, count).withCounts(blockLens, count).withCounts(displs, count).cook(result)
}

func (c *Call) hindexed(count int, blockLens, displs ints, old *dtype, result address) {
	c.derive(mpiCombinerHindexed, old, count).withCounts(blockLens, count).withBytes(displs, count).cook(result)
}

func (c *Call) indexedBlock(count, blockLen int, displs ints, old *dtype, result address) {
	c.derive(mpiCombinerIndexedBlock, old, count, blockLen).withCounts(displs, count).cook(result)
}

func (c *Call) hindexedBlock(count, blockLen int, displs ints, old *dtype, result address) {
	c.derive(mpiCombinerHindexedBlock, old, count, blockLen).withBytes(displs, count).cook(result)
}

func (c *Call) structure(count int, blockLens, displs ints, types, result address) {
	t := c.derive(mpiCombinerStruct, nil, count).withCounts(blockLens, count).withBytes(displs, count)
	t.recipe.parts = each(array[handle](types, count), datatypes.get)
	t.cook(result)
}

func (c *Call) resized(old *dtype, lb, extent int, result address) {
	c.derive(mpiCombinerResized, old).withByteCounts(lb, extent).cook(result)
}

func (c *Call) subarray(dims int, sizes, subsizes, starts ints, order int, old *dtype, result address) {
	t := c.derive(mpiCombinerSubarray, old, dimensions(dims)).withCounts(sizes, dims).withCounts(subsizes, dims).withCounts(starts, dims)
	t.recipe.firstCount, t.recipe.args = 1, append(t.recipe.args, order)
	t.cook(result)
}

func (c *Call) darray(size, rank, dims int, gsizes, distribs, dargs, psizes ints, order int, old *dtype, result address) {
	t := c.derive(mpiCombinerDarray, old, size, rank, dimensions(dims)).withCounts(gsizes, dims)
	t.withInts(distribs, dims).withInts(dargs, dims).withInts(psizes, dims)
	t.recipe.firstCount, t.recipe.args = 3, append(t.recipe.args, order)
	t.cook(result)
}

// build follows the recipe, with a core for each of its parts.
func (r *recipe) build(coreOf func(*dtype) *datatype.Type) (*datatype.Type, error) {
	a := r.args
	if r.combiner == mpiCombinerStruct {
		t, err := datatype.Struct(a[1:1+a[0]], a[1+a[0]:], each(r.parts, coreOf))
		if err != nil || guest.mpich == 0 {
			return t, err
		}
		return withMarkedBounds(t, a[1:1+a[0]], a[1+a[0]:], r.parts)
	}
	switch old := coreOf(r.parts[0]); r.combiner {
	case mpiCombinerContiguous:
		return old.Contiguous(a[0])
	case mpiCombinerVector:
		return old.Vector(a[0], a[1], a[2])
	case mpiCombinerHvector:
		return old.Hvector(a[0], a[1], a[2])
	case mpiCombinerIndexed:
		return old.Indexed(a[1:1+a[0]], a[1+a[0]:])
	case mpiCombinerHindexed:
		return old.Hindexed(a[1:1+a[0]], a[1+a[0]:])
	case mpiCombinerIndexedBlock:
		return old.IndexedBlock(a[1], a[2:])
	case mpiCombinerHindexedBlock:
		return old.HindexedBlock(a[1], a[2:])
	case mpiCombinerResized:
		return old.Resized(a[0], a[1])
	case mpiCombinerSubarray:
		dims, lists := a[0], a[1:]
		return old.Subarray(lists[:dims], lists[dims:2*dims], lists[2*dims:3*dims], arrayOrder(lists[3*dims]))
	case mpiCombinerDarray:
		return buildDarray(old, a[0], a[1], a[2], a[3:])
	default:
		return old.Dup()
	}
}

func buildDarray(old *datatype.Type, size, rank, dims int, lists []int) (*datatype.Type, error) {
	distributions := each(lists[dims:2*dims], func(way int) datatype.Distribution { return datatype.Distribution(way - mpiDistributeNone) })
	blocks := slices.Clone(lists[2*dims : 3*dims])
	for i, block := range blocks {
		if block == defaultDarg {
			blocks[i] = datatype.DefaultDarg
		}
	}
	return old.Darray(size, rank, lists[:dims], distributions, blocks, lists[3*dims:4*dims], arrayOrder(lists[4*dims]))
}

func arrayOrder(order int) datatype.ArrayOrder {
	if order == mpiOrderFortran {
		return datatype.OrderFortran
	} else if order != mpiOrderC {
		fail(errs.Arg, "the order %d is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN", order)
	}
	return datatype.OrderC
}

// remade returns t as it would be with other types for its predefined ones. That is t's own core if none differs.
func (t *dtype) remade(leaf func(*dtype) *datatype.Type) *datatype.Type {
	if t.permanent {
		return leaf(t)
	}
	cores, differs := map[*dtype]*datatype.Type{}, false
	for _, part := range t.recipe.parts {
		if cores[part] == nil {
			cores[part] = part.remade(leaf)
		}
		differs = differs || cores[part] != part.core
	}
	if !differs {
		return t.core
	}
	return must(t.recipe.build(func(part *dtype) *datatype.Type { return cores[part] }))
}
