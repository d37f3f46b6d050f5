package value

import (
	"encoding/binary"
	"fmt"
	"reflect"
)

// A decoder reads one message. Every value that it fills is addressable, and starts as zero.
type decoder struct {
	data    []byte
	next    int  // in data. Moving a slice instead would cost a write barrier
	damaged bool // once set, nothing is left and every read yields zero
	depth   int
	objects []reflect.Value // pointers, maps and slices, in the order of their numbers
	types   []tableEntry
	room    [fewObjects]reflect.Value

	copied     string // a stretch of the body
	copiedFrom int
}

func (d *decoder) left() int { return len(d.data) - d.next }

func (d *decoder) fail() {
	d.next = len(d.data)
	d.damaged = true
}

func (d *decoder) take(n int) []byte {
	if n > d.left() {
		d.fail()
		return nil
	}
	d.next += n
	return d.data[d.next-n : d.next]
}

func (d *decoder) word() uint64 {
	var word [8]byte
	copy(word[:], d.take(8))
	return binary.NativeEndian.Uint64(word[:])
}

func (d *decoder) uvarint() uint64 {
	x, n := binary.Uvarint(d.data[d.next:])
	if n <= 0 {
		d.fail()
		return 0
	}
	d.next += n
	return x
}

func (d *decoder) varint() int64 {
	x := d.uvarint()
	return int64(x>>1) ^ -int64(x&1)
}

// count reads a number of items of at least that many bytes each, which the message must hold.
func (d *decoder) count(least int) int {
	n := d.uvarint()
	if n > uint64(d.left()/least) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) bytes() []byte { return d.take(d.count(1)) }

// Short strings are cut from a copy of so many bytes of the message, which spares
// each an allocation. It is also the most memory that one of them can keep alive.
const (
	stretch      = 512
	maxShortText = 64
)

func (d *decoder) text() string {
	if d.left() == 0 || d.data[d.next] <= 1 || int(d.data[d.next]) > min(maxShortText, d.left()-1) {
		return string(d.bytes()) // the shortest need no allocation either
	}
	start := d.next + 1
	d.next = start + int(d.data[d.next])
	if d.next > d.copiedFrom+len(d.copied) {
		d.copied, d.copiedFrom = string(d.data[start:min(start+stretch, len(d.data))]), start
	}
	return d.copied[start-d.copiedFrom : d.next-d.copiedFrom]
}

func (d *decoder) value(c *codec, v reflect.Value) (err error) {
	d.depth++
	if d.depth%levelsPerStack == 0 {
		err = onNewStack(func() error { return d.byForm(c, v) })
	} else {
		err = d.byForm(c, v)
	}
	d.depth--
	if err == nil && d.damaged {
		return errDamaged
	}
	return err
}

func (d *decoder) byForm(c *codec, v reflect.Value) error {
	switch c.form {
	case boolForm:
		v.SetBool(d.uvarint() != 0)
	case intForm:
		return setInt(v, d.varint())
	case uintForm:
		return setUint(v, d.uvarint())
	case floatForm, complexForm:
		return d.block(c, v, 1)
	case stringForm:
		v.SetString(d.text())
	case arrayForm:
		return d.elements(c.elem, v)
	case sliceForm:
		return d.slice(c.elem, v)
	case mapForm:
		return d.entries(c, v)
	case pointerForm:
		return d.pointer(c.elem, v)
	case structForm:
		return d.fields(c, v)
	case interfaceForm:
		return d.held(v)
	case timeForm:
		v.Set(reflect.ValueOf(d.time()).Convert(c.typ))
	case gobForm, binaryForm:
		return d.unmarshal(c, v)
	case localForm:
		d.take(1)
	}
	return nil
}

func (d *decoder) fields(c *codec, v reflect.Value) error {
	if d.startsBlock() {
		return d.block(c, v, 1)
	}
	for i := range c.fields {
		f := &c.fields[i]
		if f.marshals() && d.uvarint() == 0 {
			continue
		}
		if err := d.value(f.codec, f.of(v)); err != nil {
			return at("."+f.name, err)
		}
	}
	return nil
}

func (d *decoder) elements(elem *codec, v reflect.Value) error {
	if d.startsBlock() {
		return d.block(elem, v, v.Len())
	}
	for i := range v.Len() {
		if err := d.value(elem, v.Index(i)); err != nil {
			return at(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

// reference sets v to nil or to an earlier object, or reports that a new one follows.
func (d *decoder) reference(v reflect.Value) (follows bool, err error) {
	tag := d.uvarint()
	if tag < isObject {
		return tag == isNew, nil
	}
	if tag-isObject >= uint64(len(d.objects)) {
		return false, errDamaged
	}
	earlier := d.objects[tag-isObject]
	if earlier.Kind() != v.Kind() || !earlier.CanConvert(v.Type()) {
		return false, fmt.Errorf("one object is received both as %v and as %v", earlier.Type(), v.Type())
	}
	v.Set(earlier.Convert(v.Type()))
	return false, nil
}

func (d *decoder) pointer(elem *codec, v reflect.Value) error {
	follows, err := d.reference(v)
	if !follows {
		return err
	}
	if elem.least > d.left() {
		return errDamaged
	}
	target := reflect.New(elem.typ)
	d.objects = append(d.objects, target)
	v.Set(target)
	return d.value(elem, target.Elem())
}

func (d *decoder) slice(elem *codec, v reflect.Value) error {
	follows, err := d.reference(v)
	if !follows {
		return err
	}
	n := d.count(elem.least)
	made := reflect.MakeSlice(v.Type(), n, n)
	if !elem.isLeaf() {
		d.objects = append(d.objects, made)
	}
	v.Set(made)
	return d.elements(elem, made)
}

func (d *decoder) entries(c *codec, v reflect.Value) error {
	follows, err := d.reference(v)
	if !follows {
		return err
	}
	n := d.count(c.key.least + c.elem.least)
	if c.native != nil {
		made, err := c.native.read(d, n)
		d.objects = append(d.objects, made)
		v.Set(made)
		return err
	}
	made := reflect.MakeMapWithSize(c.typ, n)
	d.objects = append(d.objects, made)
	v.Set(made)
	key, elem := reflect.New(c.key.typ).Elem(), reflect.New(c.elem.typ).Elem()
	for range n {
		key.SetZero()
		elem.SetZero()
		if err := d.value(c.key, key); err != nil {
			return at("[a key]", err)
		}
		if err := d.value(c.elem, elem); err != nil {
			return at(keyStep(c.key, key), err)
		}
		if c.key.form <= stringForm {
			made.SetMapIndex(key, elem)
		} else if err := setEntry(made, key, elem); err != nil {
			return err
		}
	}
	if made.Len() != n {
		return errKeysCollide
	}
	return nil
}

// setEntry is for keys that may hold an interface, and so a type that cannot be hashed.
func setEntry(m, key, elem reflect.Value) error {
	return guarded(func() error {
		m.SetMapIndex(key, elem)
		return nil
	})
}
