package reduce

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// stageBytes is how much of an operand is copied at a time, so that it stays in the cache.
const stageBytes = 16 << 10

// A userFunc is the program's own operation, with its element type hidden.
type userFunc interface {
	suits(t *datatype.Type) bool
	apply(dst, left, right datatype.Buffer)
}

// New returns the operation inout[i] = in[i] op inout[i]. It suits T and every
// datatype built of T alone. f gets whole items of that datatype, and must not
// write to in. A nil f gives the invalid Op.
func New[T any](f func(in, inout []T), commutative bool) Op {
	if f == nil {
		return Op{}
	}
	elem := reflect.TypeFor[T]()
	return Op{&definition{
		name:        fmt.Sprintf("NewOp[%v]", elem),
		code:        opUser,
		commutative: commutative,
		suits:       "elements of type " + elem.String(),
		user:        &sliceFunc[T]{f: f},
	}}
}

type sliceFunc[T any] struct {
	f      func(in, inout []T)
	stages sync.Pool // of *[]T
}

func (*sliceFunc[T]) suits(t *datatype.Type) bool {
	leaf := t.Leaf()
	return leaf != nil && leaf.GoType() == reflect.TypeFor[T]()
}

func (u *sliceFunc[T]) apply(dst, left, right datatype.Buffer) {
	d, ok := asSlice[T](dst)
	l, leftOK := asSlice[T](left)
	if !ok || !leftOK || same(dst, left) {
		u.applyStaged(dst, left, right)
		return
	}
	assign(dst, right)
	u.f(l, d)
}

// applyStaged serves layouts that are no slice of T, and a dst that is the left
// operand. Even a commutative f keeps its operands' order, so that results repeat.
func (u *sliceFunc[T]) applyStaged(dst, left, right datatype.Buffer) {
	leaf := dst.Type.Leaf()
	perItem := dst.Type.Size() / leaf.Size()
	step := min(max(stageBytes/dst.Type.Size(), 1), dst.Count)
	stage, _ := u.stages.Get().(*[]T)
	if stage == nil || len(*stage) < 2*step*perItem {
		stage = new(make([]T, 2*step*perItem))
	}
	for first := 0; first < dst.Count; first += step {
		items := min(step, dst.Count-first)
		n := items * perItem
		in, ok := asSlice[T](left.Slice(first, items))
		if !ok {
			in = (*stage)[n : 2*n : 2*n]
			datatype.Copy(asBuffer(in, leaf), left.Slice(first, items))
		}
		inout := (*stage)[:n:n]
		datatype.Copy(asBuffer(inout, leaf), right.Slice(first, items))
		u.f(in, inout)
		datatype.Copy(dst.Slice(first, items), asBuffer(inout, leaf))
	}
	u.stages.Put(stage)
}

// asSlice views b, whose leaf is T, as a slice if its elements lie as in one.
// The padding inside a T then belongs to that T, and the program may overwrite it.
func asSlice[T any](b datatype.Buffer) ([]T, bool) {
	leaf := b.Type.Leaf()
	lo, n := 0, b.Count
	if b.Type != leaf {
		if _, contiguous := b.Contiguous(); !contiguous || leaf.Size() != leaf.Extent() {
			return nil, false
		}
		lo, _ = b.Type.TrueBounds()
		n = b.Size() / leaf.Size()
	}
	first := at(b, lo)
	if uintptr(first)%unsafe.Alignof(*new(T)) != 0 {
		return nil, false
	}
	return unsafe.Slice((*T)(first), n), true
}

func asBuffer[T any](s []T, t *datatype.Type) datatype.Buffer {
	return datatype.Buffer{Base: unsafe.Pointer(unsafe.SliceData(s)), Count: len(s), Type: t}
}
