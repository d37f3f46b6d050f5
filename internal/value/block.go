package value

import (
	"encoding/binary"
	"fmt"
	"reflect"
)

// A block is one or more values of a type without pointers: the type's layout, and then their
// memory as it is. A receiver with the same layout copies it back. One whose type has other
// widths, or its fields in another order, converts it number by number.
//
// A layout is the size of the type. That of an array goes on with its element's layout, and that
// of a struct with the offset and layout of each field. Where a block may start, a 0 says that none does.

// describeLayout returns "" unless every part of c is a number or a bool that travels. The parts have been measured.
func (c *codec) describeLayout() string {
	text := binary.AppendUvarint(nil, uint64(c.typ.Size()))
	switch {
	case c.form == boolForm || c.isNumber():
	case c.form == arrayForm && c.typ.Len() > 0 && c.elem.layout != "":
		text = append(text, c.elem.layout...)
	case c.form == structForm && len(c.fields) > 0 && len(c.fields) == c.typ.NumField():
		for _, f := range c.fields {
			if f.layout == "" {
				return ""
			}
			text = append(binary.AppendUvarint(text, uint64(c.typ.Field(f.index).Offset)), f.layout...)
		}
	default:
		return ""
	}
	return string(text)
}

// block writes v, which is one c or an array or slice of them, and reports whether it could.
func (e *encoder) block(c *codec, v reflect.Value) bool {
	if c.layout == "" {
		e.count(0)
		return false
	}
	e.buf = append(append(e.buf, c.layout...), memoryOf(v)...)
	return true
}

// startsBlock takes the 0 if none does.
func (d *decoder) startsBlock() bool {
	if d.left() > 0 && d.data[d.next] != 0 {
		return true
	}
	d.take(1)
	return false
}

// block fills v, which is one c or an array or slice of n.
func (d *decoder) block(c *codec, v reflect.Value, n int) error {
	if own := c.layout; own != "" && d.left() >= len(own) && string(d.data[d.next:][:len(own)]) == own {
		d.take(len(own))
		to := memoryOf(v)
		copy(to, d.take(len(to)))
		return nil
	}
	theirs := d.layout(c)
	if d.damaged || n == 0 || theirs.size > d.left()/n {
		return errDamaged
	}
	from := d.take(n * theirs.size)
	if v.Type() == c.typ {
		return theirs.convert(c, v, from)
	}
	return theirs.convertEach(c, v, from)
}

// A layout is the sender's, of a type with the receiver's shape. Each part lies within it.
type layout struct {
	offset, size int
	parts        []layout // the element of an array, or the fields of a struct
}

func (d *decoder) layout(c *codec) layout {
	l := layout{size: d.count(1)}
	valid := l.size > 0
	switch {
	case c.form == arrayForm && c.typ.Len() > 0:
		l.parts = []layout{d.layout(c.elem)}
		valid = valid && l.parts[0].size <= l.size/c.typ.Len()
	case c.form == structForm:
		for _, f := range c.fields {
			offset := d.count(1)
			part := d.layout(f.codec)
			part.offset = offset
			l.parts = append(l.parts, part)
			valid = valid && offset+part.size <= l.size
		}
	default:
		valid = valid && (c.form == boolForm || c.isNumber())
	}
	if !valid {
		d.fail()
	}
	return l
}

// convert sets v, a c, from memory that starts with one in the layout l.
func (l *layout) convert(c *codec, v reflect.Value, from []byte) error {
	switch c.form {
	case boolForm:
		v.SetBool(from[0] != 0)
	case arrayForm:
		return l.parts[0].convertEach(c.elem, v, from)
	case structForm:
		for i := range c.fields {
			f, part := &c.fields[i], &l.parts[i]
			if err := part.convert(f.codec, f.of(v), from[part.offset:]); err != nil {
				return at("."+f.name, err)
			}
		}
	default:
		return convert(c.form, v, from[:l.size])
	}
	return nil
}

func (l *layout) convertEach(elem *codec, v reflect.Value, from []byte) error {
	for i := range v.Len() {
		if err := l.convert(elem, v.Index(i), from[i*l.size:]); err != nil {
			return at(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}
