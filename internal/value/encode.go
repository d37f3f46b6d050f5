package value

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"time"
)

// An encoder writes one message. Every value that it is given is addressable.
type encoder struct {
	buf      []byte
	depth    int
	field    string           // the struct field last entered
	objects  []object         // in the order of their numbers
	numbers  map[identity]int // of all objects but the first few, so that most values need no map
	cyclic   bool             // whether a reference led to an open object
	types    []heldType       // the table
	standIns map[error]error  // for errors that are pointers, so that each has one
	room     [fewObjects]object
}

type object struct {
	identity
	field string // where it was first met
	open  bool   // whether it is still being written
}

func (e *encoder) count(n int) { e.buf = binary.AppendUvarint(e.buf, uint64(n)) }

func (e *encoder) text(s string) { e.buf = appendText(e.buf, s) }

func appendText(buf []byte, s string) []byte {
	return append(binary.AppendUvarint(buf, uint64(len(s))), s...)
}

func (e *encoder) flag(set bool) {
	if set {
		e.count(1)
	} else {
		e.count(0)
	}
}

func (e *encoder) value(c *codec, v reflect.Value) (err error) {
	e.depth++
	if e.depth%levelsPerStack == 0 {
		err = onNewStack(func() error { return e.byForm(c, v) })
	} else {
		err = e.byForm(c, v)
	}
	e.depth--
	return err
}

func (e *encoder) byForm(c *codec, v reflect.Value) error {
	switch c.form {
	case boolForm:
		e.flag(v.Bool())
	case intForm:
		e.buf = binary.AppendVarint(e.buf, v.Int())
	case uintForm:
		e.buf = binary.AppendUvarint(e.buf, v.Uint())
	case floatForm, complexForm:
		e.block(c, v)
	case stringForm:
		e.text(v.String())
	case arrayForm:
		return e.elements(c.elem, v)
	case sliceForm:
		return e.slice(c.elem, v)
	case mapForm:
		return e.entries(c, v)
	case pointerForm:
		return e.pointer(c.elem, v)
	case structForm:
		return e.fields(c, v)
	case interfaceForm:
		return e.held(v)
	case timeForm:
		e.time(v.Convert(timeType).Interface().(time.Time))
	case gobForm, binaryForm:
		return e.marshal(c, v)
	case localForm:
		if !v.IsZero() {
			return fmt.Errorf("a %v that is set has no meaning in another process", c.typ)
		}
		e.count(0)
	}
	return nil
}

func (e *encoder) fields(c *codec, v reflect.Value) error {
	if e.block(c, v) {
		return nil
	}
	outer := e.field
	for i := range c.fields {
		f := &c.fields[i]
		fv := f.of(v)
		if f.marshals() {
			// Methods written for gob need not cope with a field that was never set.
			set := !isUnset(fv)
			e.flag(set)
			if !set {
				continue
			}
		}
		e.field = f.name
		if err := e.value(f.codec, fv); err != nil {
			return at("."+f.name, err)
		}
	}
	e.field = outer
	return nil
}

func (e *encoder) elements(elem *codec, v reflect.Value) error {
	if v.Len() == 0 {
		e.count(0)
		return nil
	}
	if e.block(elem, v) {
		return nil
	}
	for i := range v.Len() {
		if err := e.value(elem, v.Index(i)); err != nil {
			return at(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func (e *encoder) pointer(elem *codec, v reflect.Value) error {
	return e.reference(identity{v.UnsafePointer(), elem, isTarget}, func() error { return e.value(elem, v.Elem()) })
}

func (e *encoder) slice(elem *codec, v reflect.Value) error {
	if elem.isLeaf() && !v.IsNil() {
		// It cannot be part of a cycle, so it is no object.
		e.count(isNew)
		e.count(v.Len())
		return e.elements(elem, v)
	}
	return e.reference(identity{v.UnsafePointer(), elem, v.Len()}, func() error {
		e.count(v.Len())
		return e.elements(elem, v)
	})
}

func (e *encoder) entries(c *codec, v reflect.Value) error {
	return e.reference(identity{v.UnsafePointer(), c, isMap}, func() error {
		e.count(v.Len())
		if c.native != nil {
			e.buf = c.native.write(e.buf, v)
			return nil
		}
		key, elem := reflect.New(c.key.typ).Elem(), reflect.New(c.elem.typ).Elem()
		for entry := v.MapRange(); entry.Next(); {
			key.SetIterKey(entry)
			elem.SetIterValue(entry)
			if err := e.value(c.key, key); err != nil {
				return at("[a key]", err)
			}
			if err := e.value(c.elem, elem); err != nil {
				return at(keyStep(c.key, key), err)
			}
		}
		return nil
	})
}

// keyStep prints only a simple key, as fmt would follow a cycle for ever.
func keyStep(c *codec, key reflect.Value) string {
	if c.form > stringForm {
		return "[…]"
	}
	return fmt.Sprintf("[%#v]", key)
}

// reference writes an object's contents the first time, and its number after that. A slice
// is referred to only from inside itself, so slices that share memory arrive apart.
func (e *encoder) reference(id identity, contents func() error) error {
	if id.address == nil {
		e.count(isNil)
		return nil
	}
	n, known := e.numberOf(id)
	if known && (e.objects[n].open || id.length < 0) {
		e.cyclic = e.cyclic || e.objects[n].open
		e.count(isObject + n)
		return nil
	}
	n = len(e.objects)
	e.objects = append(e.objects, object{id, e.field, true})
	if n >= fewObjects {
		if e.numbers == nil {
			e.numbers = map[identity]int{}
		}
		e.numbers[id] = n
	}
	e.count(isNew)
	err := contents()
	e.objects[n].open = false
	return err
}

// fewObjects are searched one by one, and have room in a coder that is reused.
const fewObjects = 8

// numberOf returns the latest number of an object.
func (e *encoder) numberOf(id identity) (n int, known bool) {
	if n, known := e.numbers[id]; known {
		return n, true
	}
	for n := min(len(e.objects), fewObjects) - 1; n >= 0; n-- {
		if e.objects[n].identity == id {
			return n, true
		}
	}
	return 0, false
}

// checkCycles refuses a value that has cycles and a pointer into the middle of another
// object. That pointer would get a copy of its own. Linked structures compare their
// pointers, so a list would no longer find the sentinel in its head.
func (e *encoder) checkCycles() error {
	if !e.cyclic {
		return nil
	}
	objects := slices.DeleteFunc(e.objects, func(o object) bool {
		return o.length == isMap || o.length == 0 || o.codec.typ.Size() == 0
	})
	// Of objects that start together, one that may hold the others comes first.
	slices.SortStableFunc(objects, func(a, b object) int {
		aStart, aEnd := a.span()
		bStart, bEnd := b.span()
		return cmp.Or(cmp.Compare(aStart, bStart), cmp.Compare(bEnd, aEnd), cmp.Compare(b.length, a.length))
	})
	var covered uintptr
	for _, o := range objects {
		start, end := o.span()
		if start < covered && o.length == isTarget {
			return fmt.Errorf("the value has cycles, and the *%v in %s points into a struct or slice that is sent too",
				o.codec.typ, cmp.Or(o.field, "it"))
		}
		covered = max(covered, end)
	}
	return nil
}
