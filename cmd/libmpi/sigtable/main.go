// Sigtable lets the threads of a Go library keep the program's own signals blocked.
//
// Go's runtime unblocks some signals on every thread that runs Go, as its table of signals says, and has no
// setting for that. Its threads would then take signals that a C program waits for, and run the program's handlers
// on their small stacks. So this clears those flags in the built library, or fails if the table is not as it knows it.
//
// Usage:
//
//	sigtable LIBRARY
package main

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
)

// From runtime/runtime2.go and runtime/sigtab_linux_generic.go. An entry is its flags and its name.
const (
	notify, throw, setStack, unblock, ignore = 1 << 0, 1 << 2, 1 << 6, 1 << 7, 1 << 8

	entries, entrySize = 65, 24
)

// otherFlags has the signals that do not come from faults, with what their entries hold beside unblock.
var otherFlags = map[int]uint32{
	16: throw,           // SIGSTKFLT
	17: notify | ignore, // SIGCHLD
	27: notify,          // SIGPROF
	34: setStack,        // glibc's SIGRTMIN
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: sigtable LIBRARY")
	}
	library, err := os.ReadFile(os.Args[1])
	if err == nil {
		err = keepBlocked(library)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], library, 0o777)
	}
	if err != nil {
		log.Fatalf("sigtable: %s: %v", os.Args[1], err)
	}
}

var errUnknown = errors.New("its table of signals is not that of Go 1.26; build with GOTOOLCHAIN=go1.26.0")

func keepBlocked(library []byte) error {
	f, err := elf.NewFile(bytes.NewReader(library))
	if err != nil {
		return err
	}
	symbols, err := f.Symbols()
	if err != nil {
		return fmt.Errorf("%w; strip it only afterwards", err)
	}
	i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == "runtime.sigtable" && s.Size == entries*entrySize })
	if i < 0 {
		return errUnknown
	}
	section := f.Sections[symbols[i].Section]
	table := library[section.Offset+symbols[i].Value-section.Addr:]
	for signal, flags := range otherFlags {
		entry := table[signal*entrySize:]
		if binary.LittleEndian.Uint32(entry)&^unblock != flags {
			return errUnknown
		}
		binary.LittleEndian.PutUint32(entry, flags)
	}
	return nil
}
