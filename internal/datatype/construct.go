package datatype

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Dup returns a derived type with the same type map as t.
func (t *Type) Dup() (*Type, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	dup := *t
	dup.goType, dup.name, dup.fields, dup.call = nil, nil, nil, call{combiner: CombinerDup, old: [1]*Type{t}}
	return &dup, nil
}

// Resized returns t with other bounds. They stick: a type built from it takes its bounds from them alone.
func (t *Type) Resized(lb, extent int) (*Type, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	var o outline
	o.place(&t.shape, 0, 1, 0)
	o.resize(lb, extent)
	return o.derive(called(CombinerResized, t, 2, []int{lb, extent}))
}

// Contiguous returns count items of t, one after another.
func (t *Type) Contiguous(count int) (*Type, error) {
	if err := cmp.Or(t.Err(), checkLength("count", count)); err != nil {
		return nil, err
	}
	var o outline
	o.place(&t.shape, 0, count, t.extent)
	return o.derive(called(CombinerContiguous, t, 0, []int{count}))
}

// Vector returns count blocks of blockLen items of t, whose starts are stride items apart.
func (t *Type) Vector(count, blockLen, stride int) (*Type, error) {
	return t.vector(count, blockLen, stride, inItems)
}

// Hvector is [Type.Vector] with the stride in bytes.
func (t *Type) Hvector(count, blockLen, stride int) (*Type, error) {
	return t.vector(count, blockLen, stride, inBytes)
}

func (t *Type) vector(count, blockLen, stride int, unit measure) (*Type, error) {
	if t.Err() != nil || count < 0 || blockLen < 0 {
		return nil, cmp.Or(t.Err(), checkLength("count", count), checkLength("block length", blockLen))
	}
	var o outline
	if count > 0 {
		o.place(&t.shape, 0, blockLen, t.extent)
	}
	if count > 1 && blockLen > 0 {
		o.repeat(0, count, o.bytes(stride, unit, t))
	}
	args := []int{count, blockLen, stride}
	if unit == inBytes {
		return o.derive(called(CombinerHvector, t, 1, args))
	}
	return o.derive(called(CombinerVector, t, 0, args))
}

// Indexed returns blocks of blockLens[i] items of t, each displs[i] items from the origin.
func (t *Type) Indexed(blockLens, displs []int) (*Type, error) {
	return t.indexed(CombinerIndexed, blockLens, displs, inItems)
}

// Hindexed is [Type.Indexed] with the displacements in bytes.
func (t *Type) Hindexed(blockLens, displs []int) (*Type, error) {
	return t.indexed(CombinerHindexed, blockLens, displs, inBytes)
}

func (t *Type) indexed(combiner Combiner, blockLens, displs []int, unit measure) (*Type, error) {
	if err := cmp.Or(t.Err(), checkBlocks(blockLens, displs)); err != nil {
		return nil, err
	}
	return t.blocks(combiner, blockLens, displs, unit)
}

// IndexedBlock is [Type.Indexed] with one length for all blocks.
func (t *Type) IndexedBlock(blockLen int, displs []int) (*Type, error) {
	return t.indexedBlock(CombinerIndexedBlock, blockLen, displs, inItems)
}

// HindexedBlock is [Type.IndexedBlock] with the displacements in bytes.
func (t *Type) HindexedBlock(blockLen int, displs []int) (*Type, error) {
	return t.indexedBlock(CombinerHindexedBlock, blockLen, displs, inBytes)
}

func (t *Type) indexedBlock(combiner Combiner, blockLen int, displs []int, unit measure) (*Type, error) {
	if err := cmp.Or(t.Err(), checkLength("block length", blockLen)); err != nil {
		return nil, err
	}
	return t.blocks(combiner, []int{blockLen}, displs, unit)
}

// blocks takes a length for each block, or one for all.
func (t *Type) blocks(combiner Combiner, blockLens, displs []int, unit measure) (*Type, error) {
	var o outline
	o.placeBlocks(&t.shape, blockLens, displs, o.bytes(1, unit, t))
	addresses := 0
	if unit == inBytes {
		addresses = len(displs)
	}
	return o.derive(called(combiner, t, addresses, []int{len(displs)}, blockLens, displs))
}

// Struct returns blocks of blockLens[i] items of types[i], each displs[i] bytes from the origin.
func Struct(blockLens, displs []int, types []*Type) (*Type, error) {
	if err := checkBlocks(blockLens, displs); err != nil {
		return nil, err
	}
	if len(types) != len(displs) {
		return nil, errs.New(errs.Arg, "%d types for %d displacements", len(types), len(displs))
	}
	var b builder
	r := new(record)
	r.types = append(r.typeRoom[:0], types...)
	t := called(CombinerStruct, nil, len(displs), []int{len(types)}, blockLens, displs)
	t.call.record = r
	b.list.parts, b.members = r.partRoom[:0], r.memberRoom[:0]
	if len(types) > fewBlocks {
		if old := types[0]; old.Err() == nil && !slices.ContainsFunc(types, func(t *Type) bool { return t != old }) {
			b.placeBlocks(&old.shape, blockLens, displs, 1)
			return b.deriveFrom(old, t)
		}
		b.list.parts = make([]part, 0, len(types))
	}
	for i, old := range types {
		if err := old.Err(); err != nil {
			return nil, fmt.Errorf("block %d: %w", i, err)
		}
		b.add(old, displs[i], blockLens[i], old.extent)
	}
	return b.build(t)
}

// A measure is the unit of a constructor's strides and displacements.
type measure bool

const (
	inItems measure = false
	inBytes measure = true
)

func (c *checked) bytes(distance int, unit measure, item *Type) int {
	if unit == inBytes {
		return distance
	}
	return c.mul(distance, item.extent)
}

func checkLength(name string, n int) error {
	if n < 0 {
		return errs.New(errs.Count, "%s %d is negative", name, n)
	}
	return nil
}

func checkBlocks(blockLens, displs []int) error {
	if len(blockLens) != len(displs) {
		return errs.New(errs.Arg, "%d block lengths for %d displacements", len(blockLens), len(displs))
	}
	for i, n := range blockLens {
		if n < 0 {
			return errs.New(errs.Count, "length %d of block %d is negative", n, i)
		}
	}
	return nil
}
