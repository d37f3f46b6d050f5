package introspect

import (
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// object is an executable or a shared library. Its addresses are those of the file, before a bias is added.
type object struct {
	path     string
	segments []elf.ProgHeader
	debug    *dwarf.Data // nil if it has none

	// These are read when they are first needed.
	sections  map[string][]byte
	units     map[dwarf.Offset]*unit
	types     map[dwarf.Offset]*Type
	functions map[uint64]*function // by an instruction; nil for none
	calls     map[uint64]string    // by an instruction: its statements
	globals   *globals
}

var objects = map[string]*object{}

func readObject(path string) *object {
	if o := objects[path]; o != nil {
		return o
	}
	o := &object{
		path: path, sections: map[string][]byte{}, units: map[dwarf.Offset]*unit{}, types: map[dwarf.Offset]*Type{},
		functions: map[uint64]*function{}, calls: map[uint64]string{},
	}
	o.read(func(f *elf.File) {
		for _, p := range f.Progs {
			if p.Type == elf.PT_LOAD {
				o.segments = append(o.segments, p.ProgHeader)
			}
		}
		o.debug, _ = f.DWARF() // it is optional
	})
	objects[path] = o
	return o
}

// read does nothing if the file cannot be opened.
func (o *object) read(use func(*elf.File)) {
	if f, err := elf.Open(o.path); err == nil {
		defer func() { _ = f.Close() }()
		use(f)
	}
}

func (o *object) section(name string) []byte {
	data, known := o.sections[name]
	if !known {
		o.read(func(f *elf.File) {
			if s := f.Section(name); s != nil {
				data, _ = s.Data()
			}
		})
		o.sections[name] = data
	}
	return data
}

// objectOf returns the object that has its code or data at an address, and what was added to its addresses. It may be nil.
func objectOf(address uintptr) (o *object, bias uintptr) {
	i, found := mappingOf(address)
	if !found {
		return nil, 0
	}
	for i > 0 && !strings.HasPrefix(mappings[i].path, "/") && mappings[i-1].end == mappings[i].start {
		i-- // zeroed data has no file
	}
	path := mappings[i].path
	for ; i >= 0 && strings.HasPrefix(path, "/") && mappings[i].path == path; i-- {
		if m := mappings[i]; m.access[2] == 'x' {
			return loaded(m, address)
		}
	}
	return nil, 0
}

// loaded is objectOf, given a mapping of code.
func loaded(code mapping, address uintptr) (*object, uintptr) {
	o, bias := readObject(code.path), code.start-code.offset
	if o.segments == nil {
		return o, bias
	}
	for _, s := range o.segments {
		if s.Flags&elf.PF_X != 0 && s.Off < uint64(code.offset+code.end-code.start) && uint64(code.offset) < s.Off+s.Filesz {
			bias = code.start - code.offset - uintptr(s.Vaddr-s.Off)
		}
	}
	if !slices.ContainsFunc(o.segments, func(s elf.ProgHeader) bool { return uint64(address-bias)-s.Vaddr < s.Memsz }) {
		return nil, 0
	}
	return o, bias
}

// LineAt returns the source of an instruction. With no debug information that is its place in the binary, as
// addr2line takes it, and line 0.
func LineAt(instruction uintptr) (file string, line int) {
	mu.Lock()
	defer mu.Unlock()
	readMappings() // a library may have been loaded where other memory was
	o, bias := objectOf(instruction)
	if o == nil {
		return "", 0
	}
	if file, line = o.lineAt(uint64(instruction - bias)); file != "" {
		return file, line
	}
	return fmt.Sprintf("%s+%#x", o.path, instruction-bias), 0
}

// lineAt reads the unit's whole table, since optimized code has sequences that are out of order.
func (o *object) lineAt(pc uint64) (file string, line int) {
	if o.debug == nil {
		return "", 0
	}
	top, err := o.debug.Reader().SeekPC(pc)
	if err != nil {
		return "", 0
	}
	lines, err := o.debug.LineReader(top)
	if lines == nil || err != nil {
		return "", 0
	}
	var entry, next dwarf.LineEntry
	for ; lines.Next(&next) == nil; entry = next {
		if entry.File != nil && !entry.EndSequence && entry.Address <= pc && pc < next.Address {
			return sourcePath(top, entry.File), entry.Line
		}
	}
	return "", 0
}

func sourcePath(top *dwarf.Entry, file *dwarf.LineFile) string {
	if filepath.IsAbs(file.Name) {
		return file.Name
	}
	return filepath.Join(attribute[string](top, dwarf.AttrCompDir), file.Name)
}

// attribute returns the zero value for one that is absent or of another form.
func attribute[T any](e *dwarf.Entry, name dwarf.Attr) T {
	value, _ := e.Val(name).(T)
	return value
}

// entryAt returns an empty entry if there is none, and a reader that is at its children.
func (o *object) entryAt(offset dwarf.Offset) (*dwarf.Entry, *dwarf.Reader) {
	r := o.debug.Reader()
	r.Seek(offset)
	if e, _ := r.Next(); e != nil && offset != 0 {
		return e, r
	}
	return new(dwarf.Entry), r
}

// eachChild visits the children of the entry that r has just read. Visit must read or skip those of each.
func eachChild(r *dwarf.Reader, parent *dwarf.Entry, visit func(*dwarf.Entry)) {
	for parent.Children {
		e, _ := r.Next()
		if e == nil || e.Tag == 0 {
			return
		}
		visit(e)
	}
}
