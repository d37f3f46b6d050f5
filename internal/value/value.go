// Package value turns a Go value into bytes, and those into an equal value. What it
// cannot carry it refuses, with the path of the field. docs/values.md has the rules.
//
// A message is:
//
//	magic | shape of the type | name of the type | nil level | offset of the table | body | table
//
// The body describes no types, so the receiver reads it only if its own type has the same
// shape. The table lists the types that the body's interfaces hold. What has no pointers is
// copied as it lies in memory, in the host's byte order, as buffers are.
package value

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// magic starts every message. Its last byte is the version of the format.
const magic = "\xf7val\x01"

// Encode returns the bytes of v, which share no memory with it. An error is of the class Type.
func Encode[T any](v T) ([]byte, error) {
	return Append(make([]byte, 0, 128), v)
}

// Append is [Encode] onto the end of buf. With an error it returns nil.
func Append[T any](buf []byte, v T) ([]byte, error) {
	root := reflect.ValueOf(&v)
	encoded, err := appendMessage(buf, root)
	if err != nil {
		return nil, errs.New(errs.Type, "encoding %v: %w", root.Type().Elem(), err)
	}
	return encoded, nil
}

// Decode returns the value that [Encode] was given, which shares no memory with encoded.
// For any other bytes it returns the zero value and an error of the class Type.
func Decode[T any](encoded []byte) (T, error) {
	var v, zero T
	root := reflect.ValueOf(&v)
	if err := decodeMessage(encoded, root); err != nil {
		return zero, errs.New(errs.Type, "decoding %v: %w", root.Type().Elem(), err)
	}
	return v, nil
}

// Clone returns what decoding v would, if T is simple enough for that to need no encoding.
func Clone[T any](v T) (_ T, ok bool) {
	switch c := codecOf(reflect.TypeFor[T]()); {
	case c.layout != "" || c.form == stringForm:
		return v, true
	case c.native != nil:
		clone := c.native.clone(reflect.ValueOf(v))
		if clone.Type() != c.typ {
			clone = clone.Convert(c.typ)
		}
		return clone.Interface().(T), true
	}
	var zero T
	return zero, false
}

// CallsProgram reports whether decoding a T may run methods of the program's types.
func CallsProgram[T any]() bool { return codecOf(reflect.TypeFor[T]()).opens() }

var (
	encoders = sync.Pool{New: func() any { return new(encoder) }}
	decoders = sync.Pool{New: func() any { return new(decoder) }}
)

func recycle[Coder any](pool *sync.Pool, used *Coder) {
	var zero Coder
	*used = zero
	pool.Put(used)
}

// isPlainPointer leaves out named pointer types, which can point to themselves.
func isPlainPointer(t reflect.Type) bool { return t.Kind() == reflect.Pointer && t.Name() == "" }

// baseOf returns T for T, *T and **T, which are one type to a message.
func baseOf(t reflect.Type) reflect.Type {
	for isPlainPointer(t) {
		t = t.Elem()
	}
	return t
}

// appendMessage encodes what root points to. The nil level is 0 for a value, 1 for a
// nil pointer, 2 for a pointer to one, and so on.
func appendMessage(buf []byte, root reflect.Value) ([]byte, error) {
	sent := root.Type().Elem()
	c := codecOf(baseOf(sent))
	nilLevel := 0
	for level := 1; nilLevel == 0 && isPlainPointer(root.Type().Elem()); level++ {
		root = root.Elem()
		if root.IsNil() {
			nilLevel = level
		}
	}
	e := encoders.Get().(*encoder)
	defer recycle(&encoders, e)
	e.buf, e.objects = buf, e.room[:0]
	e.buf = append(e.buf, magic...)
	e.buf = binary.NativeEndian.AppendUint64(e.buf, c.shape())
	e.text(sent.String())
	e.count(nilLevel)
	offset := len(e.buf)
	e.buf = binary.NativeEndian.AppendUint64(e.buf, 0)
	if nilLevel == 0 {
		if err := e.pointer(c, root); err != nil {
			return nil, err
		}
	}
	if err := e.checkCycles(); err != nil {
		return nil, err
	}
	binary.NativeEndian.PutUint64(e.buf[offset:], uint64(len(e.buf)-offset-8))
	e.writeTable()
	return e.buf, nil
}

func decodeMessage(encoded []byte, root reflect.Value) error {
	d := decoders.Get().(*decoder)
	defer recycle(&decoders, d)
	d.data, d.objects = encoded, d.room[:0]
	if string(d.take(len(magic))) != magic {
		return fmt.Errorf("the message, of %d bytes, is not an encoded value", len(encoded))
	}
	shape := d.word()
	sent := d.bytes()
	nilLevel := d.uvarint()
	body := d.take(int(min(d.word(), uint64(len(encoded)))))
	if d.damaged {
		return errDamaged
	}
	wanted := root.Type().Elem()
	c := codecOf(baseOf(wanted))
	if shape != c.shape() {
		return mismatch(string(sent), wanted)
	}
	if err := d.readTable(); err != nil {
		return err
	}
	d.data, d.next = body, 0
	if err := d.root(c, root.Elem(), nilLevel); err != nil {
		return fmt.Errorf("from %s: %w", sent, err)
	}
	if d.damaged || d.left() > 0 {
		return errDamaged
	}
	return nil
}

// root fills v, which is a value of c's type or leads to one through plain pointers.
func (d *decoder) root(c *codec, v reflect.Value, nilLevel uint64) error {
	for level := uint64(1); isPlainPointer(v.Type()); level++ {
		if level == nilLevel {
			return nil
		}
		if nilLevel == 0 && v.Type().Elem() == c.typ {
			return d.pointer(c, v)
		}
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	if nilLevel != 0 {
		return errors.New("a nil pointer was sent")
	}
	if d.uvarint() != isNew {
		return errDamaged
	}
	d.objects = append(d.objects, v.Addr())
	return d.value(c, v)
}

func mismatch(sent string, wanted reflect.Type) error {
	if sent == wanted.String() {
		return fmt.Errorf("the sender's %s is declared differently from this %v", sent, wanted)
	}
	return fmt.Errorf("the sender's %s is a different type from %v", sent, wanted)
}
