package datatype

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Combiner names the constructor that made a type.
type Combiner int

// The combiners, in the order of the standard ABI. Named is that of the types from [Of] and [Basic].
const (
	CombinerNamed Combiner = iota
	CombinerDup
	CombinerContiguous
	CombinerVector
	CombinerHvector
	CombinerIndexed
	CombinerHindexed
	CombinerIndexedBlock
	CombinerHindexedBlock
	CombinerStruct
	CombinerSubarray
	CombinerDarray
	CombinerResized
)

var combinerNames = [...]string{
	"Named", "Dup", "Contiguous", "Vector", "Hvector", "Indexed", "Hindexed", "IndexedBlock", "HindexedBlock",
	"Struct", "Subarray", "Darray", "Resized",
}

// String returns the constructor's name.
func (c Combiner) String() string {
	if c < 0 || int(c) >= len(combinerNames) {
		return fmt.Sprintf("combiner %d", int(c))
	}
	return combinerNames[c]
}

// Contents records the call that made a type, laid out as by MPI_Type_get_contents (MPI 5.0, section 5.1.13):
// the arguments in C's order, lengths of arrays included, and those in bytes under Addresses. The lengths of
// the three slices are the envelope.
type Contents struct {
	Combiner  Combiner
	Ints      []int
	Addresses []int
	Types     []*Type
}

// Contents returns the call that made t. The caller must not change its slices.
func (t *Type) Contents() Contents {
	c := &t.call
	contents := Contents{Combiner: c.combiner}
	ints := len(c.args) - c.addresses
	if ints > 0 {
		contents.Ints = c.args[:ints:ints]
	}
	if c.addresses > 0 {
		contents.Addresses = slices.Clip(c.args[ints:])
	}
	if c.old[0] != nil {
		contents.Types = c.old[:]
	} else if c.record != nil {
		contents.Types = slices.Clip(c.record.types)
	}
	return contents
}

// A description shows this many levels of constructors and entries of each list, so that it fits in a message.
const (
	shownDepth = 3
	shownInts  = 8
	shownTypes = 3
)

// String describes t briefly, as in "Vector(4, 1, 6, float64)".
func (t *Type) String() string { return t.describe(shownDepth) }

func (t *Type) describe(depth int) string {
	switch {
	case t == nil:
		return "nil"
	case t.name != nil && *t.name != "":
		return *t.name
	case t.goType != nil:
		return t.goType.String()
	case t.Contents().Combiner == CombinerNamed:
		return "empty"
	}
	return t.Contents().describe(depth)
}

func (c Contents) describe(depth int) string {
	if depth == 0 {
		return c.Combiner.String() + "(...)"
	}
	args := appendShown(nil, c.Ints, shownInts, strconv.Itoa)
	args = appendShown(args, c.Addresses, shownInts, strconv.Itoa)
	args = appendShown(args, c.Types, shownTypes, func(t *Type) string { return t.describe(depth - 1) })
	return c.Combiner.String() + "(" + strings.Join(args, ", ") + ")"
}

func appendShown[E any](args []string, values []E, limit int, format func(E) string) []string {
	for i, v := range values {
		if i == limit {
			return append(args, "...")
		}
		args = append(args, format(v))
	}
	return args
}
