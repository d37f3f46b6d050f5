package abi

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// address is a C pointer. The program vouches for what it points to.
type address uintptr

// firstPage holds no data, so an address in it is NULL or one of MPI's constants.
const firstPage = 4096

func at[T any](a address) *T { return *(**T)(unsafe.Pointer(&a)) }

// addressOf is for memory that C may keep, because it is C's own or a table holds it. Go's heap does not move.
func addressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func need(word uintptr) address {
	if word < firstPage {
		panic(failure{err: errNullPointer})
	}
	return address(word)
}

// array returns the n values at a, which may be NULL if there are none.
func array[T any](a address, n int) []T {
	if n < 0 {
		fail(errs.Count, "the length %d of an array is negative", n)
	}
	if n == 0 {
		return nil
	}
	return unsafe.Slice(at[T](need(uintptr(a))), n)
}

// handle reads the handle at a.
func (a address) handle() handle { return *at[handle](a) }

// set stores a handle, unless a is NULL.
func (a address) set(h handle) {
	if a != 0 {
		*at[handle](a) = h
	}
}

func (a address) setPointer(to uintptr) { *at[uintptr](a) = to }

func (a address) text() string {
	n := 0
	for *at[byte](a + address(n)) != 0 {
		n++
	}
	return string(array[byte](a, n))
}

// texts reads an array of strings that ends with NULL, or is NULL.
func (a address) texts() (all []string) {
	for ; a != 0 && *at[address](a) != 0; a += address(unsafe.Sizeof(a)) {
		all = append(all, at[address](a).text())
	}
	return all
}

// setText stores as much of s as fits in room > 0 bytes with its terminator, and returns that length.
func (a address) setText(s string, room int) int {
	s = s[:min(len(s), room-1)]
	copy(array[byte](a, len(s)+1), s+"\x00")
	return len(s)
}

// label is a string result with its room, which is replaced by the room that all of it needs.
type label struct {
	text   address
	length ints
}

func (l label) set(s string) {
	if l.length.at == 0 {
		return
	}
	if room := l.length.get(); l.text != 0 && room > 0 {
		l.text.setText(s, room)
	}
	l.length.set(len(s) + 1)
}

// ints points to one or more C integers, each of 4 or 8 bytes.
type ints struct {
	at   address
	size int
}

// intAt is for an integer that C may keep, as for addressOf.
func intAt[T any](p *T) ints { return ints{address(addressOf(p)), int(unsafe.Sizeof(*p))} }

func (p ints) get() int {
	if p.size == 4 {
		return int(*at[int32](p.at))
	}
	return *at[int](p.at)
}

// set stores v unless p is NULL. A value that does not fit becomes MPI_UNDEFINED.
func (p ints) set(v int) {
	switch {
	case p.at == 0:
	case p.size == 8:
		*at[int](p.at) = v
	case v > math.MaxInt32 || v < math.MinInt32:
		*at[int32](p.at) = mpiUndefined
	default:
		*at[int32](p.at) = int32(v)
	}
}

func (p ints) setFlag(set bool) { p.set(flag(set)) }

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// read returns a copy of the first n.
func (p ints) read(n int) []int { return p.appendTo(make([]int, 0, max(n, 0)), n) }

func (p ints) appendTo(to []int, n int) []int {
	if p.size == 8 {
		return append(to, array[int](p.at, n)...)
	}
	for _, v := range array[int32](p.at, n) {
		to = append(to, int(v))
	}
	return to
}

func (p ints) readFlags(n int) []bool { return each(p.read(n), func(v int) bool { return v != 0 }) }

// write stores as many values as there is room for.
func (p ints) write(values []int, room int) {
	if room < 0 {
		fail(errs.Arg, "an array has room for %d values", room)
	}
	for i, v := range values[:min(len(values), room)] {
		ints{need(uintptr(p.at)) + address(i*p.size), p.size}.set(v)
	}
}

func each[A, B any](from []A, f func(A) B) []B {
	to := make([]B, len(from))
	for i, v := range from {
		to[i] = f(v)
	}
	return to
}
