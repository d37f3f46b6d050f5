package value

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// convert sets v from the memory of a number of the same form and any width.
func convert(f form, v reflect.Value, from []byte) error {
	if f == floatForm {
		return convertFloat(memoryOf(v), from)
	}
	if f == complexForm {
		to := memoryOf(v)
		if err := convertFloat(to[:len(to)/2], from[:len(from)/2]); err != nil {
			return err
		}
		return convertFloat(to[len(to)/2:], from[len(from)/2:])
	}
	var x uint64
	switch len(from) {
	case 1:
		x = uint64(from[0])
	case 2:
		x = uint64(binary.NativeEndian.Uint16(from))
	case 4:
		x = uint64(binary.NativeEndian.Uint32(from))
	case 8:
		x = binary.NativeEndian.Uint64(from)
	default:
		return errDamaged
	}
	if f == uintForm {
		return setUint(v, x)
	}
	unused := 64 - 8*len(from)
	return setInt(v, int64(x<<unused)>>unused)
}

func convertFloat(to, from []byte) error {
	switch {
	case len(from) == len(to):
		copy(to, from)
	case len(from) == 4 && len(to) == 8:
		x := math.Float32frombits(binary.NativeEndian.Uint32(from))
		binary.NativeEndian.PutUint64(to, math.Float64bits(float64(x)))
	case len(from) == 8 && len(to) == 4:
		x := math.Float64frombits(binary.NativeEndian.Uint64(from))
		if float64(float32(x)) != x && !math.IsNaN(x) {
			return fmt.Errorf("%v does not fit float32 exactly", x)
		}
		binary.NativeEndian.PutUint32(to, math.Float32bits(float32(x)))
	default:
		return errDamaged
	}
	return nil
}

func setInt(v reflect.Value, x int64) error {
	if v.OverflowInt(x) {
		return fmt.Errorf("%d does not fit %v", x, v.Type())
	}
	v.SetInt(x)
	return nil
}

func setUint(v reflect.Value, x uint64) error {
	if v.OverflowUint(x) {
		return fmt.Errorf("%d does not fit %v", x, v.Type())
	}
	v.SetUint(x)
	return nil
}
