package npy

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// A dtype is the layout of a value, in memory or in a file: a number or a struct, or an array of such elements.
type dtype struct {
	class   class
	size    int   // of one element
	axes    []int // none unless it is an array
	swapped bool  // the byte order is not this machine's
	fields  []field
}

// class is NumPy's letter for a kind of element.
type class byte

const (
	boolean   class = 'b'
	signed    class = 'i'
	unsigned  class = 'u'
	floating  class = 'f'
	complexes class = 'c'
	structure class = 'V'
)

// A field of a struct. They come in the order of their offsets, and padding is none.
type field struct {
	name   string
	offset int
	dtype
}

func (d dtype) element() dtype {
	d.axes = nil
	return d
}

// count returns the number of elements. Whoever made d has checked it.
func (d dtype) count() int {
	n, _ := product(1, d.axes)
	return n
}

// wordSize returns the width of what has a byte order.
func (d dtype) wordSize() int {
	if d.class == complexes {
		return d.size / 2
	}
	return d.size
}

// String names d as Go would.
func (d dtype) String() string {
	var text string
	for _, length := range d.axes {
		text += "[" + strconv.Itoa(length) + "]"
	}
	switch d.class {
	case boolean:
		return text + "bool"
	case structure:
		return text + "struct"
	}
	names := map[class]string{signed: "int", unsigned: "uint", floating: "float", complexes: "complex"}
	return text + names[d.class] + strconv.Itoa(8*d.size)
}

var classOfKind = map[datatype.Kind]class{
	datatype.KindBool: boolean,
	datatype.KindInt8: signed, datatype.KindInt16: signed, datatype.KindInt32: signed, datatype.KindInt64: signed,
	datatype.KindUint8: unsigned, datatype.KindUint16: unsigned, datatype.KindUint32: unsigned, datatype.KindUint64: unsigned,
	datatype.KindFloat16: floating, datatype.KindFloat32: floating, datatype.KindFloat64: floating,
	datatype.KindComplex64: complexes, datatype.KindComplex128: complexes,
}

func dtypeOf[T any]() (dtype, error) {
	goType := reflect.TypeFor[T]()
	d, err := fromGo(goType, "")
	if err != nil {
		return dtype{}, errs.New(errs.Type, "a file cannot hold %v: %w", goType, err)
	}
	return d, nil
}

// fromGo takes the path of the field that has the type, if one does.
func fromGo(goType reflect.Type, path string) (dtype, error) {
	d := dtype{class: structure, size: int(goType.Size())}
	if kind, ok := datatype.KindOf(goType); ok {
		if d.class, ok = classOfKind[kind]; !ok {
			return d, fmt.Errorf("NumPy has no %v%s: convert it to float32", kind, inField(path))
		}
		return d, nil
	}
	switch goType.Kind() {
	case reflect.Array:
		d, err := fromGo(goType.Elem(), path)
		d.axes = slices.Insert(d.axes, 0, goType.Len())
		return d, err
	case reflect.Struct:
		for f := range goType.Fields() {
			member, err := fromGo(f.Type, join(path, f.Name))
			if err != nil {
				return d, err
			}
			if f.Name == "_" {
				continue
			}
			name := cmp.Or(f.Tag.Get("npy"), f.Name)
			if slices.ContainsFunc(d.fields, func(other field) bool { return other.name == name }) {
				return d, fmt.Errorf("two fields have the name %q", join(path, name))
			}
			d.fields = append(d.fields, field{name, int(f.Offset), member})
		}
		return d, nil
	}
	return d, fmt.Errorf("%v%s is no bool, number, array or struct", goType, inField(path))
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

// inField says where in an element something is, unless it is the whole.
func inField(path string) string {
	if path == "" {
		return ""
	}
	return fmt.Sprintf(" in the field %.200q", path)
}
