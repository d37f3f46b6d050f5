package introspect

import (
	"debug/dwarf"
	"slices"
	"strings"
)

// unit is the functions and the variables of one compiled file.
type unit struct {
	*object
	top       *dwarf.Entry
	fortran   bool
	functions []*function
	statics   []*declaration
}

type function struct {
	unit      *unit
	body      *scope
	inlined   []*scope
	frameBase []byte
	locals    []*declaration
	// optimized code shares slots between scopes and calls between lines, so that its scopes prove little.
	optimized bool
}

type scope struct {
	entry  *dwarf.Entry
	ranges [][2]uint64
}

func (s *scope) covers(pc uint64) bool {
	return slices.ContainsFunc(s.ranges, func(r [2]uint64) bool { return r[0] <= pc && pc < r[1] })
}

// declaration is a variable or a parameter that has a location.
type declaration struct {
	unit  *unit
	entry *dwarf.Entry
	scope *scope // nil outside a function

	// These are read when they are first needed.
	name      string
	of        *Type
	locations []location
}

// described follows the links from an inlined or defined variable to its declaration, which has the name and the type.
func (d *declaration) described() *declaration {
	if d.of != nil {
		return d
	}
	var of dwarf.Offset
	e := d.entry
	for range 4 {
		if d.name == "" {
			d.name = attribute[string](e, dwarf.AttrName)
		}
		if of == 0 {
			of = attribute[dwarf.Offset](e, dwarf.AttrType)
		}
		e, _ = d.unit.entryAt(max(attribute[dwarf.Offset](e, dwarf.AttrAbstractOrigin), attribute[dwarf.Offset](e, dwarf.AttrSpecification)))
	}
	d.of, d.locations = d.unit.typeAt(of), d.unit.locationsOf(d.entry)
	return d
}

// unitAt takes an entry that r has just read.
func (o *object) unitAt(r *dwarf.Reader, top *dwarf.Entry) *unit {
	if u := o.units[top.Offset]; u != nil {
		r.SkipChildren()
		return u
	}
	fortran := []int64{0x7, 0x8, 0xe, 0x22, 0x23, 0x2d}
	u := &unit{object: o, top: top, fortran: slices.Contains(fortran, attribute[int64](top, dwarf.AttrLanguage))}
	u.readChildren(r, top, nil, nil)
	o.units[top.Offset] = u
	return u
}

// readChildren leaves out common blocks, whose memory each procedure may lay out in its own way.
func (u *unit) readChildren(r *dwarf.Reader, parent *dwarf.Entry, f *function, in *scope) {
	eachChild(r, parent, func(e *dwarf.Entry) {
		switch e.Tag {
		case dwarf.TagSubprogram:
			inner := &function{unit: u, body: u.scopeOf(e), frameBase: attribute[[]byte](e, dwarf.AttrFrameBase), optimized: u.isOptimized(e)}
			if inner.body.ranges != nil {
				u.functions = append(u.functions, inner)
			}
			u.readChildren(r, e, inner, inner.body)
		case dwarf.TagLexDwarfBlock, dwarf.TagInlinedSubroutine:
			inner := u.scopeOf(e)
			if f != nil && e.Tag == dwarf.TagInlinedSubroutine {
				f.inlined = append(f.inlined, inner)
			}
			u.readChildren(r, e, f, inner)
		case dwarf.TagNamespace, dwarf.TagModule:
			u.readChildren(r, e, f, in)
		case dwarf.TagVariable, dwarf.TagFormalParameter:
			d := &declaration{unit: u, entry: e, scope: in}
			if _, static := u.staticAddress(e); static {
				u.statics = append(u.statics, d)
			} else if f != nil && e.Val(dwarf.AttrLocation) != nil {
				f.locals = append(f.locals, d)
			}
			r.SkipChildren()
		default:
			r.SkipChildren()
		}
	})
}

func (u *unit) scopeOf(e *dwarf.Entry) *scope {
	ranges, _ := u.debug.Ranges(e)
	return &scope{e, ranges}
}

// isOptimized reads the flags that GCC records. Clang describes the calls of optimized functions only.
func (u *unit) isOptimized(function *dwarf.Entry) bool {
	const gnuAllCallSites = 0x2117
	producer := attribute[string](u.top, dwarf.AttrProducer)
	if strings.Contains(producer, "clang version") {
		return function.Val(dwarf.AttrCallAllCalls) != nil || function.Val(gnuAllCallSites) != nil
	}
	level := "-O0"
	for flag := range strings.FieldsSeq(producer) {
		if strings.HasPrefix(flag, "-O") {
			level = flag
		}
	}
	return level != "-O0" || !strings.HasPrefix(producer, "GNU ") || !strings.Contains(producer, " -g")
}

// functionAt returns the function of an instruction, or nil.
func (o *object) functionAt(pc uint64) *function {
	f, known := o.functions[pc]
	if known || o.debug == nil {
		return f
	}
	r := o.debug.Reader()
	if top, err := r.SeekPC(pc); err == nil {
		var all []*function
		for _, candidate := range o.unitAt(r, top).functions {
			if candidate.body.covers(pc) {
				all = append(all, candidate)
			}
		}
		if len(all) == 1 { // several if the linker has folded equal code
			f = all[0]
		}
	}
	o.functions[pc] = f
	return f
}
