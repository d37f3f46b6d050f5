package introspect

import (
	"cmp"
	"debug/elf"
	"slices"
	"sort"
	"strings"
)

// Variable is one that the program has declared.
type Variable struct {
	Name    string
	Type    *Type
	Address uintptr
}

// globals is an object's variables that have a fixed address.
type globals struct {
	byAddress map[uint64][]*declaration
	symbols   []elf.Symbol // of data, in order of address
}

func (o *object) readGlobals() *globals {
	if o.globals != nil {
		return o.globals
	}
	g := &globals{byAddress: map[uint64][]*declaration{}}
	for r := o.debug.Reader(); ; {
		top, _ := r.Next()
		if top == nil {
			break
		}
		u := o.unitAt(r, top)
		for _, d := range u.statics {
			address, _ := u.staticAddress(d.entry)
			g.byAddress[address] = append(g.byAddress[address], d)
		}
	}
	o.read(func(f *elf.File) { g.symbols, _ = f.Symbols() })
	g.symbols = slices.DeleteFunc(g.symbols, func(s elf.Symbol) bool { return elf.ST_TYPE(s.Info) != elf.STT_OBJECT || s.Size == 0 })
	slices.SortFunc(g.symbols, func(a, b elf.Symbol) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Size, b.Size)) })
	o.globals = g
	return g
}

// Global returns the global or static variable that holds an address, or nil. Its type must fill its symbol and be the
// only one there, which rules out an EQUIVALENCE, merged constants, and a definition that another has replaced.
func Global(address uintptr) *Variable {
	mu.Lock()
	defer mu.Unlock()
	o, bias := objectOf(address)
	if o == nil || o.debug == nil {
		return nil
	}
	g, inFile := o.readGlobals(), uint64(address-bias)
	i := sort.Search(len(g.symbols), func(i int) bool { return g.symbols[i].Value > inFile }) - 1
	if i < 0 {
		return nil
	}
	s := g.symbols[i]
	if inFile-s.Value >= s.Size || i > 0 && g.symbols[i-1].Value+g.symbols[i-1].Size > s.Value && g.symbols[i-1].Value != s.Value {
		return nil
	}
	var found *Variable
	for _, d := range g.byAddress[s.Value] {
		d.described()
		if d.of.Size != int(s.Size) || d.name == "" || isEquivalence(s) || found != nil && found.Type.String() != d.of.String() {
			return nil
		}
		found = &Variable{d.name, d.of, uintptr(s.Value) + bias}
	}
	return found
}

// isEquivalence knows the symbols that gfortran makes for shared storage.
func isEquivalence(s elf.Symbol) bool {
	return strings.HasPrefix(s.Name, "equiv.") || strings.Contains(s.Name, ".eq.")
}
