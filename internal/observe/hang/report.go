package hang

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

const (
	// Up to fewGroups, ranks that differ only in their peers are shown with the peers' numbers.
	fewGroups = 4
	maxGroups = 8
)

// Table says what each rank does, in indented lines. Ranks that are alike share theirs.
func Table(states []State) string {
	return strings.Join(newPrinter(states).table(), "\n")
}

func hangReport(states []State, patience time.Duration) string {
	p := newPrinter(states)
	lines := append([]string{fmt.Sprintf("all ranks have been blocked for %v or more, and the job goes on waiting", patience)}, p.table()...)
	return strings.Join(append(lines, p.cycle()...), "\n")
}

func deadlockReport(states []State) string {
	p := newPrinter(states)
	lines := slices.Concat([]string{"check: deadlock: every rank waits, and nothing is on its way"}, p.table(), p.cycle())
	rule, mend := advise(states)
	return strings.Join(append(lines, "  rule: "+p.say(rule)+".", "  mend: "+p.say(mend)+"."), "\n")
}

// bufferingReport is for a deadlock that only the delays of a strict checker have caused.
func bufferingReport(states []State) string {
	p := newPrinter(states)
	return strings.Join(slices.Concat([]string{"check: not portable: the program relies on buffering, and without it every rank waits"}, p.table(), p.cycle(), []string{
		"  rule: a standard send may block until its receive is posted, and a collective until all its ranks have come (MPI 5.0, sections 3.5 and 6.14).",
		p.say("  mend: post the receives first with Irecv, or start the sends with Isend and wait for them later, or use Sendrecv."),
	}), "\n")
}

// printer puts the states of a job into words.
type printer struct {
	states []State
	// unnamed numbers the communicators that have no name.
	unnamed map[uint64]int
	// absent lists, for each collective, the ranks outside it for which one inside waits.
	absent map[collective][]int
	// lengths lists, for each collective, those that the ranks inside it have passed.
	lengths map[collective][]int
	// locking says that some rank waits for the lock of a window.
	locking bool
}

type collective struct {
	context uint64
	place   int
}

func newPrinter(states []State) *printer {
	p := &printer{states: states, unnamed: map[uint64]int{}, absent: map[collective][]int{}, lengths: map[collective][]int{}}
	inside := map[collective][]int{}
	for rank, s := range states {
		for _, op := range append(s.awaited(), s.Pending...) {
			p.locking = p.locking || op.Kind == locking
			if c := (collective{op.Context, op.Tag}); op.Kind == joint {
				inside[c], p.absent[c] = append(inside[c], rank), append(p.absent[c], op.Peers...)
				if op.Length >= 0 && !slices.Contains(p.lengths[c], op.Length) {
					p.lengths[c] = append(p.lengths[c], op.Length)
				}
			}
		}
	}
	for c, peers := range p.absent {
		slices.Sort(peers)
		p.absent[c] = slices.DeleteFunc(slices.Compact(peers), func(peer int) bool {
			_, found := slices.BinarySearch(inside[c], peer)
			return found || peer >= 0 && peer < len(states) && states[peer].Dead
		})
	}
	return p
}

func (s *State) awaited() (all []operation) {
	for _, w := range s.Waits {
		all = append(all, w.For...)
	}
	return append(all, s.Background...)
}

// needed returns the ranks that hold up an operation. They are the same for all ranks in a collective.
func (p *printer) needed(op operation) []int {
	if op.Kind == joint {
		return p.absent[collective{op.Context, op.Tag}]
	}
	if op.Kind == unready || op.Kind == locking { // a lock's holder need not be its target
		return nil
	}
	return op.Peers
}

// group is ranks with the same description.
type group struct {
	ranks []int
	text  string
}

func groupBy(ranks []int, describe func(rank int) string) (groups []group) {
	places := map[string]int{}
	for _, rank := range ranks {
		text := describe(rank)
		if _, known := places[text]; !known {
			places[text] = len(groups)
			groups = append(groups, group{text: text})
		}
		groups[places[text]].ranks = append(groups[places[text]].ranks, rank)
	}
	return groups
}

// naming is a way to speak of a rank's peer.
type naming func(rank, peer int) string

func byNumber(_, peer int) string { return fmt.Sprint("rank ", peer) }

// byOffset counts round the world, the shorter way.
func (p *printer) byOffset(rank, peer int) string {
	size := len(p.states)
	offset := (peer - rank + size) % size
	switch {
	case offset == 0:
		return "itself"
	case offset > size/2:
		offset -= size
	}
	return fmt.Sprintf("rank r%+d", offset)
}

func (p *printer) table() (lines []string) {
	all := make([]int, len(p.states))
	for rank := range all {
		all[rank] = rank
	}
	named := func(name naming) func(int) string { return func(rank int) string { return p.describe(rank, name) } }
	var groups []group
	for _, alike := range groupBy(all, named(func(int, int) string { return "" })) {
		split := groupBy(alike.ranks, named(byNumber))
		if relative := groupBy(alike.ranks, named(p.byOffset)); len(split) > fewGroups && len(relative) < len(split) {
			split = relative
		}
		groups = append(groups, split...)
	}
	// The odd ones out matter most, so the limit is for each line of the program.
	var others []int
	shown := map[string]int{}
	groups = slices.DeleteFunc(groups, func(g group) bool {
		head, _, _ := strings.Cut(g.text, "\n")
		shown[head]++
		if shown[head] > maxGroups {
			others = append(others, g.ranks...)
		}
		return shown[head] > maxGroups
	})
	slices.SortFunc(groups, func(a, b group) int { return a.ranks[0] - b.ranks[0] })
	for _, g := range groups {
		lines = append(lines, "  "+rankList(g.ranks)+": "+g.text)
	}
	slices.Sort(others)
	if len(others) > 0 {
		lines = append(lines, "  "+rankList(others)+": as some of those above, with other peers or tags")
	}
	return lines
}

// say puts a text into C's words if the waiting calls have C's names.
func (p *printer) say(text string) string {
	for _, s := range p.states {
		if len(s.Waits) > 0 && strings.HasPrefix(s.Waits[0].Call, "MPI") {
			return errs.InC(text)
		}
	}
	return text
}

// describe puts each thing that a rank waits for on a line of its own, below the call.
func (p *printer) describe(rank int, name naming) string {
	s := &p.states[rank]
	var lines []string
	for i, w := range s.Waits {
		head := "in " + w.Call + at(w.Site)
		if i > 0 {
			head = p.say("  and another goroutine ") + head
		}
		lines = append(lines, head)
		for _, op := range w.For {
			lines = append(lines, "  waiting "+p.operation(rank, op, name)+started(op, w))
		}
	}
	if len(lines) == 0 {
		lines = append(lines, s.Doing)
	}
	for _, op := range s.Background {
		lines = append(lines, "  in the background: waiting "+p.operation(rank, op, name))
	}
	for _, op := range s.Pending {
		lines = append(lines, "  pending: "+op.Call+at(op.Site)+", "+p.operation(rank, op, name))
	}
	for _, m := range s.Unreceived {
		lines = append(lines, fmt.Sprintf("  not received: a message from %s with tag %d%s", peerOf(rank, m, name), m.Tag, p.on(m)))
	}
	for _, remark := range s.Remarks {
		lines = append(lines, "  "+remark)
	}
	for _, lock := range s.Locks {
		if p.locking {
			lines = append(lines, "  "+lock)
		}
	}
	if s.Hope != "" && len(s.Waits) > 0 {
		lines = append(lines, "  but "+s.Hope)
	}
	return strings.Join(lines, "\n  ")
}

// started names the call behind an operation, unless that is the one that waits.
func started(op operation, w wait) string {
	if op.Call == "" || op.Call == w.Call {
		return ""
	}
	return " (" + op.Call + at(op.Site) + ")"
}

func (p *printer) operation(rank int, op operation, name naming) string {
	tag := fmt.Sprint("tag ", op.Tag)
	if op.Tag == comm.AnyTag {
		tag = "any tag"
	}
	switch op.Kind {
	case receiving:
		return fmt.Sprintf("for a message from %s with %s%s", peerOf(rank, op, name), tag, p.on(op))
	case sending:
		return fmt.Sprintf("for %s to receive a message with %s%s", peerOf(rank, op, name), tag, p.on(op))
	case unready:
		return fmt.Sprintf("for Pready on the rest of its send to %s with %s%s", peerOf(rank, op, name), tag, p.on(op))
	case unposted:
		return fmt.Sprintf("for %s to call Post%s", peerOf(rank, op, name), p.on(op))
	case exposing:
		return fmt.Sprintf("for %s to call Complete%s", peerOf(rank, op, name), p.on(op))
	case locking:
		return "for another rank to release a lock" + p.on(op)
	case external:
		return "for the operation to finish"
	}
	text := "for the other ranks" + p.on(op)
	switch absent := p.needed(op); {
	case op.Failure != "":
		return text + ", and will fail: " + op.Failure
	case len(absent) > 0:
		text = "for " + rankList(absent) + " to join" + p.on(op)
	}
	if len(p.lengths[collective{op.Context, op.Tag}]) > 1 {
		text += fmt.Sprintf(", but the ranks disagree on the length: it is %d bytes here", op.Length)
	}
	return text
}

func peerOf(rank int, op operation, name naming) string {
	if op.OtherJob {
		return "a rank of another job"
	}
	if len(op.Peers) == 0 {
		return "any rank"
	}
	return name(rank, op.Peers[0])
}

func (p *printer) on(op operation) string {
	base := op.Context &^ (engine.Lanes - 1)
	switch {
	case op.Comm == "MPI_COMM_WORLD" || op.Comm == "MPI_COMM_SELF":
		return " on " + op.Comm
	case op.Comm != "":
		return fmt.Sprintf(" on %q", op.Comm)
	case op.Owner != "":
		return " on " + op.Owner
	case session.IsFinalizeContext(base) || base == 0 || op.Kind == joint && op.Call == "":
		return ""
	case p.unnamed[base] == 0:
		p.unnamed[base] = len(p.unnamed) + 1
	}
	return fmt.Sprint(" on unnamed communicator ", p.unnamed[base])
}

// rankList writes ranks, which are in order, as "rank 3" or "ranks 0-2, 5".
func rankList(ranks []int) string {
	const maxRuns = 16
	if len(ranks) == 1 {
		return fmt.Sprint("rank ", ranks[0])
	}
	var runs []string
	for len(ranks) > 0 && len(runs) < maxRuns {
		n := 1
		for n < len(ranks) && ranks[n] == ranks[0]+n {
			n++
		}
		run := fmt.Sprint(ranks[0])
		if n > 1 {
			run += fmt.Sprint("-", ranks[n-1])
		}
		runs, ranks = append(runs, run), ranks[n:]
	}
	if len(ranks) > 0 {
		return fmt.Sprintf("ranks %s and %d more", strings.Join(runs, ", "), len(ranks))
	}
	return "ranks " + strings.Join(runs, ", ")
}
