package abi

import (
	"bufio"
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"os"
	"strings"
	"sync"
)

// binaries holds those that have been read, by path.
var binaries struct {
	sync.Mutex
	read map[string]*binary
}

type binary struct {
	segments []elf.ProgHeader
	debug    *dwarf.Data // nil if it has none
}

// lineAt returns the source of an instruction of this process. With no debug
// information that is its place in the binary, as addr2line takes it, and line 0.
func lineAt(instruction uintptr) (file string, line int) {
	path, offset := mappingOf(uint64(instruction))
	if path == "" {
		return "", 0
	}
	binaries.Lock()
	defer binaries.Unlock()
	b := readBinary(path)
	pc := offset
	for _, s := range b.segments {
		if offset-s.Off < s.Filesz {
			pc = offset - s.Off + s.Vaddr
		}
	}
	if entry, found := b.lineAt(pc); found {
		return entry.File.Name, entry.Line
	}
	return fmt.Sprintf("%s+%#x", path, pc), 0
}

func mappingOf(pc uint64) (path string, offset uint64) {
	maps, err := os.Open("/proc/self/maps")
	if err != nil {
		return "", 0
	}
	defer func() { _ = maps.Close() }()
	for lines := bufio.NewScanner(maps); lines.Scan(); {
		var start, end uint64
		var access string
		_, err := fmt.Sscanf(lines.Text(), "%x-%x %s %x", &start, &end, &access, &offset)
		if _, path, named := strings.Cut(lines.Text(), " /"); err == nil && named && start <= pc && pc < end {
			return "/" + path, offset + pc - start
		}
	}
	return "", 0
}

func readBinary(path string) *binary {
	if b := binaries.read[path]; b != nil {
		return b
	}
	b := new(binary)
	if f, err := elf.Open(path); err == nil {
		for _, p := range f.Progs {
			if p.Type == elf.PT_LOAD {
				b.segments = append(b.segments, p.ProgHeader)
			}
		}
		b.debug, _ = f.DWARF() // it is optional
		_ = f.Close()
	}
	if binaries.read == nil {
		binaries.read = map[string]*binary{}
	}
	binaries.read[path] = b
	return b
}

// lineAt reads the unit's whole table, since optimized code has sequences that are out of order.
func (b *binary) lineAt(pc uint64) (entry dwarf.LineEntry, found bool) {
	if b.debug == nil {
		return entry, false
	}
	unit, err := b.debug.Reader().SeekPC(pc)
	if err != nil {
		return entry, false
	}
	lines, err := b.debug.LineReader(unit)
	if lines == nil || err != nil {
		return entry, false
	}
	for next := entry; lines.Next(&next) == nil; entry = next {
		if entry.File != nil && !entry.EndSequence && entry.Address <= pc && pc < next.Address {
			return entry, true
		}
	}
	return entry, false
}
