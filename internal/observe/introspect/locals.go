package introspect

import (
	"debug/dwarf"
	"slices"
	"strings"
)

// Frame is a function's registers while it is in a call, as struct frame in the C library. A stack lists the innermost first.
type Frame struct{ ReturnsTo, SP, BP uintptr }

// FrameOf returns the place in a stack of the frame that holds an address, or -1. That is never the last.
func FrameOf(stack []Frame, address uintptr) int {
	for i := range len(stack) - 1 {
		if stack[i].SP <= address && address < stack[i+1].SP {
			return i
		}
	}
	return -1
}

// activationOf returns nil for a frame whose function is not described.
func activationOf(stack []Frame, i int) *activation {
	if i < 0 || i+1 >= len(stack) {
		return nil
	}
	o, bias := objectOf(stack[i].ReturnsTo - 1)
	if o == nil {
		return nil
	}
	a := &activation{Frame: stack[i], bias: bias, callersSP: stack[i+1].SP}
	if a.function = o.functionAt(a.pc()); a.function == nil {
		return nil
	}
	return a
}

// slot is a place that a local variable has, now or at another time.
type slot struct {
	Variable
	declared *declaration
	current  bool
	// lasting says that it is the variable's own for all its life. Otherwise it may be other memory with the same value.
	lasting bool
	sized   bool // at run time, so it is garbage until its declaration has run
}

func (a *activation) slots() (all []slot) {
	for _, d := range a.locals {
		inScope := d.scope.covers(a.pc())
		for _, l := range d.described().locations {
			s := slot{Variable: Variable{Name: d.name, Type: d.of}, declared: d, lasting: l.isLasting()}
			s.current = inScope && l.start <= a.pc() && a.pc() < l.end
			var ok bool
			s.Address, s.sized, ok = a.evaluate(l.expression)
			if ok && s.sized {
				last, _, bounded := a.evaluate(d.of.lastIndex)
				ok = bounded && s.current && !a.optimized && last < a.callersSP-a.SP
				if ok {
					s.Type = d.of.withLength(int(last) + 1)
				}
			}
			if ok && a.SP <= s.Address && s.Address < a.callersSP {
				all = append(all, s)
			}
		}
	}
	return all
}

func (v *Variable) meets(address uintptr, bytes int) bool {
	return v.Address < address+uintptr(bytes) && address < v.Address+uintptr(v.Type.Size)
}

// Local returns the variable of a calling function that holds an address, or nil. That has its memory to itself.
func Local(stack []Frame, address uintptr) *Variable {
	mu.Lock()
	defer mu.Unlock()
	a := activationOf(stack, FrameOf(stack, address))
	if a == nil {
		return nil
	}
	slots := a.slots()
	i := slices.IndexFunc(slots, func(s slot) bool { return s.current && s.meets(address, 1) })
	if i < 0 || slots[i].Name == "" {
		return nil
	}
	s := &slots[i]
	for _, other := range slots {
		alike := other.Address == s.Address && other.Type == s.Type
		if other.meets(s.Address, s.Type.Size) && !alike && (other.current || a.optimized) {
			return nil
		}
	}
	if !a.isInUse(s) {
		return nil
	}
	return &s.Variable
}

// isInUse reports whether a variable has its slot by now. Until its first use, a compiler may lend that to a temporary
// that DWARF does not describe. Only the source can rule that out, by naming the variable in the current statement.
func (a *activation) isInUse(s *slot) bool {
	const leastShared = 32 // without optimization, and never in the outermost scope
	statement := a.statement()
	switch {
	case !a.optimized && !s.sized && (s.declared.scope == a.body || s.Type.Size < leastShared || statement == ""):
		return true
	case s.lasting:
		return slices.Contains(words(statement), s.Name)
	case a.unit.fortran:
		return slices.Contains(argumentsAfter(statement, "call "), s.Name)
	}
	return slices.Contains(words(strings.ReplaceAll(statement, "&"+s.Name, " address_of_"+s.Name)), "address_of_"+s.Name)
}

// HasLeftScope reports whether the function that holds an address is out of the block that declares a variable there.
func HasLeftScope(stack []Frame, v *Variable) bool {
	mu.Lock()
	defer mu.Unlock()
	a := activationOf(stack, FrameOf(stack, v.Address))
	if a == nil || a.optimized {
		return false
	}
	left := false
	for _, s := range a.slots() {
		if s.Variable == *v {
			if s.current {
				return false
			}
			left = true
		}
	}
	return left
}

// Pointee returns what a call's buffer is declared to be, if an argument is the plain name of a typed pointer that has
// the buffer's address. Its Name is the pointer's. The call returns to an address, and unwind is called only if need be.
func Pointee(call string, returnsTo, address uintptr, unwind func() []Frame) *Variable {
	named := pointersPassed(call, returnsTo)
	if named == nil {
		return nil
	}
	stack := unwind()
	mu.Lock()
	defer mu.Unlock()
	a := activationOf(stack, slices.IndexFunc(stack, func(f Frame) bool { return f.ReturnsTo == returnsTo }))
	if a == nil {
		return nil
	}
	var found *Variable
	for _, d := range named {
		inFile, ok := d.unit.staticAddress(d.entry)
		at, loaded := uintptr(inFile)+a.bias, false
		if !ok && len(d.locations) == 1 {
			at, loaded, ok = a.evaluate(d.locations[0].expression)
		}
		if value, _ := wordAt(at); !ok || loaded || value != address {
			continue
		}
		of := d.unit.typeAt(d.of.target)
		if found != nil || of.Size <= 1 {
			return nil
		}
		found = &Variable{d.name, of, address}
	}
	return found
}

// pointersPassed leaves out optimized code, where one call may serve several lines.
func pointersPassed(call string, returnsTo uintptr) (named []*declaration) {
	mu.Lock()
	defer mu.Unlock()
	a := activationOf([]Frame{{ReturnsTo: returnsTo}, {}}, 0)
	if a == nil || a.optimized {
		return nil
	}
	arguments := argumentsAfter(a.statement(), call)
	for _, d := range slices.Concat(a.locals, a.unit.statics) {
		name := attribute[string](d.entry, dwarf.AttrName)
		if slices.Contains(arguments, name) && (d.scope == nil || d.scope.covers(a.pc())) && d.described().of.target != 0 {
			named = append(named, d)
		}
	}
	return named
}
