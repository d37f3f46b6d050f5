package mpi

import (
	"fmt"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// A Datatype describes where data lies in memory: a sequence of basic elements, each with a displacement in
// bytes (MPI 5.0, chapter 5). Begin with [TypeOf], derive a layout from it, and hand that to a call with [As].
//
// A Datatype is immutable. It needs no commit and no free, and all ranks and goroutines may share it.
type Datatype datatype.Type

// TypeOf returns the datatype of one T, the same value every time. Padding in a struct is not data: it counts
// towards the extent, but is neither sent nor overwritten.
//
// If T holds a pointer, the result is empty, and every call that is given it fails with [Datatype.Err].
func TypeOf[T any]() *Datatype {
	t, _ := datatype.Of[T]() // t carries the error
	return (*Datatype)(t)
}

func (t *Datatype) typeMap() *datatype.Type { return (*datatype.Type)(t) }

// orEmpty lets the calls that return no error answer for a nil datatype.
func (t *Datatype) orEmpty() *datatype.Type {
	if t == nil {
		return new(datatype.Type)
	}
	return t.typeMap()
}

// Err returns an [ErrType] if t is nil or is the [TypeOf] a type that holds a pointer, and otherwise nil.
func (t *Datatype) Err() error { return t.typeMap().Err() }

// String describes t briefly, for people to read.
func (t *Datatype) String() string { return t.typeMap().String() }

// Size returns the bytes of data in one item, without holes.
func (t *Datatype) Size() int { return t.orEmpty().Size() }

// Extent returns the lower bound of t, and the distance from one item to the next, both in bytes.
// Unless [Datatype.Resized] set them, they cover the elements, rounded up to their alignment.
func (t *Datatype) Extent() (lb, extent int) { return t.orEmpty().LowerBound(), t.orEmpty().Extent() }

// TrueExtent returns the range of bytes that the data of one item occupies, without padding or resizing.
func (t *Datatype) TrueExtent() (lb, extent int) { return t.orEmpty().TrueBounds() }

// Contiguous returns count items of t, one after another.
func (t *Datatype) Contiguous(count int) (*Datatype, error) {
	return CombinerContiguous.made(t.typeMap().Contiguous(count))
}

// Vector returns count blocks of blockLen items of t, whose starts are stride items apart.
// The stride may be negative. Its memory does not depend on the count.
func (t *Datatype) Vector(count, blockLen, stride int) (*Datatype, error) {
	return CombinerVector.made(t.typeMap().Vector(count, blockLen, stride))
}

// Hvector is [Datatype.Vector] with the stride in bytes.
func (t *Datatype) Hvector(count, blockLen, stride int) (*Datatype, error) {
	return CombinerHvector.made(t.typeMap().Hvector(count, blockLen, stride))
}

// Indexed returns blocks of blockLens[i] items of t, each displs[i] items from the origin. Data moves in the
// order of the blocks, whatever their order in memory. Like every constructor, it does not keep its slices.
func (t *Datatype) Indexed(blockLens, displs []int) (*Datatype, error) {
	return CombinerIndexed.made(t.typeMap().Indexed(blockLens, displs))
}

// Hindexed is [Datatype.Indexed] with the displacements in bytes.
func (t *Datatype) Hindexed(blockLens, displs []int) (*Datatype, error) {
	return CombinerHindexed.made(t.typeMap().Hindexed(blockLens, displs))
}

// IndexedBlock is [Datatype.Indexed] with one length for all blocks.
func (t *Datatype) IndexedBlock(blockLen int, displs []int) (*Datatype, error) {
	return CombinerIndexedBlock.made(t.typeMap().IndexedBlock(blockLen, displs))
}

// HindexedBlock is [Datatype.IndexedBlock] with the displacements in bytes.
func (t *Datatype) HindexedBlock(blockLen int, displs []int) (*Datatype, error) {
	return CombinerHindexedBlock.made(t.typeMap().HindexedBlock(blockLen, displs))
}

// Struct returns blocks of blockLens[i] items of types[i], each displs[i] bytes from the origin.
// A whole Go struct needs only [TypeOf]; Struct picks some of its fields, or describes a foreign record.
func Struct(blockLens, displs []int, types []*Datatype) (*Datatype, error) {
	typeMaps := make([]*datatype.Type, len(types))
	for i, t := range types {
		typeMaps[i] = t.typeMap()
	}
	return CombinerStruct.made(datatype.Struct(blockLens, displs, typeMaps))
}

// Resized returns t with another lower bound and extent, in bytes. The data stays where it is; what changes
// is where the next item begins. A datatype built from the result takes its bounds from these alone.
func (t *Datatype) Resized(lb, extent int) (*Datatype, error) {
	return CombinerResized.made(t.typeMap().Resized(lb, extent))
}

// Dup returns a new datatype with the same layout as t.
func (t *Datatype) Dup() (*Datatype, error) { return CombinerDup.made(t.typeMap().Dup()) }

// made returns the result of the constructor c, whose name it adds to an error.
func (c Combiner) made(t *datatype.Type, err error) (*Datatype, error) {
	if err != nil {
		return nil, fmt.Errorf("%v: %w", c, err)
	}
	return (*Datatype)(t), nil
}
