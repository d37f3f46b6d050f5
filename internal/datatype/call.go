package datatype

// A call is what Contents is made from.
type call struct {
	args      []int // Ints, and then Addresses
	addresses int   // how many of args
	old       [1]*Type
	record    *record // of a struct, which has no old
	combiner  Combiner
}

// A record has the types of a struct, and room for the lists of one with few blocks.
type record struct {
	types      []*Type
	typeRoom   [fewBlocks]*Type
	partRoom   [fewBlocks]part
	memberRoom [fewBlocks]member
}

const fewBlocks = 4

// newType returns a type that has only a call, with n arguments for the caller to fill in. Allocation is most of
// a constructor's cost, so a few arguments share the type's memory: those of a vector, or of a subarray in three dimensions.
func newType(combiner Combiner, old *Type, n, addresses int) *Type {
	var t *Type
	switch {
	case n <= 3:
		both := new(withRoom[[3]int])
		t, both.call.args = &both.Type, both.room[:n]
	case n <= 11:
		both := new(withRoom[[11]int])
		t, both.call.args = &both.Type, both.room[:n]
	default:
		t = new(Type)
		t.call.args = make([]int, n)
	}
	t.call.combiner, t.call.old[0], t.call.addresses = combiner, old, addresses
	return t
}

type withRoom[R any] struct {
	Type
	room R
}

// called is newType with the arguments given, in several lists.
func called(combiner Combiner, old *Type, addresses int, lists ...[]int) *Type {
	n := 0
	for _, list := range lists {
		n += len(list)
	}
	t := newType(combiner, old, n, addresses)
	rest := t.call.args
	for _, list := range lists {
		rest = rest[copy(rest, list):]
	}
	return t
}
