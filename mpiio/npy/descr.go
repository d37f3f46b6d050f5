package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A descr is how a header gives a dtype. For a number it is a string such as '<f8': the byte order, class and size.
// For a struct it is a list of (name, descr) or (name, descr, shape), in which padding is raw bytes with no name.

// orders has the marks of this machine's byte order and of the other.
var orders = func() string {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return "<>"
	}
	return "><"
}()

// descr describes one element of d.
func (d dtype) descr() string {
	if d.class != structure {
		order := orders[0]
		if d.size == 1 {
			order = '|'
		} else if d.swapped {
			order = orders[1]
		}
		return fmt.Sprintf("'%c%c%d'", order, d.class, d.size)
	}
	var items []string
	end := 0
	padTo := func(offset int) {
		if offset > end {
			items = append(items, fmt.Sprintf("('', '|V%d')", offset-end))
		}
	}
	for _, f := range d.fields {
		padTo(f.offset)
		item := stringText(f.name) + ", " + f.descr()
		if len(f.axes) > 0 {
			item += ", " + tupleText(f.axes)
		}
		items, end = append(items, "("+item+")"), f.offset+f.size*f.count()
	}
	padTo(d.size)
	return "[" + strings.Join(items, ", ") + "]"
}

// parseDescr takes the path of the field that has the descr, if one does.
func parseDescr(descr literal, path string) (dtype, error) {
	switch descr := descr.(type) {
	case string:
		return parseNumber(descr, path)
	case list:
		return parseStruct(descr, path)
	case tuple:
		if len(descr) == 2 {
			return parseArray(descr[0], descr[1], path)
		}
	}
	return dtype{}, fmt.Errorf("the descr%s is no string, list or pair", inField(path))
}

var sizesOf = map[class][]int{boolean: {1}, signed: {1, 2, 4, 8}, unsigned: {1, 2, 4, 8}, floating: {2, 4, 8}, complexes: {8, 16}}

var unreadable = map[class]string{
	'O': "pickled Python objects", 'U': "Unicode strings", 'S': "byte strings", 'V': "raw bytes", 'M': "dates (datetime64)",
	'm': "durations (timedelta64)", floating: "floats of a size that Go lacks", complexes: "complex numbers of a size that Go lacks",
}

func parseNumber(descr, path string) (dtype, error) {
	var d dtype
	if code := strings.TrimLeft(descr, "<>|="); code != "" && len(descr)-len(code) <= 1 {
		d.class = class(code[0])
		d.size, _ = strconv.Atoi(code[1:]) // no class has the size 0
	}
	if slices.Contains(sizesOf[d.class], d.size) {
		d.swapped = descr[0] == orders[1] && d.size > 1
		return d, nil
	}
	what, known := unreadable[d.class]
	if !known || d.size == 0 && sizesOf[d.class] != nil {
		what = "elements of an unknown type"
	}
	return d, errs.New(errs.Type, "it holds %s (%.40s)%s, and only bools and numbers can be read", what, stringText(descr), inField(path))
}

func parseArray(descr, shape literal, path string) (dtype, error) {
	d, err := parseDescr(descr, path)
	if err != nil {
		return d, err
	}
	if length, ok := shape.(int); ok {
		shape = tuple{length}
	}
	axes, err := parseShape(shape)
	d.axes = append(axes, d.axes...)
	return d, err
}

func parseStruct(items list, path string) (dtype, error) {
	d := dtype{class: structure}
	for _, item := range items {
		f, padding, err := parseField(item, path)
		if err != nil {
			return d, err
		}
		bytes, ok := product(f.size, f.axes)
		if !ok || bytes > math.MaxInt-d.size {
			return d, errors.New("the size of a struct overflows")
		}
		if f.offset = d.size; !padding {
			d.fields = append(d.fields, f)
		}
		d.size += bytes
	}
	return d, nil
}

func parseField(item literal, path string) (f field, padding bool, err error) {
	parts, _ := item.(tuple)
	if len(parts) != 2 && len(parts) != 3 {
		return f, false, errors.New("a field is no tuple of a name, a type and perhaps a shape")
	}
	name := parts[0]
	if titled, ok := name.(tuple); ok && len(titled) == 2 {
		name = titled[1]
	}
	var ok bool
	if f.name, ok = name.(string); !ok {
		return f, false, errors.New("a field's name is no string")
	}
	if descr, _ := parts[1].(string); f.name == "" && len(parts) == 2 {
		digits, raw := strings.CutPrefix(strings.TrimPrefix(descr, "|"), "V")
		if f.size, err = strconv.Atoi(digits); raw && err == nil && f.size >= 0 {
			return f, true, nil
		}
	}
	if len(parts) == 3 {
		f.dtype, err = parseArray(parts[1], parts[2], join(path, f.name))
	} else {
		f.dtype, err = parseDescr(parts[1], join(path, f.name))
	}
	return f, false, err
}
