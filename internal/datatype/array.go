package datatype

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// ArrayOrder says which dimension of an array varies fastest in memory.
type ArrayOrder int

// The storage orders.
const (
	OrderC       ArrayOrder = iota // the last
	OrderFortran                   // the first
)

// Distribution says how one dimension of an array is dealt to processes.
type Distribution int

// The distributions.
const (
	DistributeNone   Distribution = iota // all to the first process
	DistributeBlock                      // one block to each
	DistributeCyclic                     // blocks in turn, round and round
)

// DefaultDarg asks for a distribution's usual block size: an even share for DistributeBlock, and 1 for
// DistributeCyclic.
const DefaultDarg = -1

// A selection picks indices along one dimension: whole blocks, step apart from first on, and then, one more
// step on, a shorter block of rest indices.
type selection struct{ first, blocks, blockLen, step, rest int }

// usualDims is the most dimensions whose selections stay on the stack.
const usualDims = 4

// Subarray returns the block of subsizes items at starts, in an array of sizes items of t. Its extent is that
// of the whole array. The block may be empty.
func (t *Type) Subarray(sizes, subsizes, starts []int, order ArrayOrder) (*Type, error) {
	if err := t.checkArray(sizes, order); err != nil {
		return nil, err
	}
	if len(subsizes) != len(sizes) || len(starts) != len(sizes) {
		return nil, errs.New(errs.Arg, "%d subsizes and %d starts for %d dimensions", len(subsizes), len(starts), len(sizes))
	}
	dims := len(sizes)
	made := newType(CombinerSubarray, t, 3*dims+2, 0)
	args := made.call.args
	args[0], args[3*dims+1] = dims, int(order)
	for d, size := range sizes {
		if subsizes[d] < 0 || starts[d] < 0 || starts[d] > size-subsizes[d] {
			return nil, errs.New(errs.Arg, "subsize %d from start %d does not fit in dimension %d, of size %d",
				subsizes[d], starts[d], d, size)
		}
		args[1+d], args[1+dims+d], args[1+2*dims+d] = size, subsizes[d], starts[d]
	}
	var o outline
	extent := o.beginArray(t)
	for i := range dims {
		d := order.dimension(i, dims)
		o.repeat(o.mul(starts[d], extent), subsizes[d], extent)
		extent = o.mul(sizes[d], extent)
	}
	o.resize(0, extent)
	return o.derive(made)
}

// Darray returns the share of one rank, out of size, of an array of gsizes items of t. The array is dealt to a
// grid of psizes processes, numbered row by row, in blocks of dargs items. Its extent is that of the whole array.
func (t *Type) Darray(size, rank int, gsizes []int, distribs []Distribution, dargs, psizes []int, order ArrayOrder) (*Type, error) {
	if err := cmp.Or(t.checkArray(gsizes, order), checkGrid(size, rank, psizes)); err != nil {
		return nil, err
	}
	dims := len(gsizes)
	if len(distribs) != dims || len(dargs) != dims || len(psizes) != dims {
		return nil, errs.New(errs.Arg, "%d distributions, %d block sizes and %d grid sizes for %d dimensions",
			len(distribs), len(dargs), len(psizes), dims)
	}
	head := []int{size, rank, dims}
	picks, kinds := make([]selection, 0, usualDims), make([]int, 0, usualDims)
	for d, distrib := range distribs {
		blockLen, err := distrib.blockLen(d, gsizes[d], dargs[d], psizes[d])
		if err != nil {
			return nil, err
		}
		size /= psizes[d]
		picks = append(picks, deal(gsizes[d], blockLen, psizes[d], rank/size))
		rank %= size
		kinds = append(kinds, int(distrib))
	}
	var o outline
	extent := o.beginArray(t)
	for i := range dims {
		d := order.dimension(i, dims)
		o.pick(&picks[d], gsizes[d], extent)
		extent = o.mul(gsizes[d], extent)
	}
	o.resize(0, extent)
	return o.derive(called(CombinerDarray, t, 0, head, gsizes, kinds, dargs, psizes, []int{int(order)}))
}

// blockLen returns the block size of the cyclic distribution that is the same as d.
func (d Distribution) blockLen(dim, size, darg, procs int) (int, error) {
	share := (size-1)/procs + 1
	switch {
	case d == DistributeNone:
		return size, nil
	case d != DistributeBlock && d != DistributeCyclic:
		return 0, errs.New(errs.Arg, "unknown distribution %d in dimension %d", d, dim)
	case darg == DefaultDarg && d == DistributeBlock:
		return share, nil
	case darg == DefaultDarg:
		return 1, nil
	case darg < 1:
		return 0, errs.New(errs.Arg, "block size %d in dimension %d is not positive", darg, dim)
	case d == DistributeBlock && darg < share:
		return 0, errs.New(errs.Arg, "%d blocks of %d do not cover dimension %d, of size %d", procs, darg, dim, size)
	}
	return darg, nil
}

// deal returns what the process at coord gets when size indices are dealt to procs processes in blocks.
func deal(size, blockLen, procs, coord int) selection {
	whole := size / blockLen
	s := selection{blocks: whole / procs, blockLen: blockLen}
	switch {
	case coord < whole%procs:
		s.blocks++
	case coord == whole%procs:
		s.rest = size % blockLen
	}
	// first and step stay zero where they would lie past the array, and so could overflow.
	if coord <= whole {
		s.first = coord * blockLen
	}
	if procs <= whole {
		s.step = procs * blockLen
	}
	return s
}

// dimension returns the one that varies i-th fastest, out of dims.
func (order ArrayOrder) dimension(i, dims int) int {
	if order == OrderC {
		return dims - 1 - i
	}
	return i
}

// beginArray makes the outline one item of an array, and returns its extent.
func (o *outline) beginArray(item *Type) int {
	o.shape = item.shape
	o.sticky = false // only the bounds of the whole array count
	return item.extent
}

// pick turns the outline into a selection from size copies of itself, extent bytes apart.
func (o *outline) pick(s *selection, size, extent int) {
	var item shape
	if s.rest > 0 {
		item = o.shape
	}
	o.repeat(0, min(s.blockLen, size), extent)
	o.repeat(o.mul(s.first, extent), s.blocks, o.mul(s.step, extent))
	if s.rest > 0 {
		o.place(&item, o.mul(s.first+s.blocks*s.step, extent), s.rest, extent)
		o.finish()
	}
}

func (t *Type) checkArray(sizes []int, order ArrayOrder) error {
	switch {
	case t.Err() != nil:
		return t.Err()
	case len(sizes) == 0:
		return errs.New(errs.Dims, "an array needs at least one dimension")
	case slices.Min(sizes) < 1:
		return errs.New(errs.Arg, "array sizes %v are not all positive", slices.Clone(sizes)) // or they would always be on the heap
	case order != OrderC && order != OrderFortran:
		return errs.New(errs.Arg, "unknown array order %d", order)
	}
	return nil
}

func checkGrid(size, rank int, psizes []int) error {
	var c checked
	procs := 1
	for _, n := range psizes {
		procs = c.mul(procs, max(n, 0))
	}
	switch {
	case c.overflow || procs == 0 || procs != size:
		return errs.New(errs.Arg, "%v is not a grid of %d processes", slices.Clone(psizes), size)
	case rank < 0 || rank >= size:
		return errs.New(errs.Rank, "rank %d is not among the grid's %d processes", rank, size)
	}
	return nil
}
