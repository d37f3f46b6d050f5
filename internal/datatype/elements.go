package datatype

import (
	"math"
	"sort"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// ElementBytes is the inverse of Elements: the packed size of the first n basic elements of t, tiled without end.
func (t *Type) ElementBytes(n int) (int, error) {
	switch {
	case t == nil:
		return 0, errs.New(errs.Type, "the datatype is nil")
	case t.Err() != nil || n == 0:
		return 0, t.Err()
	case n < 0 || t.size == 0 || n/t.elements >= math.MaxInt/t.size:
		return 0, errs.New(errs.Count, "no message of this datatype has %d elements", n)
	}
	rest := sort.Search(t.size, func(offset int) bool {
		before, _, _ := t.locate(offset)
		return before >= n%t.elements
	})
	return n/t.elements*t.size + rest, nil
}
