package mpi

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// A Combiner names the constructor that made a datatype.
type Combiner int

// The combiners. CombinerNamed is that of every datatype from [TypeOf].
const (
	CombinerNamed         = Combiner(datatype.CombinerNamed)
	CombinerDup           = Combiner(datatype.CombinerDup)
	CombinerContiguous    = Combiner(datatype.CombinerContiguous)
	CombinerVector        = Combiner(datatype.CombinerVector)
	CombinerHvector       = Combiner(datatype.CombinerHvector)
	CombinerIndexed       = Combiner(datatype.CombinerIndexed)
	CombinerHindexed      = Combiner(datatype.CombinerHindexed)
	CombinerIndexedBlock  = Combiner(datatype.CombinerIndexedBlock)
	CombinerHindexedBlock = Combiner(datatype.CombinerHindexedBlock)
	CombinerStruct        = Combiner(datatype.CombinerStruct)
	CombinerSubarray      = Combiner(datatype.CombinerSubarray)
	CombinerDarray        = Combiner(datatype.CombinerDarray)
	CombinerResized       = Combiner(datatype.CombinerResized)
)

// String returns the constructor's name.
func (c Combiner) String() string { return datatype.Combiner(c).String() }

// Contents is the call that made a datatype, laid out as by MPI_Type_get_contents (MPI 5.0, section 5.1.13).
// The combiner and the lengths of the slices are what MPI calls the envelope.
type Contents struct {
	Combiner  Combiner
	Ints      []int // the integer arguments in the order of the C call, which includes the lengths of slices
	Addresses []int // the arguments that are in bytes
	Types     []*Datatype
}

// Contents returns the call that made t. The slices are the caller's to keep.
func (t *Datatype) Contents() Contents {
	call := t.orEmpty().Contents()
	contents := Contents{Combiner: Combiner(call.Combiner), Ints: slices.Clone(call.Ints), Addresses: slices.Clone(call.Addresses)}
	for _, old := range call.Types {
		contents.Types = append(contents.Types, (*Datatype)(old))
	}
	return contents
}
