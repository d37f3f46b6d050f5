// Package callsite finds the line of the program that called into Tutti.
package callsite

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
)

// Site is a line of the program. Equal sites are the same pointer.
type Site struct {
	File string // the whole path, or "" if the stack has no such line
	Line int    // 0 in a C program with no debug information, where File is a place in its binary
	Call string // the function of Tutti that it calls, such as "Isend"
}

// String gives the file's base name and the line.
func (s *Site) String() string {
	if s == nil || s.File == "" {
		return "an unknown line"
	}
	if s.Line == 0 {
		return filepath.Base(s.File)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line)
}

// Stack is the innermost frames of a goroutine. Taking one is much cheaper than reading it.
type Stack [24]uintptr

// Take records the caller's stack.
func (s *Stack) Take() {
	if !s.takeForeign() {
		clear(s[runtime.Callers(2, s[:]):])
	}
}

// Here returns the site that the calling goroutine has come from.
//
//go:noinline
func Here() *Site {
	var fingerprint Stack
	if !fingerprint.takeForeign() {
		fingerprint.fingerprint()
	}
	return lookUp(cache.byFingerprint, &fingerprint, func() (s Stack) {
		s.Take()
		return s
	})
}

var cache = struct {
	sync.RWMutex
	byStack, byFingerprint map[Stack]*Site
	sites                  map[Site]*Site
}{byStack: map[Stack]*Site{}, byFingerprint: map[Stack]*Site{}, sites: map[Site]*Site{}}

// maxCachedStacks keeps a recursive program from filling memory.
const maxCachedStacks = 1 << 14

// Site returns the innermost line of the stack that is not Tutti's.
func (s *Stack) Site() *Site { return lookUp(cache.byStack, s, func() Stack { return *s }) }

// lookUp reads a stack only if its key is new to the table.
func lookUp(table map[Stack]*Site, key *Stack, stack func() Stack) *Site {
	cache.RLock()
	site := table[*key]
	cache.RUnlock()
	if site != nil {
		return site
	}
	found := read(stack())
	cache.Lock()
	defer cache.Unlock()
	if site = cache.sites[found]; site == nil {
		site = new(found)
		cache.sites[found] = site
	}
	if len(table) == maxCachedStacks {
		clear(table)
	}
	table[*key] = site
	return site
}

const module = "github.com/tutti-mpi/tutti/"

// IsLibrary reports whether a function, as the runtime names it, is part of Tutti's library.
func IsLibrary(function string) bool {
	rest, ours := strings.CutPrefix(function, module)
	pkg, _, _ := strings.Cut(rest, ".")
	return ours && !strings.HasSuffix(pkg, "_test") && !strings.Contains(pkg, "/testdata/") &&
		(pkg == "mpi" || pkg == "mpiio" || pkg == "rma" || strings.HasPrefix(pkg, "internal/"))
}

func read(s Stack) (site Site) {
	if s[0] == foreignMark {
		return Foreign.Site(s[1], s[2])
	}
	for frames, more := runtime.CallersFrames(s[:]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name := strings.ReplaceAll(frame.Function, "[...]", "")
		switch base := name[strings.LastIndex(name, ".")+1:]; {
		case name == "" || strings.HasPrefix(name, "runtime.") || strings.HasPrefix(name, "reflect."):
		case name == module+"internal/rank.RunSession": // the line that started the job says nothing
			return site
		case !IsLibrary(name):
			site.File, site.Line = frame.File, frame.Line
			return site
		case site.Call == "Finalize": // Main and Local call it for the program
		case !strings.HasPrefix(name, module+"internal/") || base == "Finalize":
			site.Call = base
		}
	}
	return site
}
