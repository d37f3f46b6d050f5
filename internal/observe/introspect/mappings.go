// Package introspect tells a C or Fortran process what lies at one of its own addresses: a line of source, a
// variable, a block of malloc's, or nothing. It reads /proc and the binaries' DWARF.
//
// It answers only what is sure, changes nothing, and never loads from an address that it is given.
package introspect

import (
	"encoding/binary"
	"math"
	"os"
	"sort"
	"strconv"
	"strings"
	"sync"
)

// mu guards all that the package has read. Each exported function takes it.
var mu sync.Mutex

type mapping struct {
	start, end, offset uintptr
	access             string // such as "r-xp"
	path               string
}

// mappings is in order of address, and may be out of date. It is empty without /proc.
var mappings []mapping

func readMappings() {
	hex := func(text string) uintptr {
		n, _ := strconv.ParseUint(text, 16, 64)
		return uintptr(n)
	}
	text, _ := os.ReadFile("/proc/self/maps")
	mappings = mappings[:0]
	for line := range strings.Lines(string(text)) {
		fields := strings.SplitN(line, " ", 6)
		if len(fields) == 6 {
			start, end, _ := strings.Cut(fields[0], "-")
			mappings = append(mappings, mapping{hex(start), hex(end), hex(fields[2]), fields[1], strings.TrimSpace(fields[5])})
		}
	}
}

// indexOf returns the place of the first mapping that ends above an address, and whether it holds that.
func indexOf(address uintptr) (int, bool) {
	i := sort.Search(len(mappings), func(i int) bool { return mappings[i].end > address })
	return i, i < len(mappings) && mappings[i].start <= address
}

// mappingOf is indexOf that reads the list again if the address is new.
func mappingOf(address uintptr) (int, bool) {
	if i, found := indexOf(address); found {
		return i, true
	}
	readMappings()
	return indexOf(address)
}

// Usable returns how many of so many bytes from an address on may be read, or written. In doubt that is all.
func Usable(address uintptr, bytes int, writes bool) int {
	mu.Lock()
	defer mu.Unlock()
	var last [1]byte
	if usable(address, bytes, writes) == bytes && peek(address+uintptr(bytes)-1, last[:]) == len(last) {
		return bytes
	}
	readMappings()
	if len(mappings) == 0 {
		return bytes
	}
	return usable(address, bytes, writes)
}

// Mapped is Usable with no limit, for the time right after that has found a gap.
func Mapped(address uintptr, writes bool) int {
	mu.Lock()
	defer mu.Unlock()
	return usable(address, math.MaxInt, writes)
}

func usable(address uintptr, bytes int, writes bool) int {
	end := address
	for i, _ := indexOf(address); i < len(mappings) && end-address < uintptr(bytes); i++ {
		m := &mappings[i]
		if m.start > end || m.access[1] != 'w' && (writes || m.access[0] != 'r') {
			break
		}
		end = m.end
	}
	return int(min(end-address, uintptr(bytes)))
}

// MayBeOnStack reports whether an address lies above a stack pointer, in the same mapping.
func MayBeOnStack(address, sp uintptr) bool {
	mu.Lock()
	defer mu.Unlock()
	i, found := mappingOf(sp)
	if !found || address < sp {
		return false
	}
	// Advice on huge pages splits a mapping.
	for mappings[i].end <= address && i+1 < len(mappings) && mappings[i+1].start == mappings[i].end && mappings[i+1].path == "[stack]" {
		i++
	}
	return address < mappings[i].end
}

const wordSize = 8

// wordAt reads a word of the process's memory.
func wordAt(address uintptr) (uintptr, bool) {
	var word [wordSize]byte
	n := peek(address, word[:])
	return uintptr(binary.NativeEndian.Uint64(word[:])), n == len(word)
}
