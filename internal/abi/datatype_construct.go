package abi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// recipe is how a type was made: for MPI_Type_get_contents, and to make it again of other elements.
type recipe struct {
	combiner                    int
	integers, addresses, counts []int
	parts                       []*dtype
	build                       func(parts []*datatype.Type) (*datatype.Type, error)
}

// builder makes a type of one other.
type builder func(old *datatype.Type) (*datatype.Type, error)

// recipeFor sorts the arguments that are counts, and those that are bytes, by the form of the call.
func (c *Call) recipeFor(combiner int, counts, bytes []int) recipe {
	if c.large() {
		return recipe{combiner: combiner, counts: slices.Concat(counts, bytes)}
	}
	return recipe{combiner: combiner, integers: counts, addresses: bytes}
}

func (r recipe) derive(result address, old *dtype, build builder) *dtype {
	r.parts, r.build = []*dtype{old}, func(parts []*datatype.Type) (*datatype.Type, error) { return build(parts[0]) }
	return r.cook(result)
}

func (r recipe) cook(result address) *dtype {
	t := &dtype{object: object{kind: typeKind}, recipe: r}
	t.core = must(r.build(each(r.parts, func(part *dtype) *datatype.Type { return part.core })))
	for _, part := range r.parts {
		t.families |= part.families
	}
	result.set(t.lend())
	return t
}

func (c *Call) dupType(old *dtype, result address) {
	t := recipe{combiner: mpiCombinerDup}.derive(result, old, (*datatype.Type).Dup)
	t.committed = old.committed
	if err := c.copyAttributes(&old.object, &t.object); err != nil {
		datatypes.release(&t.handle)
		result.set(mpiDatatypeNull)
		check(err)
	}
}

func (c *Call) contiguous(count int, old *dtype, result address) {
	c.recipeFor(mpiCombinerContiguous, []int{count}, nil).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Contiguous(count) })
}

func (c *Call) vector(count, blockLen, stride int, old *dtype, result address) {
	c.recipeFor(mpiCombinerVector, []int{count, blockLen, stride}, nil).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Vector(count, blockLen, stride) })
}

func (c *Call) hvector(count, blockLen, stride int, old *dtype, result address) {
	c.recipeFor(mpiCombinerHvector, []int{count, blockLen}, []int{stride}).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Hvector(count, blockLen, stride) })
}

func (c *Call) indexed(count int, blockLens, displs ints, old *dtype, result address) {
	lengths, places := blockLens.read(count), displs.read(count)
	c.recipeFor(mpiCombinerIndexed, slices.Concat([]int{count}, lengths, places), nil).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Indexed(lengths, places) })
}

func (c *Call) hindexed(count int, blockLens, displs ints, old *dtype, result address) {
	lengths, places := blockLens.read(count), displs.read(count)
	c.recipeFor(mpiCombinerHindexed, slices.Concat([]int{count}, lengths), places).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Hindexed(lengths, places) })
}

func (c *Call) indexedBlock(count, blockLen int, displs ints, old *dtype, result address) {
	places := displs.read(count)
	c.recipeFor(mpiCombinerIndexedBlock, slices.Concat([]int{count, blockLen}, places), nil).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.IndexedBlock(blockLen, places) })
}

func (c *Call) hindexedBlock(count, blockLen int, displs ints, old *dtype, result address) {
	places := displs.read(count)
	c.recipeFor(mpiCombinerHindexedBlock, []int{count, blockLen}, places).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.HindexedBlock(blockLen, places) })
}

func (c *Call) structure(count int, blockLens, displs ints, types, result address) {
	lengths, places := blockLens.read(count), displs.read(count)
	r := c.recipeFor(mpiCombinerStruct, slices.Concat([]int{count}, lengths), places)
	r.parts = each(array[handle](types, count), datatypes.get)
	r.build = func(parts []*datatype.Type) (*datatype.Type, error) { return datatype.Struct(lengths, places, parts) }
	r.cook(result)
}

func (c *Call) resized(old *dtype, lb, extent int, result address) {
	c.recipeFor(mpiCombinerResized, nil, []int{lb, extent}).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Resized(lb, extent) })
}

// arrayRecipe puts the sizes among the other integers, unless they are large counts.
func (c *Call) arrayRecipe(combiner int, before, sizes, after []int) recipe {
	r := c.recipeFor(combiner, sizes, nil)
	r.integers = slices.Concat(before, r.integers, after)
	return r
}

func arrayOrder(order int) datatype.ArrayOrder {
	if order == mpiOrderFortran {
		return datatype.OrderFortran
	} else if order != mpiOrderC {
		fail(errs.Arg, "the order %d is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN", order)
	}
	return datatype.OrderC
}

func (c *Call) subarray(dims int, sizes, subsizes, starts ints, order int, old *dtype, result address) {
	all, part, first := sizes.read(dimensions(dims)), subsizes.read(dims), starts.read(dims)
	c.arrayRecipe(mpiCombinerSubarray, []int{dims}, slices.Concat(all, part, first), []int{order}).derive(result, old,
		func(t *datatype.Type) (*datatype.Type, error) { return t.Subarray(all, part, first, arrayOrder(order)) })
}

func (c *Call) darray(size, rank, dims int, gsizes, distribs, dargs, psizes ints, order int, old *dtype, result address) {
	all, ways, blocks, grid := gsizes.read(dimensions(dims)), distribs.read(dims), dargs.read(dims), psizes.read(dims)
	r := c.arrayRecipe(mpiCombinerDarray, []int{size, rank, dims}, all, slices.Concat(ways, blocks, grid, []int{order}))
	distributions := each(ways, func(way int) datatype.Distribution { return datatype.Distribution(way - mpiDistributeNone) })
	for i, block := range blocks {
		if block == mpiDistributeDfltDarg {
			blocks[i] = datatype.DefaultDarg
		}
	}
	r.derive(result, old, func(t *datatype.Type) (*datatype.Type, error) {
		return t.Darray(size, rank, all, distributions, blocks, grid, arrayOrder(order))
	})
}

// remade returns t as it would be with other types for its predefined ones. That is t's own core if none differs.
func (t *dtype) remade(leaf func(*dtype) *datatype.Type) *datatype.Type {
	if t.permanent {
		return leaf(t)
	}
	parts := each(t.recipe.parts, func(part *dtype) *datatype.Type { return part.remade(leaf) })
	if slices.EqualFunc(parts, t.recipe.parts, func(a *datatype.Type, b *dtype) bool { return a == b.core }) {
		return t.core
	}
	return must(t.recipe.build(parts))
}
