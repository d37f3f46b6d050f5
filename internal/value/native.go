package value

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"reflect"
)

// A nativeMap moves the entries of a common kind of map with Go's own loops, in
// less than half of the time that reflect takes. Its bytes are those of any other map.
type nativeMap interface {
	write(buf []byte, m reflect.Value) []byte
	read(d *decoder, n int) (reflect.Value, error)
	clone(m reflect.Value) reflect.Value
}

// A scalar writes and reads a type that holds no reference but a string's.
type scalar[T any] struct {
	write func([]byte, T) []byte
	read  func(*decoder) (T, error)
}

var (
	texts = scalar[string]{appendText, func(d *decoder) (string, error) { return d.text(), nil }}
	bools = scalar[bool]{
		func(buf []byte, set bool) []byte {
			if set {
				return append(buf, 1)
			}
			return append(buf, 0)
		},
		func(d *decoder) (bool, error) { return d.uvarint() != 0, nil },
	}
	floats = scalar[float64]{
		func(buf []byte, x float64) []byte {
			return binary.NativeEndian.AppendUint64(append(buf, 8), math.Float64bits(x))
		},
		func(d *decoder) (float64, error) {
			var x [8]byte
			err := convertFloat(x[:], d.bytes()) // a number's layout is its length
			return math.Float64frombits(binary.NativeEndian.Uint64(x[:])), err
		},
	}
)

func integers[T int | int64]() scalar[T] {
	return scalar[T]{
		func(buf []byte, x T) []byte { return binary.AppendVarint(buf, int64(x)) },
		func(d *decoder) (T, error) {
			x := d.varint()
			if int64(T(x)) != x {
				return 0, fmt.Errorf("%d does not fit %T", x, T(0))
			}
			return T(x), nil
		},
	}
}

// nativeMapOf returns nil for a map that has none.
func nativeMapOf(t reflect.Type) nativeMap {
	switch t.Key() {
	case reflect.TypeFor[string]():
		return nativeMapFrom(texts, t.Elem())
	case reflect.TypeFor[int]():
		return nativeMapFrom(integers[int](), t.Elem())
	}
	return nil
}

func nativeMapFrom[K comparable](keys scalar[K], elem reflect.Type) nativeMap {
	switch elem {
	case reflect.TypeFor[string]():
		return &mapOf[K, string]{keys, texts}
	case reflect.TypeFor[int]():
		return &mapOf[K, int]{keys, integers[int]()}
	case reflect.TypeFor[int64]():
		return &mapOf[K, int64]{keys, integers[int64]()}
	case reflect.TypeFor[float64]():
		return &mapOf[K, float64]{keys, floats}
	case reflect.TypeFor[bool]():
		return &mapOf[K, bool]{keys, bools}
	}
	return nil
}

type mapOf[K comparable, V any] struct {
	keys  scalar[K]
	elems scalar[V]
}

// unnamed takes a map of a type that may have a name.
func (*mapOf[K, V]) unnamed(m reflect.Value) map[K]V {
	if plain, ok := m.Interface().(map[K]V); ok {
		return plain
	}
	return m.Convert(reflect.TypeFor[map[K]V]()).Interface().(map[K]V)
}

func (c *mapOf[K, V]) write(buf []byte, m reflect.Value) []byte {
	for key, elem := range c.unnamed(m) {
		buf = c.elems.write(c.keys.write(buf, key), elem)
	}
	return buf
}

func (c *mapOf[K, V]) read(d *decoder, n int) (reflect.Value, error) {
	m := make(map[K]V, n)
	made := reflect.ValueOf(m)
	for range n {
		key, err := c.keys.read(d)
		if err != nil {
			return made, at("[a key]", err)
		}
		elem, err := c.elems.read(d)
		if err != nil {
			return made, at(fmt.Sprintf("[%#v]", key), err)
		}
		m[key] = elem
	}
	if len(m) != n && !d.damaged {
		return made, errKeysCollide
	}
	return made, nil
}

func (c *mapOf[K, V]) clone(m reflect.Value) reflect.Value {
	return reflect.ValueOf(maps.Clone(c.unnamed(m)))
}
