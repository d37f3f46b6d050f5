package value

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
)

// An interface's first number is one of these.
const (
	holdsNil      = iota
	holdsSentinel // and then its place in sentinels
	holdsType     // plus the type's place in the table, and then the value
)

// A heldType is a line of the sender's table.
type heldType struct {
	*codec
	recipe string // empty until a value of the type has been written
}

// A tableEntry is a line of the receiver's. A type that it lacks is an error only
// where it is used, so that the error has a path.
type tableEntry struct {
	*codec
	err error
}

// held writes what an interface holds.
func (e *encoder) held(v reflect.Value) error {
	if v.IsNil() {
		e.count(holdsNil)
		return nil
	}
	if err, ok := v.Interface().(error); ok {
		if i := slices.Index(sentinels, err); i >= 0 {
			e.count(holdsSentinel)
			e.count(i)
			return nil
		}
		if reflect.TypeFor[error]().Implements(v.Type()) && v.Type().NumMethod() > 0 {
			return e.anyError(err)
		}
	}
	return e.concrete(v.Elem())
}

func (e *encoder) concrete(v reflect.Value) error {
	c := codecOf(v.Type())
	i := slices.IndexFunc(e.types, func(t heldType) bool { return t.codec == c })
	if i < 0 {
		i = len(e.types)
		e.types = append(e.types, heldType{codec: c})
	}
	if e.types[i].recipe == "" {
		recipe, err := recipeOf(c.typ)
		if isUnregistered(err) {
			return err
		}
		e.types[i].recipe = recipe
	}
	e.count(holdsType + i)
	addressable := reflect.New(c.typ).Elem()
	addressable.Set(v)
	if err := e.value(c, addressable); err != nil || e.types[i].recipe != "" {
		return err
	}
	// Gob refused the zero value. It may be shown this one, now known to have no cycle.
	var err error
	if e.cyclic {
		e.types[i].recipe, err = recipeOf(c.typ)
	} else {
		e.types[i].recipe, err = recipeFrom(addressable)
	}
	return err
}

func (d *decoder) held(v reflect.Value) error {
	var held reflect.Value
	switch tag := d.uvarint(); {
	case tag == holdsNil:
		return nil
	case tag == holdsSentinel:
		i := d.uvarint()
		if i >= uint64(len(sentinels)) {
			return errDamaged
		}
		held = reflect.ValueOf(sentinels[i])
	case tag-holdsType < uint64(len(d.types)):
		t := d.types[tag-holdsType]
		if t.err != nil {
			return t.err
		}
		held = reflect.New(t.typ).Elem()
		if err := d.value(t.codec, held); err != nil {
			return err
		}
	default:
		return errDamaged
	}
	if !held.Type().Implements(v.Type()) {
		return fmt.Errorf("%v does not implement %v", held.Type(), v.Type())
	}
	v.Set(held)
	return nil
}

func (e *encoder) writeTable() {
	e.count(len(e.types))
	for _, t := range e.types {
		e.buf = binary.NativeEndian.AppendUint64(e.buf, t.shape())
		e.text(t.typ.String())
		e.text(t.recipe)
	}
}

func (d *decoder) readTable() error {
	d.types = make([]tableEntry, d.count(10))
	for i := range d.types {
		shape := d.word()
		name := d.bytes()
		t, err := typeFrom(d.bytes())
		switch {
		case err != nil:
			d.types[i].err = fmt.Errorf("an interface holds the sender's %s: %w", name, err)
		case codecOf(t).shape() != shape:
			d.types[i].err = mismatch(string(name), t)
		default:
			d.types[i].codec = codecOf(t)
		}
	}
	if d.damaged || d.left() > 0 {
		return errDamaged
	}
	return nil
}
