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
	dup.goType, dup.name, dup.fields, dup.contents = nil, "", nil, t.call(CombinerDup, nil, nil)
	return &dup, nil
}

// Resized returns t with other bounds. They stick: a type built from it takes its bounds from them alone.
func (t *Type) Resized(lb, extent int) (*Type, error) {
	if err := t.Err(); err != nil {
		return nil, err
	}
	var b builder
	b.add(t, 0, 1, 0)
	b.resize(lb, extent)
	return b.build(t.call(CombinerResized, nil, []int{lb, extent}))
}

// Contiguous returns count items of t, one after another.
func (t *Type) Contiguous(count int) (*Type, error) {
	if err := cmp.Or(t.Err(), checkLength("count", count)); err != nil {
		return nil, err
	}
	var b builder
	b.add(t, 0, count, t.extent)
	return b.build(t.call(CombinerContiguous, []int{count}, nil))
}

// Vector returns count blocks of blockLen items of t, whose starts are stride items apart.
func (t *Type) Vector(count, blockLen, stride int) (*Type, error) {
	return t.vector(count, blockLen, stride, inItems, t.call(CombinerVector, []int{count, blockLen, stride}, nil))
}

// Hvector is [Type.Vector] with the stride in bytes.
func (t *Type) Hvector(count, blockLen, stride int) (*Type, error) {
	return t.vector(count, blockLen, stride, inBytes, t.call(CombinerHvector, []int{count, blockLen}, []int{stride}))
}

func (t *Type) vector(count, blockLen, stride int, unit measure, call Contents) (*Type, error) {
	if err := cmp.Or(t.Err(), checkLength("count", count), checkLength("block length", blockLen)); err != nil {
		return nil, err
	}
	var b builder
	if count == 0 || blockLen == 0 {
		count, blockLen = 0, 0
	}
	if count <= 1 {
		stride = 0
	}
	b.add(b.repeat(t, blockLen, t.extent), 0, count, b.bytes(stride, unit, t))
	return b.build(call)
}

// Indexed returns blocks of blockLens[i] items of t, each displs[i] items from the origin.
func (t *Type) Indexed(blockLens, displs []int) (*Type, error) {
	call := t.call(CombinerIndexed, slices.Concat([]int{len(displs)}, blockLens, displs), nil)
	return t.indexed(blockLens, displs, inItems, call)
}

// Hindexed is [Type.Indexed] with the displacements in bytes.
func (t *Type) Hindexed(blockLens, displs []int) (*Type, error) {
	call := t.call(CombinerHindexed, slices.Concat([]int{len(displs)}, blockLens), slices.Clone(displs))
	return t.indexed(blockLens, displs, inBytes, call)
}

func (t *Type) indexed(blockLens, displs []int, unit measure, call Contents) (*Type, error) {
	if err := cmp.Or(t.Err(), checkBlocks(blockLens, displs)); err != nil {
		return nil, err
	}
	return t.blocks(func(i int) int { return blockLens[i] }, displs, unit, call)
}

// IndexedBlock is [Type.Indexed] with one length for all blocks.
func (t *Type) IndexedBlock(blockLen int, displs []int) (*Type, error) {
	call := t.call(CombinerIndexedBlock, slices.Concat([]int{len(displs), blockLen}, displs), nil)
	return t.indexedBlock(blockLen, displs, inItems, call)
}

// HindexedBlock is [Type.IndexedBlock] with the displacements in bytes.
func (t *Type) HindexedBlock(blockLen int, displs []int) (*Type, error) {
	call := t.call(CombinerHindexedBlock, []int{len(displs), blockLen}, slices.Clone(displs))
	return t.indexedBlock(blockLen, displs, inBytes, call)
}

func (t *Type) indexedBlock(blockLen int, displs []int, unit measure, call Contents) (*Type, error) {
	if err := cmp.Or(t.Err(), checkLength("block length", blockLen)); err != nil {
		return nil, err
	}
	return t.blocks(func(int) int { return blockLen }, displs, unit, call)
}

func (t *Type) blocks(blockLen func(i int) int, displs []int, unit measure, call Contents) (*Type, error) {
	var b builder
	b.add(t, 0, 0, 0) // the type is made of t even if it has no block
	for i, disp := range displs {
		if n := blockLen(i); n > 0 {
			b.add(t, b.bytes(disp, unit, t), n, t.extent)
		}
	}
	return b.build(call)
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
	for i, t := range types {
		if err := t.Err(); err != nil {
			return nil, fmt.Errorf("block %d: %w", i, err)
		}
		b.add(t, displs[i], blockLens[i], t.extent)
	}
	ints := slices.Concat([]int{len(types)}, blockLens)
	return b.build(Contents{CombinerStruct, ints, slices.Clone(displs), slices.Clone(types)})
}

func (t *Type) call(combiner Combiner, ints, addresses []int) Contents {
	return Contents{combiner, ints, addresses, []*Type{t}}
}

// A measure is the unit of a constructor's strides and displacements.
type measure bool

const (
	inItems measure = false
	inBytes measure = true
)

func (b *builder) bytes(distance int, unit measure, item *Type) int {
	if unit == inBytes {
		return distance
	}
	return b.mul(distance, item.extent)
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
