package explore

import (
	"bytes"
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
)

// goroutine is what a traceback says of one.
type goroutine struct {
	id, parent int
	state      string
	inLibrary  bool // some frame of its stack is
	background bool // it is an engine's
	// queued says that it waits for a lock of the library. contended says that one from outside
	// the job may hold that, such as a background goroutine, and so let go of it unasked.
	queued, contended bool
}

// library starts the name of every function under internal.
var library = []byte(strings.TrimSuffix(reflect.TypeFor[goroutine]().PkgPath(), "observe/explore"))

var startedByDriver = []byte("created by " + string(library) + "progress.")

// waits reports whether g goes on only when something else lets it.
func (g goroutine) waits() bool {
	return !g.contended && slices.ContainsFunc([]string{"chan ", "select", "sync.", "IO wait", "coroutine"},
		func(prefix string) bool { return strings.HasPrefix(g.state, prefix) })
}

// parseGoroutine reads a traceback, which starts "goroutine 7 [state" and ends with "created by f in goroutine 1".
func parseGoroutine(traceback []byte) (g goroutine) {
	number := func(text []byte) int {
		n, _ := strconv.Atoi(string(text[:len(text)-len(bytes.TrimLeft(text, "0123456789"))]))
		return n
	}
	header, frames, _ := bytes.Cut(traceback, []byte("\n"))
	_, state, _ := bytes.Cut(header, []byte("["))
	_, parent, _ := bytes.Cut(frames, []byte(" in goroutine "))
	g = goroutine{id: number(bytes.TrimPrefix(header, []byte("goroutine "))), parent: number(parent), state: strings.TrimRight(string(state), "]:")}
	g.inLibrary = bytes.Contains(frames, library)
	g.background = bytes.Contains(frames, startedByDriver)
	g.queued = strings.Contains(g.state, "Mutex.") && bytes.HasPrefix(lockedBy(frames), library)
	return g
}

// lockedBy returns the first frame that belongs to neither the runtime nor package sync.
func lockedBy(frames []byte) []byte {
	for line := range bytes.Lines(frames) {
		if !slices.ContainsFunc([]string{"\t", "runtime.", "sync.", "internal/sync."},
			func(prefix string) bool { return bytes.HasPrefix(line, []byte(prefix)) }) {
			return line
		}
	}
	return nil
}

func ownGoroutine() int {
	var header [64]byte
	return parseGoroutine(header[:runtime.Stack(header[:], false)]).id
}

func goroutinesCreated() uint64 {
	sample := [...]metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
	metrics.Read(sample[:])
	return sample[0].Value.Uint64()
}

// census tells a job's goroutines from the others of the process.
type census struct {
	text   []byte
	family map[int]bool // also those that have ended, as their children name them
	// backgrounds has the background goroutines of the job's engines. They are no members, but those that they start for ops are.
	backgrounds map[int]bool
}

// take returns the firsts that are alive, and the goroutines that stem from them, from the caller,
// or from a background goroutine that has the caller's parent.
func (c *census) take(firsts map[int]bool) (members []goroutine) {
	if c.family == nil {
		c.text, c.family, c.backgrounds = make([]byte, 64<<10), map[int]bool{}, map[int]bool{}
	}
	n := runtime.Stack(c.text, true)
	for ; n == len(c.text); n = runtime.Stack(c.text, true) {
		c.text = make([]byte, 2*n)
	}
	var others []goroutine
	for traceback := range bytes.SplitSeq(c.text[:n], []byte("\n\n")) {
		others = append(others, parseGoroutine(traceback))
	}
	caller, others := others[0], others[1:]
	c.family[caller.id] = true
	for _, g := range others {
		if g.background && g.parent == caller.parent {
			c.backgrounds[g.id] = true
		}
	}
	for known := -1; known != len(members); {
		known = len(members)
		others = slices.DeleteFunc(others, func(g goroutine) bool {
			if firsts[g.id] || firsts[g.parent] || c.family[g.parent] || c.backgrounds[g.parent] {
				c.family[g.id], members = true, append(members, g)
			}
			return c.family[g.id]
		})
	}
	if slices.ContainsFunc(others, func(g goroutine) bool { return g.inLibrary && !g.waits() }) {
		for i := range members {
			members[i].contended = members[i].queued
		}
	}
	return members
}
