package introspect

import (
	"cmp"
	"debug/dwarf"
	"fmt"
	"slices"
	"strings"
)

// Class is what the bits of a scalar mean.
type Class uint8

// The classes. An Integer, such as an enum, a pointer or a LOGICAL, may be taken with either sign.
const (
	anything Class = iota // a union, bytes, or what cannot be read
	Signed
	Unsigned
	Integer
	Float
	array
	record
)

// Type is a variable's type.
type Type struct {
	Size int // 0 if it is unknown

	name       string
	dimensions []string // of an array, whose name is that of its elements
	fortran    bool

	class   Class
	element *Type   // of an array; a complex number is one of two
	fields  []field // of a record
	// target is what the type's first word points to: a C pointer's, or the elements of a Fortran allocatable or pointer.
	target dwarf.Offset
	// lastIndex, in an array whose length is set at run time, is the expression for its upper bound.
	lastIndex []byte
}

type field struct {
	name   string
	offset int
	of     *Type
}

// String is the type as its language writes it.
func (t *Type) String() string {
	switch {
	case t.dimensions == nil:
		return t.name
	case t.fortran:
		return t.name + ", dimension(" + strings.Join(t.dimensions, ",") + ")"
	}
	return t.name + "[" + strings.Join(t.dimensions, "][") + "]"
}

// IsUniform reports whether the type is one scalar, or an array of one kind of them.
func (t *Type) IsUniform() bool {
	return t.class != record && (t.class != array || t.element.IsUniform())
}

// Misfit is the part of a variable that is not what it is taken for.
type Misfit struct {
	Path   string // from the variable's name on, such as "[2].mass"
	Type   *Type
	Offset int // in that part
	// OnlySign says that the scalar would fit with the other sign.
	OnlySign bool
}

// Refuses returns the part that a scalar at an offset does not fit, or nil. Padding takes anything.
func (t *Type) Refuses(offset int, class Class, size int) *Misfit {
	switch t.class {
	case anything:
		return nil
	case array:
		i := offset / t.element.Size
		m := t.element.Refuses(offset%t.element.Size, class, size)
		if m != nil && m.Path == "" {
			return &Misfit{Type: t, Offset: offset, OnlySign: m.OnlySign}
		}
		if m != nil {
			m.Path = t.subscript(i) + m.Path
		}
		return m
	case record:
		return t.fieldRefuses(offset, class, size)
	}
	alike := offset == 0 && size == t.Size && (t.class == Float) == (class == Float)
	if alike && (t.class == class || t.class == Integer || class == Integer) {
		return nil
	}
	return &Misfit{Type: t, Offset: offset, OnlySign: alike}
}

func (t *Type) subscript(i int) string {
	switch {
	case t.fortran:
		return "(...)"
	case len(t.dimensions) > 1:
		return "[...]"
	}
	return fmt.Sprintf("[%d]", i)
}

func (t *Type) fieldRefuses(offset int, class Class, size int) (first *Misfit) {
	for _, f := range t.fields {
		if f.of.Size == 0 || offset+size <= f.offset || f.offset+f.of.Size <= offset {
			continue
		}
		m := &Misfit{Type: f.of, Offset: offset - f.offset}
		if m.Offset >= 0 || f.of.class == anything {
			m = f.of.Refuses(m.Offset, class, size)
		}
		if m == nil {
			return nil
		}
		m.Path = f.name + m.Path
		first = cmp.Or(first, m)
	}
	return first
}

// typeAt never returns nil. A type that contains itself is unknown within itself.
func (u *unit) typeAt(offset dwarf.Offset) *Type {
	if t := u.types[offset]; t != nil {
		return t
	}
	u.types[offset] = new(Type)
	e, r := u.entryAt(offset)
	t := &Type{Size: max(int(attribute[int64](e, dwarf.AttrByteSize)), 0), name: attribute[string](e, dwarf.AttrName), fortran: u.fortran}
	inner := attribute[dwarf.Offset](e, dwarf.AttrType)
	switch e.Tag {
	case dwarf.TagBaseType:
		t.classify(attribute[int64](e, dwarf.AttrEncoding))
	case dwarf.TagEnumerationType:
		t.class, t.name = Integer, strings.TrimSpace("enum "+t.name)
	case dwarf.TagPointerType:
		target, _ := u.entryAt(inner)
		t.class, t.Size, t.target, t.name = Integer, wordSize, inner, "pointer"
		if target.Tag == dwarf.TagBaseType {
			t.name = u.typeAt(inner).name + " *"
		}
	case dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType:
		t = u.typeAt(inner)
	case dwarf.TagTypedef:
		name := t.name
		*t = *u.typeAt(inner)
		t.name, t.dimensions = name, nil
	case dwarf.TagArrayType:
		t = u.readArray(r, e, u.typeAt(inner))
	case dwarf.TagStructType, dwarf.TagClassType:
		u.readRecord(r, e, t)
	case dwarf.TagUnionType:
		t.name = strings.TrimSpace("union " + t.name)
	case dwarf.TagStringType:
		t.name = fmt.Sprintf("character(len=%d)", t.Size)
	default:
		t.Size = 0
	}
	u.types[offset] = t
	return t
}

// classify takes the encoding of a base type (DWARF 5, section 7.8).
func (t *Type) classify(encoding int64) {
	const boolean, complexFloat, float, signed, signedChar, unsigned, unsignedChar = 2, 3, 4, 5, 6, 7, 8
	switch encoding {
	case boolean, signedChar, unsignedChar:
		t.class = Integer
	case complexFloat:
		if t.Size > 1 {
			t.class, t.element = array, &Type{Size: t.Size / 2, class: Float}
		}
	case float:
		t.class = Float
	case signed:
		t.class = Signed
	case unsigned:
		t.class = Unsigned
	}
}

func (u *unit) readArray(r *dwarf.Reader, e *dwarf.Entry, element *Type) *Type {
	const gnuVector = 0x2107
	t := &Type{Size: element.Size, name: element.name, fortran: u.fortran, element: element}
	eachChild(r, e, func(dimension *dwarf.Entry) {
		n := u.lengthOf(dimension)
		t.Size *= n
		t.dimensions = append(t.dimensions, fmt.Sprint(n))
		t.lastIndex = attribute[[]byte](dimension, dwarf.AttrUpperBound)
		r.SkipChildren()
	})
	if len(t.dimensions) != 1 || u.fortran {
		t.lastIndex = nil
	}
	if t.dimensions == nil {
		t.Size = 0
	}
	t.dimensions = append(t.dimensions, element.dimensions...)
	if element.Size > 1 && e.Val(gnuVector) == nil { // bytes and vectors may hold any type
		t.class = array
	}
	if e.Val(dwarf.AttrDataLocation) != nil { // the variable is a descriptor
		return &Type{target: attribute[dwarf.Offset](e, dwarf.AttrType)}
	}
	return t
}

// lengthOf returns 0 unless a dimension's is a constant.
func (u *unit) lengthOf(dimension *dwarf.Entry) int {
	if count, ok := dimension.Val(dwarf.AttrCount).(int64); ok {
		return max(int(count), 0)
	}
	first, known := dimension.Val(dwarf.AttrLowerBound).(int64)
	if dimension.Val(dwarf.AttrLowerBound) == nil {
		known = true
		if u.fortran {
			first = 1
		}
	}
	last, bounded := dimension.Val(dwarf.AttrUpperBound).(int64)
	if !known || !bounded {
		return 0
	}
	return max(int(last-first+1), 0)
}

// withLength returns an array of variable length at one length.
func (t *Type) withLength(n int) *Type {
	fixed := *t
	fixed.Size = n * t.element.Size
	if t.dimensions != nil {
		fixed.dimensions = slices.Concat([]string{fmt.Sprint(n)}, t.dimensions[1:])
	}
	return &fixed
}

func (u *unit) readRecord(r *dwarf.Reader, e *dwarf.Entry, t *Type) {
	separator := "."
	if u.fortran {
		t.name, separator = "type("+t.name+")", "%"
	} else {
		t.name = strings.TrimSpace("struct " + t.name)
	}
	t.class = record
	eachChild(r, e, func(member *dwarf.Entry) {
		r.SkipChildren()
		if member.Tag != dwarf.TagMember && member.Tag != dwarf.TagInheritance || attribute[bool](member, dwarf.AttrDeclaration) {
			return
		}
		offset, fixed := member.Val(dwarf.AttrDataMemberLoc).(int64)
		if !fixed || member.Val(dwarf.AttrBitSize) != nil {
			t.class = anything
			return
		}
		name := attribute[string](member, dwarf.AttrName)
		if name != "" {
			name = separator + name
		}
		t.fields = append(t.fields, field{name, int(offset), u.typeAt(attribute[dwarf.Offset](member, dwarf.AttrType))})
	})
}
