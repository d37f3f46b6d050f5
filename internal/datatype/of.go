package datatype

import (
	"fmt"
	"math/bits"
	"reflect"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// Of returns the type map of the Go type T, the same value every time. Padding in a struct is a hole in the
// map. If T holds a pointer, Of returns an error, and an empty type whose [Type.Err] is that error.
func Of[T any]() (*Type, error) {
	t := Elem[T]()
	return t, t.err
}

// Elem is Of that leaves the error in the type.
func Elem[T any]() *Type { return ofPointer((*T)(nil)) }

// ofPointer takes a nil pointer to the type, which fits in an interface without allocating.
func ofPointer(pointer any) *Type {
	switch pointer.(type) {
	case *bool:
		return basics[KindBool]
	case *int8:
		return basics[KindInt8]
	case *int16:
		return basics[KindInt16]
	case *int32:
		return basics[KindInt32]
	case *int64:
		return basics[KindInt64]
	case *uint8:
		return basics[KindUint8]
	case *uint16:
		return basics[KindUint16]
	case *uint32:
		return basics[KindUint32]
	case *uint64:
		return basics[KindUint64]
	case *float32:
		return basics[KindFloat32]
	case *float64:
		return basics[KindFloat64]
	case *complex64:
		return basics[KindComplex64]
	case *complex128:
		return basics[KindComplex128]
	case *int:
		return intType
	case *uint:
		return uintType
	case *uintptr:
		return uintptrType
	}
	return ofOther(reflect.TypeOf(pointer))
}

func ofOther(key reflect.Type) *Type {
	cached, ok := goTypes.Load(key)
	if !ok {
		cached, _ = goTypes.LoadOrStore(key, fromReflection(key.Elem()))
	}
	return cached.(*Type)
}

// goTypes maps the reflect.Type of *T to the *Type of T.
var goTypes sync.Map

// wide is the step from a 32-bit kind to the kind of Go's int or uint.
const wide = bits.UintSize / 64

var (
	intType     = scalar(KindInt32+wide, reflect.TypeFor[int]())
	uintType    = scalar(KindUint32+wide, reflect.TypeFor[uint]())
	uintptrType = scalar(KindUint32+wide, reflect.TypeFor[uintptr]())
)

var scalarKinds = map[reflect.Kind]Kind{
	reflect.Bool: KindBool,
	reflect.Int8: KindInt8, reflect.Int16: KindInt16, reflect.Int32: KindInt32, reflect.Int64: KindInt64,
	reflect.Uint8: KindUint8, reflect.Uint16: KindUint16, reflect.Uint32: KindUint32, reflect.Uint64: KindUint64,
	reflect.Int: intType.kind, reflect.Uint: uintType.kind, reflect.Uintptr: uintptrType.kind,
	reflect.Float32: KindFloat32, reflect.Float64: KindFloat64,
	reflect.Complex64: KindComplex64, reflect.Complex128: KindComplex128,
}

// KindOf returns the kind of a Go type that is one basic element.
func KindOf(goType reflect.Type) (Kind, bool) {
	// The public floats of 16 bits wrap their bits, so that Go's operators cannot take them for integers.
	if goType.Kind() == reflect.Struct && goType.NumField() == 1 {
		switch goType.Field(0).Type {
		case reflect.TypeFor[softfloat.Float16]():
			return KindFloat16, true
		case reflect.TypeFor[softfloat.BFloat16]():
			return KindBFloat16, true
		}
	}
	kind, ok := scalarKinds[goType.Kind()]
	return kind, ok
}

func fromReflection(goType reflect.Type) *Type {
	if kind, ok := KindOf(goType); ok {
		return scalar(kind, goType)
	}
	if path, culprit := findPointer(goType); culprit != nil {
		fault := fmt.Sprint(goType, " refers to other memory")
		if path != "" {
			fault = fmt.Sprintf("%v%s has type %v", goType, path, culprit)
		}
		return &Type{goType: goType, err: PointerError{fault, "SendValue"}}
	}

	var b builder
	var fields []Field
	if goType.Kind() == reflect.Array {
		elem := ofReflected(goType.Elem())
		b.add(elem, 0, goType.Len(), elem.extent)
	} else {
		for f := range goType.Fields() {
			field := Field{int(f.Offset), ofReflected(f.Type)}
			fields = append(fields, field)
			b.add(field.Type, field.Offset, 1, 0)
		}
	}
	t := b.step(&b)
	if size := int(goType.Size()); t.extent != size {
		// Fields of no size can make Go pad a struct further than MPI would.
		b.resize(0, size)
		t = b.step(&b)
	}
	t.leaf, t.goType, t.fields = t, goType, fields
	return t
}

// PointerError is that of a Go type which holds a pointer. Its class is errs.Type.
type PointerError struct {
	fault   string
	Instead string // the call that takes such a type
}

func (e PointerError) Error() string {
	return fmt.Sprintf("%v: %s; a buffer cannot hold pointers, so use %s", errs.Type, e.fault, e.Instead)
}

func (PointerError) Unwrap() error { return errs.Type }

// ofReflected is Of for a type that is known to hold no pointer.
func ofReflected(goType reflect.Type) *Type {
	return ofPointer(reflect.Zero(reflect.PointerTo(goType)).Interface())
}

// findPointer returns the first part of a type that holds a pointer, and the selectors that lead to it.
func findPointer(goType reflect.Type) (path string, culprit reflect.Type) {
	switch goType.Kind() {
	case reflect.Array:
		path, culprit = findPointer(goType.Elem())
		return "[i]" + path, culprit
	case reflect.Struct:
		for f := range goType.Fields() {
			if path, culprit = findPointer(f.Type); culprit != nil {
				return "." + f.Name + path, culprit
			}
		}
		return "", nil
	}
	if _, ok := scalarKinds[goType.Kind()]; ok {
		return "", nil
	}
	return "", goType
}
