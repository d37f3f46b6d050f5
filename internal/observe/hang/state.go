// Package hang says what the ranks of a job wait for. It reports a job whose
// ranks have all been blocked for a while, and under the checker ends one that
// is certainly deadlocked.
//
// Nothing here runs in the program's calls: the engine only keeps the stack of
// a goroutine that goes to sleep, and a Monitor looks at it from time to time.
package hang

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// State is what one rank does at one moment. It travels as JSON.
type State struct {
	// Doing is a predicate, such as "computing at heat.go:12", for a rank with no Waits.
	Doing      string      `json:",omitempty"`
	Waits      []wait      `json:",omitempty"`
	Pending    []operation `json:",omitempty"` // for which no goroutine sleeps
	Unreceived []operation `json:",omitempty"` // as the sends that they came from
	Background []operation `json:",omitempty"` // for which the goroutines of a file's nonblocking calls sleep
	Remarks    []string    `json:",omitempty"` // the checker's
	Locks      []string    `json:",omitempty"` // likewise of the locks that it holds
	Delayed    bool        `json:",omitempty"` // the checker keeps an operation from completing

	Dead   bool `json:",omitempty"` // the job has outlived it
	Deaths int  `json:",omitempty"` // how many such deaths it knows of

	Activity uint64
	Quiet    time.Duration // for so long it has slept, with no activity
	Busy     bool          // data moves, or a goroutine runs
	// Hope is why the rank might go on without the help of another.
	Hope string `json:",omitempty"`
}

// stuck reports whether only another rank can get this one going.
func (s *State) stuck() bool { return s.Dead || len(s.Waits) > 0 && !s.Busy && s.Hope == "" }

var dead = State{Dead: true, Doing: "has died"}

// wait is a goroutine that sleeps in a call.
type wait struct {
	Call, Site string
	For        []operation
}

type kind uint8

const (
	receiving kind = iota
	sending
	joint    // a collective, or the messages inside one of Tutti's calls
	external // an access to a file or a window, or a flush of buffered sends
	unready  // a partitioned send that lacks a Pready
	unposted // a window's Start
	exposing // a window's Wait
	locking  // a window's Lock or LockAll
)

// operation is a message, or a collective.
type operation struct {
	Kind       kind
	Call, Site string // that started it, if known
	Context    uint64
	Comm       string // its name, if it has one
	Owner      string `json:",omitempty"` // the file or window, if it is on one
	Tag        int
	Length     int    // of a collective, in bytes, or negative
	Failure    string `json:",omitempty"` // with which a collective is bound to end
	Peers      []int  // ranks of the world; none for any source
	OtherJob   bool   `json:",omitempty"` // it involves a rank of another job, which Peers leaves out
}

// maxListed bounds each list in a State.
const maxListed = 6

func stateOf(p *comm.Process) State {
	deaths := len(p.World) - len(living(p)) // first, so that the inspection shows what these deaths have done
	in := p.Engine.Inspect()
	s := State{Activity: in.Activity, Busy: in.Moving, Deaths: deaths, Delayed: in.Delayed}
	if x := examinerOf(p); x != nil {
		s.Remarks, s.Locks = x.Remarks()
		s.Remarks, s.Locks = s.Remarks[:min(len(s.Remarks), maxListed)], s.Locks[:min(len(s.Locks), maxListed)]
	}
	s.Busy = s.Busy || in.NeedsOtherJob // what other jobs do is unknown, and to wait for one is no hang
	for _, sleeper := range in.Sleepers {
		ops := operationsOf(p, sleeper.For)
		if site := sleeper.Stack.Site(); site.Call != "" {
			s.Waits = append(s.Waits, wait{site.Call, lineOf(site), markEpochs(site.Call, ops)})
		} else { // the goroutine is Tutti's own
			s.Background = append(s.Background, slices.DeleteFunc(ops, func(op operation) bool { return op.Owner == "" })...)
		}
	}
	s.Background = shortList(s.Background)
	switch {
	case p.HiddenThreads.Load():
		s.Hope = "another thread may yet make a call"
	case in.Overdue:
		s.Hope = "its context has ended, so it only needs an answer from its peer; if that is frozen, --survive --evict-after ends the wait"
	case in.Cancellable:
		s.Hope = "an operation has a context, which may yet be cancelled"
	case in.External && len(s.Background) == 0: // otherwise the goroutines tell whether any of it can go on
		s.Hope = "a generalized request, an operation on a file or a window, or an op of the program is under way"
	}
	slices.SortFunc(s.Waits, func(a, b wait) int {
		return cmp.Or(cmp.Compare(a.Site, b.Site), slices.CompareFunc(a.For, b.For, compareOperations))
	})
	s.Waits = s.Waits[:min(len(s.Waits), maxListed)]
	s.Pending = operationsOf(p, slices.DeleteFunc(in.Others, func(op engine.Operation) bool { return op.Call == "" }))
	for _, m := range in.Unreceived {
		context := m.Envelope.Context
		if name, owner := p.Engine.Names(context); context%engine.Lanes == engine.MessageLane && owner == "" {
			o := operation{Kind: sending, Context: context, Comm: name, Tag: int(m.Envelope.Tag)}
			o.addPeer(p, m.Peer)
			s.Unreceived = append(s.Unreceived, o)
		}
	}
	s.Unreceived = shortList(s.Unreceived)
	return s
}

// examinerOf returns the rank's checker, or nil.
func examinerOf(p *comm.Process) comm.Examiner {
	for _, o := range p.Observers {
		if x, ok := o.(comm.Examiner); ok {
			return x
		}
	}
	return nil
}

// living returns the ranks that the job has not outlived, as far as p knows.
func living(p *comm.Process) []int {
	if !p.Survives {
		return p.World
	}
	return slices.DeleteFunc(slices.Clone(p.World), p.Engine.IsLost)
}

// markEpochs tells the messages between a window's origins and targets from the steps of a collective.
func markEpochs(call string, ops []operation) []operation {
	k, pairs := epochCalls[inAnyLanguage.Replace(strings.ToLower(call))]
	for i, op := range ops {
		if pairs && op.Kind == joint && op.Owner != "" {
			ops[i].Kind = k
		}
	}
	return ops
}

var inAnyLanguage = strings.NewReplacer("mpi_win_", "", "mpi_", "", "_", "")

// epochCalls has the accesses too, as the first to a target may take the lock that a LockAll has put off.
var epochCalls = func() map[string]kind {
	calls := map[string]kind{"start": unposted, "wait": exposing}
	for call := range strings.FieldsSeq("lock lockall put get accumulate getaccumulate fetchandop compareandswap rput rget raccumulate rgetaccumulate") {
		calls[call], calls[call+"c"] = locking, locking
	}
	return calls
}()

func lineOf(site *callsite.Site) string {
	if site == nil || site.File == "" {
		return ""
	}
	return site.String()
}

func operationsOf(p *comm.Process, pending []engine.Operation) (all []operation) {
	for _, op := range pending {
		// A combined send and receive is shown as its halves.
		if len(op.Parts) > 0 && op.Call != "" && op.Parts[0].Key.Context%engine.Lanes == 0 {
			for _, half := range op.Parts {
				half.Call = op.Call
				all = append(all, operationOf(p, half))
			}
		} else {
			all = append(all, operationOf(p, op))
		}
	}
	return shortList(all)
}

func operationOf(p *comm.Process, op engine.Operation) operation {
	o := operation{Call: op.Call, Site: lineOf(op.Site)}
	if op.IsTask && len(op.Parts) == 0 {
		o.Kind = external
		if o.Call == "" && op.Site != nil {
			o.Call = op.Site.Call
		}
		return o
	}
	transfers := op.Parts
	if !op.IsTask {
		transfers = []engine.Operation{op}
	}
	key := transfers[0].Key
	o.Context, o.Tag, o.Length = key.Context, int(key.Tag), op.Length
	o.Comm, o.Owner = p.Engine.Names(key.Context)
	if op.Err != nil {
		o.Failure = op.Err.Error()
	}
	voters := p.Agreements.Voters(key)
	for _, peer := range voters {
		o.addPeer(p, peer)
	}
	for _, t := range transfers {
		if t.Peer != engine.NoPeer && voters == nil {
			o.addPeer(p, t.Peer)
		}
	}
	o.Peers = slices.Compact(o.Peers)
	switch {
	case op.IsTask || op.Call == "" || key.Context%engine.Lanes != 0:
		o.Kind = joint
	case op.Unready > 0:
		o.Kind = unready
	case op.Sends:
		o.Kind = sending
	}
	return o
}

func (o *operation) addPeer(p *comm.Process, peer int) {
	if p.InOtherJob(peer) {
		o.OtherJob = true
	} else {
		o.Peers = append(o.Peers, peer)
	}
}

func compareOperations(a, b operation) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Site, b.Site), cmp.Compare(a.Call, b.Call),
		cmp.Compare(a.Context, b.Context), cmp.Compare(a.Tag, b.Tag), slices.Compare(a.Peers, b.Peers))
}

// shortList puts operations in an order that does not depend on timing, and keeps the first few that differ.
func shortList(list []operation) []operation {
	slices.SortFunc(list, compareOperations)
	list = slices.CompactFunc(list, func(a, b operation) bool { return compareOperations(a, b) == 0 })
	return list[:min(len(list), maxListed)]
}
