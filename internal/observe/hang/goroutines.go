package hang

import (
	"path"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// goroutine is one entry of the runtime's dump of stacks.
type goroutine struct {
	id, parent int    // the parent is 0 if no goroutine started it
	status     string // such as "running" or "chan receive"
	creator    string // the function with the go statement
	frames     []frame
}

type frame struct{ function, place string } // the place is path:line

// dump stops the process for a moment. The caller's goroutine comes first.
func dump(all bool) []goroutine {
	for size := 64 << 10; ; size *= 4 {
		text := make([]byte, size)
		if n := runtime.Stack(text, all); n < size {
			return parseDump(string(text[:n]))
		}
	}
}

func parseDump(text string) (all []goroutine) {
	for entry := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		lines := strings.Split(entry, "\n")
		var g goroutine
		id, _, _ := strings.Cut(strings.TrimPrefix(lines[0], "goroutine "), " ")
		g.id, _ = strconv.Atoi(id)
		_, status, _ := strings.Cut(lines[0], "[")
		g.status = status[:max(strings.IndexAny(status, ",]"), 0)]
		for i := 1; i+1 < len(lines) && g.creator == ""; i++ {
			place, isFrame := strings.CutPrefix(lines[i+1], "\t")
			if creator, ok := strings.CutPrefix(lines[i], "created by "); ok {
				g.creator, id, _ = strings.Cut(creator, " in goroutine ")
				g.parent, _ = strconv.Atoi(id)
			} else if arguments := strings.LastIndex(lines[i], "("); isFrame && arguments > 0 {
				place, _, _ = strings.Cut(place, " +0x")
				if function := lines[i][:arguments]; !strings.HasPrefix(function, "runtime.") {
					g.frames = append(g.frames, frame{function, place})
				}
			}
		}
		all = append(all, g)
	}
	return all
}

func (g *goroutine) isIn(function string) bool {
	return len(g.frames) > 0 && strings.Contains(g.frames[0].function, function)
}

func (g *goroutine) runs() bool {
	return slices.Contains([]string{"running", "runnable", "syscall", "preempted"}, g.status) || strings.HasPrefix(g.status, "GC ")
}

// sleepsInEngine reports whether only a completion can wake g.
func (g *goroutine) sleepsInEngine() bool {
	return strings.HasPrefix(g.status, "chan receive") && g.isIn("/internal/progress.(*Driver).Sleep")
}

// awaitsTurn reports whether g is behind another access to a file, whose goroutine is judged in its place.
func (g *goroutine) awaitsTurn() bool {
	return strings.HasPrefix(g.status, "chan receive") && g.isIn("/internal/file.(*line).await")
}

// Park blocks a goroutine of a dead rank until the others have finished. Meanwhile no monitor hopes for anything from it.
func Park(finished <-chan struct{}) { <-finished }

func (g *goroutine) isParked() bool {
	return strings.HasPrefix(g.status, "chan receive") && g.isIn("/internal/observe/hang.Park")
}

// isPlumbing reports whether g does nothing for the program: it belongs to the
// runtime or to a test's harness, or is one of Tutti's that only answer others.
func (g *goroutine) isPlumbing() bool {
	entry := g.creator
	for _, f := range g.frames {
		if !strings.HasPrefix(f.function, "sync.") {
			entry = f.function
		}
	}
	_, inner, _ := strings.Cut(entry, "/internal/")
	switch pkg, _, _ := strings.Cut(inner, "."); {
	case !callsite.IsLibrary(entry):
	case strings.Contains(inner, ".Aside."): // it runs an op of the program
		return false
	case pkg == "observe/explore": // it holds frames back, except while it idles here
		return g.isIn("conduct") && !g.runs()
	case pkg != "" && pkg != "file" && !strings.HasPrefix(inner, "rank.Local"):
		return true
	}
	return strings.HasPrefix(entry, "runtime.") || strings.HasPrefix(entry, "os/signal.") || entry == "runtime/pprof.profileWriter" ||
		len(g.frames) > 0 && strings.HasPrefix(g.frames[0].function, "testing.") && strings.HasPrefix(g.status, "chan ")
}

// standardRoot is the folder of the standard library's sources, or "" if the build has trimmed paths.
var standardRoot = func() string {
	pc := reflect.ValueOf(runtime.Stack).Pointer()
	file, _ := runtime.FuncForPC(pc).FileLine(pc)
	return strings.TrimSuffix(file, "runtime/"+path.Base(file))
}()

// isProgram reports whether f is surely neither Tutti's nor the standard library's.
func (f frame) isProgram() bool {
	root, _, nested := strings.Cut(f.function, "/")
	return !callsite.IsLibrary(f.function) &&
		(strings.HasPrefix(f.function, "main.") || nested && strings.Contains(root, ".") || !strings.HasPrefix(f.place, standardRoot))
}

// where returns the program's innermost line, or "".
func (g *goroutine) where() string {
	if i := slices.IndexFunc(g.frames, frame.isProgram); i >= 0 && callsite.Foreign == nil {
		return path.Base(g.frames[i].place)
	}
	return ""
}

// doing describes a goroutine that does not sleep in the engine.
func (g *goroutine) doing() string {
	switch i := slices.IndexFunc(g.frames, frame.isProgram); {
	case callsite.Foreign != nil && i > 0: // the stack of a C thread shows only that much
		return "busy in an MPI call"
	case callsite.Foreign != nil:
		return "outside MPI"
	case i > 0 && callsite.IsLibrary(g.frames[i-1].function):
		call := strings.ReplaceAll(g.frames[i-1].function, "[...]", "")
		return "busy in " + call[strings.LastIndex(call, ".")+1:] + at(g.where())
	case g.runs() && g.status != "syscall":
		return "computing" + at(g.where())
	}
	return "waiting outside MPI (" + g.status + ")" + at(g.where())
}

// Family tells the goroutines of an in-process job from the others of its process.
type Family struct {
	founder int          // the goroutine that starts the ranks, and then only waits for them
	elders  map[int]bool // the goroutines that were there before
}

// NewFamily is called by the goroutine that is about to start the ranks.
// Unless thorough, it spares the process a pause, and takes more strangers for members.
func NewFamily(thorough bool) *Family {
	all := dump(thorough)
	f := &Family{founder: all[0].id, elders: map[int]bool{}}
	for _, g := range all {
		f.elders[g.id] = true
	}
	return f
}

// includes errs towards yes: the line of descent is lost where a goroutine has ended.
func (f *Family) includes(g *goroutine, living map[int]*goroutine) bool {
	for g != nil && !f.elders[g.id] {
		switch {
		case g.parent == f.founder:
			return true
		case f.elders[g.parent], g.creator == "": // the latter is the main goroutine
			return false
		}
		g = living[g.parent]
	}
	return g == nil
}

// awake returns the program's goroutines that could do something before any operation completes.
// A nil Family is the whole process.
func (f *Family) awake(all []goroutine) (awake []*goroutine) {
	living, awaitsSleeper := map[int]*goroutine{}, map[int]bool{}
	for i := range all {
		living[all[i].id] = &all[i]
	}
	for _, g := range all {
		if g.sleepsInEngine() {
			for elder := living[g.parent]; elder != nil; elder = living[elder.parent] {
				awaitsSleeper[elder.id] = strings.HasPrefix(elder.status, "sync.WaitGroup.Wait")
			}
		}
	}
	for i := range all {
		g := &all[i]
		if !g.isPlumbing() && !g.sleepsInEngine() && !g.awaitsTurn() && !g.isParked() && !awaitsSleeper[g.id] && (f == nil || f.includes(g, living)) {
			awake = append(awake, g)
		}
	}
	return awake
}

// at is " at file.go:12", or "" for no line.
func at(line string) string {
	if line == "" {
		return ""
	}
	return " at " + line
}
