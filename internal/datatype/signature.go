package datatype

import (
	"iter"
	"sort"
)

// A member is a stretch of a signature: one or more copies of a type that is not empty.
type member struct {
	item          *Type
	end, elements int // packed bytes and basic elements up to and including this member
}

// memberAt returns the index of the member that holds a packed offset of one item, and the member before it.
func (t *Type) memberAt(offset int) (index int, before member) {
	index = sort.Search(len(t.members), func(i int) bool { return t.members[i].end > offset })
	if index > 0 {
		before = t.members[index-1]
	}
	return index, before
}

// locate finds the element that holds a packed offset of t, tiled without end. It returns the number of
// elements before it, its kind, and how far into it the offset lies. t is not empty.
func (t *Type) locate(offset int) (index int, kind Kind, into int) {
	for !t.uniform {
		i, before := t.memberAt(offset % t.size)
		index += offset/t.size*t.elements + before.elements
		t, offset = t.members[i].item, offset%t.size-before.end
	}
	return index + offset/t.kind.Size(), t.kind, offset % t.kind.Size()
}

// Elements returns the number of basic elements in so many packed bytes of t, as MPI_Get_elements does.
// It returns false if the bytes end inside an element.
func (t *Type) Elements(bytes int) (n int, whole bool) {
	if bytes <= 0 || t.size == 0 {
		return 0, bytes == 0
	}
	n, _, into := t.locate(bytes)
	return n, into == 0
}

// Signature divides packed bytes [offset, offset+n) of t, tiled without end, into stretches of one kind, and
// yields the kind and the bytes of each. Neighbours may be of the same kind.
func (t *Type) Signature(offset, n int) iter.Seq2[Kind, int] {
	return func(yield func(kind Kind, bytes int) bool) {
		if t.size > 0 && offset >= 0 && n > 0 {
			t.signature(offset, n, yield)
		}
	}
}

func (t *Type) signature(offset, n int, yield func(Kind, int) bool) bool {
	if t.uniform {
		return yield(t.kind, n)
	}
	offset %= t.size
	i, before := t.memberAt(offset)
	for start := before.end; n > 0; i++ {
		if i == len(t.members) {
			i, offset, start = 0, 0, 0
		}
		m := &t.members[i]
		length := min(m.end-offset, n)
		if !m.item.signature(offset-start, length, yield) {
			return false
		}
		n, offset, start = n-length, m.end, m.end
	}
	return true
}
