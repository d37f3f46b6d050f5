package value

import (
	"reflect"
	"unsafe"
)

// of returns the field of v, an addressable struct, as a value that can be read and set.
func (f *field) of(v reflect.Value) reflect.Value {
	v = v.Field(f.index)
	if f.exported {
		return v
	}
	// Sound: the same address with the same type, without reflect's mark for private fields.
	return reflect.NewAt(f.typ, unsafe.Pointer(v.UnsafeAddr())).Elem()
}

// memoryOf returns the bytes of a slice's elements, or of any other addressable value.
// The caller may write them only if the type holds no pointers.
func memoryOf(v reflect.Value) []byte {
	// Sound: each range is exactly the memory of v, which the result keeps alive.
	if v.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(v.UnsafePointer()), v.Len()*int(v.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(v.UnsafeAddr())), v.Type().Size())
}

// An identity is that of a map, of a slice, or of what a pointer points to. Its address is
// only compared. As a pointer it keeps the memory from being reused for another object.
type identity struct {
	address unsafe.Pointer
	codec   *codec // of the map, or of the elements
	length  int    // of a slice, or else isTarget or isMap
}

const (
	isTarget = -1
	isMap    = -2
)

// span returns the addresses that a target or a slice takes up.
func (id identity) span() (start, end uintptr) {
	start = uintptr(id.address)
	return start, start + uintptr(max(id.length, 1))*id.codec.typ.Size()
}
