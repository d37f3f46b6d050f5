package check

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// ErrEnded is the error of the calls that a report interrupts.
var ErrEnded = errs.New(errs.ProcAborted, "the checker has found a mistake, which ends the job")

// A caller is a call that the program has made. Ranks are those of rankOf.
type caller struct {
	rank       int
	call, site string
}

func (w writer) caller(c caller) writer { return w.number(c.rank).text(c.call).text(c.site) }
func (r *reader) caller() caller        { return caller{r.number(), r.text(), r.text()} }

// side is a line of a report, which says what the call does.
func (c caller) side(does string) string {
	return fmt.Sprintf("rank %s: %s", named(c.rank), c.doing(does))
}

func (c caller) doing(does string) string {
	return strings.TrimSpace(fmt.Sprintf("%s at %s %s", c.call, c.site, does))
}

// A finding is a rule, and the calls that break it.
type finding struct {
	rule  *rule
	where string // may be empty
	sides []string
}

const maxSides = 8

func (f finding) String() string {
	var b strings.Builder
	b.WriteString(errs.Say(f.rule.title))
	if f.where != "" {
		fmt.Fprintf(&b, " (%s)", f.where)
	}
	for _, side := range f.sides[:min(len(f.sides), maxSides)] {
		fmt.Fprintf(&b, "\n  %s", side)
	}
	if more := len(f.sides) - maxSides; more > 0 {
		fmt.Fprintf(&b, "\n  and %d more", more)
	}
	fmt.Fprintf(&b, "\n  rule: %s\n  mend: %s", errs.Say(f.rule.law), errs.Say(f.rule.mend))
	return b.String()
}

// fail ends the job.
func (c *checker) fail(f finding) { c.endWith("check: " + f.String()) }

// failOn is fail unless the communicator is spoiled.
func (c *checker) failOn(on *comm.Comm, f finding) { c.failIn(on.Context(), f) }

func (c *checker) failIn(context uint64, f finding) {
	if !c.engine.Spoiled(context) {
		c.fail(f)
	}
}

func (c *checker) endWith(report string) {
	c.end(errors.New(report))
	c.ended.Store(true)
}

// note reports what is not portable, once for each line of the job.
func (c *checker) note(line string, f finding) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noteLocked(line, f)
}

func (c *checker) noteLocked(line string, f finding) {
	if c.strict {
		c.endWith("check: not portable: " + f.String())
	} else if key := line + f.rule.title; !c.noted[key] {
		c.printOnceLocked(key, f.String())
	}
}

// printOnceLocked passes a new note on to the first rank that lives, which prints for all.
func (c *checker) printOnceLocked(key, text string) {
	if c.noted[key] {
		return
	}
	c.noted[key] = true
	world := c.process.World
	if printer := world[slices.IndexFunc(world, func(peer int) bool { return !c.engine.IsLost(peer) })]; printer != c.self {
		c.askLater(printer, writer{}.number(askNote).text(key).text(text))
		return
	}
	if c.process.Noted == nil || !c.process.Noted(key) {
		fmt.Fprintf(os.Stderr, "tutti: note: %s\n", text)
	}
}
