package datatype

import (
	"fmt"
	"reflect"
)

// Kind is the kind of a basic element.
type Kind uint8

// The kinds. Go's int, uint and uintptr have the kind of their size.
const (
	KindBool Kind = iota
	KindInt8
	KindInt16
	KindInt32
	KindInt64
	KindUint8
	KindUint16
	KindUint32
	KindUint64
	KindFloat32
	KindFloat64
	KindComplex64
	KindComplex128

	// Those of C and Fortran that Go lacks. KindFloat80 is the long double of x86, in 16 bytes.

	KindInt128
	KindFloat16
	KindBFloat16
	KindFloat80
	KindFloat128
	KindComplex32
	KindComplex160
	KindComplex256

	// Kinds counts them all.
	Kinds
)

var basics = [...]*Type{
	KindBool:       scalar(KindBool, reflect.TypeFor[bool]()),
	KindInt8:       scalar(KindInt8, reflect.TypeFor[int8]()),
	KindInt16:      scalar(KindInt16, reflect.TypeFor[int16]()),
	KindInt32:      scalar(KindInt32, reflect.TypeFor[int32]()),
	KindInt64:      scalar(KindInt64, reflect.TypeFor[int64]()),
	KindUint8:      scalar(KindUint8, reflect.TypeFor[uint8]()),
	KindUint16:     scalar(KindUint16, reflect.TypeFor[uint16]()),
	KindUint32:     scalar(KindUint32, reflect.TypeFor[uint32]()),
	KindUint64:     scalar(KindUint64, reflect.TypeFor[uint64]()),
	KindFloat32:    scalar(KindFloat32, reflect.TypeFor[float32]()),
	KindFloat64:    scalar(KindFloat64, reflect.TypeFor[float64]()),
	KindComplex64:  scalar(KindComplex64, reflect.TypeFor[complex64]()),
	KindComplex128: scalar(KindComplex128, reflect.TypeFor[complex128]()),
	KindInt128:     foreign(KindInt128, "int128", 16, 16),
	KindFloat16:    foreign(KindFloat16, "float16", 2, 2),
	KindBFloat16:   foreign(KindBFloat16, "bfloat16", 2, 2),
	KindFloat80:    foreign(KindFloat80, "float80", 16, 16),
	KindFloat128:   foreign(KindFloat128, "float128", 16, 16),
	KindComplex32:  foreign(KindComplex32, "complex32", 4, 2),
	KindComplex160: foreign(KindComplex160, "complex160", 32, 16),
	KindComplex256: foreign(KindComplex256, "complex256", 32, 16),
}

// Byte is the type of raw bytes.
var Byte = Basic(KindUint8)

// Basic returns the type of one element of the kind. [Of] gives the same value for the Go type of that name.
func Basic(k Kind) *Type { return basics[k] }

// Size returns the bytes in one element of the kind.
func (k Kind) Size() int { return basics[k].size }

// String returns the name of the kind's Go type.
func (k Kind) String() string {
	if int(k) >= len(basics) {
		return fmt.Sprintf("kind %d", uint8(k))
	}
	return basics[k].String()
}

func scalar(k Kind, goType reflect.Type) *Type {
	t := foreign(k, "", int(goType.Size()), goType.Align())
	t.goType = goType
	return t
}
