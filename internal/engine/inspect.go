package engine

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/progress"
)

// InspectionContext is that of the service which looks for hangs. Its requests are not Activity.
const InspectionContext = 1*Lanes + RecoveryLane

// maxInspected bounds each list in an Inspection.
const maxInspected = 64

// Inspection is what a rank waits for at one moment.
type Inspection struct {
	Activity uint64
	Sleepers []Sleeper
	// Others are the pending operations for which no goroutine sleeps.
	Others     []Operation
	Unreceived []Unreceived

	Moving        bool // a call polls, or something goes on that needs no further call on any rank
	External      bool // an operation waits for something other than messages
	Cancellable   bool // an operation would end with its context
	Overdue       bool // an operation goes on although its context has ended
	NeedsOtherJob bool // a process of another job might complete an operation
	Delayed       bool // an operation waits for the end of its Delay
}

// Sleeper is a goroutine that sleeps until one of some operations completes.
type Sleeper struct {
	Stack callsite.Stack
	For   []Operation
}

// Operation is a pending request.
type Operation struct {
	Call string
	Site *callsite.Site // where it was started; nil unless the rank has observers
	Key  match.Key
	// Of a send, a receive or a probe.
	Peer  int
	Sends bool
	// Unready is how many partitions a partitioned send, which is shown as one message, waits for.
	Unready int
	// Of a Task.
	IsTask bool
	Parts  []Operation
	// Of a Collective. Length is negative unless all ranks must agree on one, and Err is what it will end with.
	Length int
	Err    error
}

// Collective is a Task that can say why ranks which have all joined it still wait.
type Collective interface {
	// Length returns the bytes on which all ranks must agree, if there are such.
	Length() (bytes int, agreed bool)
	// Explain puts the task's error, which may be nil, into the program's words.
	Explain(err error) error
}

// title is how reports name a communicator, and the file or window that it serves.
type title struct{ name, owner string }

func (c *Context) needTitle() *title {
	if c.title == nil {
		c.title = new(title)
	}
	return c.title
}

// SetName names the communicator in reports.
func (c *Context) SetName(name string) {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.needTitle().name = name
}

// SetOwner names the file or window that the communicator serves.
func (c *Context) SetOwner(owner string) {
	c.engine.mu.Lock()
	defer c.engine.mu.Unlock()
	c.needTitle().owner = owner
}

// Names returns what SetName and SetOwner have said of a context.
func (e *Engine) Names(context uint64) (name, owner string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if c := e.find(context); c != nil && c.title != nil {
		return c.title.name, c.title.owner
	}
	return "", ""
}

// activity counts what Activity needs beside the completions.
type activity struct {
	served, revocations uint64
	flushEchoes         uint64 // completions that are not the program's
}

// Activity returns a number that grows whenever the rank gets anywhere, except by a
// send that leaves at once, and whether all goroutines that wait, at least one, sleep.
func (e *Engine) Activity() (activity uint64, asleep bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.activity(), len(e.mu.Asleep()) > 0 && !e.mu.Spinning() && e.halted == nil
}

func (e *Engine) activity() uint64 {
	return e.mu.Completions - e.counts.flushEchoes + e.counts.served + e.counts.revocations
}

// Flush is Echo that does not count as Activity.
func (e *Engine) Flush() {
	e.mu.Lock()
	defer e.mu.Unlock()
	echoes := e.startEchoes()
	for _, h := range echoes {
		h.request.needRare().onDone = func() { e.counts.flushEchoes++ }
	}
	e.blockAll(echoes)
}

// Inspect takes time in proportion to the number of requests.
func (e *Engine) Inspect() Inspection {
	e.mu.Lock()
	defer e.mu.Unlock()
	in := Inspection{Activity: e.activity()}
	in.Moving = e.mu.Spinning() || e.hasChores() || len(e.accesses) > 0 || e.halted != nil
	in.Moving = in.Moving || e.config.Director != nil && e.config.Director.Holds()
	var roots []*Request
	children := map[*Request][]*Request{}
	for h := range e.allPending() {
		r := h.request
		in.Moving = in.Moving || r.stage == queued || r.stage == moving || r.withdrawing
		in.NeedsOtherJob = in.NeedsOtherJob || e.needsOtherJob(r)
		in.Cancellable = in.Cancellable || r.origin.Ctx != nil
		in.Overdue = in.Overdue || !r.origin.live()
		in.Delayed = in.Delayed || r.isDelayed()
		if r.parent != nil {
			children[r.parent] = append(children[r.parent], r)
		} else {
			roots = append(roots, r)
		}
	}
	places := map[*progress.Sleeper]int{}
	for _, r := range roots {
		if _, flushes := r.task.(*flush); r.stage == stepping && !flushes && r.left != len(children[r]) {
			in.External = true
		}
		if r.rare == nil || len(r.rare.sleepers) == 0 {
			if len(in.Others) < maxInspected {
				in.Others = append(in.Others, r.describe(children[r]))
			}
			continue
		}
		for _, s := range r.rare.sleepers {
			if _, known := places[s]; !known {
				places[s] = len(in.Sleepers)
				in.Sleepers = append(in.Sleepers, Sleeper{Stack: s.Stack})
			}
			if list := &in.Sleepers[places[s]].For; len(*list) < maxInspected {
				*list = append(*list, r.describe(children[r]))
			}
			in.Moving = in.Moving || s.Roused
		}
	}
	in.Moving = in.Moving || len(places) != len(e.mu.Asleep()) // the rest have been woken
	in.Unreceived = e.unreceived(maxInspected)
	return in
}

func (r *Request) describe(children []*Request) Operation {
	op := Operation{Call: r.origin.Call, Key: r.entry.Key, Peer: r.peer, IsTask: r.stage == stepping, Length: -1}
	// The envelope of a matched receive does not tell it from a send, but only a receive has counted bytes.
	op.Sends = r.stage >= queued && r.stage <= offered || r.stage == moving && r.status.Bytes == 0
	if r.origin.Watch != nil {
		op.Site = r.origin.Watch.Site
	}
	if message, ok := r.task.(interface{ describe(*Operation) }); ok {
		op.IsTask, children = false, nil
		message.describe(&op)
	}
	if collective, ok := r.task.(Collective); ok {
		err := r.Err()
		if length, agreed := collective.Length(); agreed {
			op.Length, err = length, cmp.Or(err, strayStamp(children))
		}
		op.Err = collective.Explain(err)
	}
	for _, child := range children {
		op.Parts = append(op.Parts, child.describe(nil))
	}
	slices.SortStableFunc(op.Parts, func(a, b Operation) int { return cmp.Compare(a.Peer, b.Peer) })
	return op
}

// strayStamp finds a message of a collective that none of its receives would accept, as its sender has chosen another algorithm.
func strayStamp(parts []*Request) error {
	i := slices.IndexFunc(parts, func(r *Request) bool { return r.stamp != 0 })
	if i < 0 {
		return nil
	}
	r := parts[i]
	for m := range r.context.unexpected.All() {
		if m.Key.Context == r.entry.Key.Context && m.Key.Tag == r.entry.Key.Tag && m.Value.stamp() != r.stamp {
			return &Mismatch{Peer: senderOf(m), Got: m.Value.stamp(), Want: r.stamp}
		}
	}
	return nil
}
