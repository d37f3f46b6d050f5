package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// A rank sends the record of each collective call to its two neighbours in the
// communicator, so that a mismatch shows even if the calls hang. It also sends it
// ahead of its data, so that a mismatch shows before wrong data does. Records are
// compared by the service, and nobody waits for them.

// ledger holds the places whose records have not all been compared.
type ledger struct {
	entries map[place]*entry
	leaving bool // the rank is in its last Finalize, and will start nothing more
}

type entry struct {
	own      *record // nil until this rank gets there
	early    []*record
	expected map[int][]signature // by world rank, of those still to be heard from
}

func (l *ledger) at(p place) *entry {
	if l.entries[p] == nil {
		l.entries[p] = new(entry)
	}
	return l.entries[p]
}

func (c *checker) startCollective(o *operation) {
	e := o.event
	var f coll.Footprint
	if e.Args != nil {
		f = e.Args.Footprint(e.Comm.Shape())
	}
	if e.Activity == comm.Collecting {
		o.slices = lend(e)
		for _, buf := range f.Reads {
			o.use(buf, false)
		}
		for _, buf := range f.Writes {
			o.use(buf, true)
		}
	}
	if !e.Persistent {
		c.enter(o)
	}
	if e.Place > 0 && (!e.Persistent || e.Activity == comm.Preparing) && !c.ended.Load() {
		c.publish(o, &f)
	}
}

// enter reports a collective that starts while another goroutine is inside one.
func (c *checker) enter(o *operation) {
	e := o.event
	c.mu.Lock()
	other := c.inside[e.Comm.Context()]
	if other == nil && (e.Blocking && e.Activity == comm.Collecting || e.Lasts) {
		c.inside[e.Comm.Context()] = o
	}
	c.mu.Unlock()
	if other != nil {
		c.fail(finding{concurrent, "on " + e.Comm.Title(), []string{other.side("has not returned"), o.side("starts on another goroutine")}})
	}
}

// publish sends the record of a call to those that are to compare it, and compares it with theirs.
func (c *checker) publish(o *operation, f *coll.Footprint) {
	own := newRecord(o, f)
	out, in := audience(o.event, f)
	if found := misfit(own, own, out[c.self], in[c.self]); found != nil {
		c.fail(*found)
	}
	delete(out, c.self)
	delete(in, c.self)
	head := slices.Clip(own.head())

	held := c.engine.Lock()
	defer held.Unlock()
	if held.Revoked(own.context) { // ranks hear of that at different calls
		return
	}
	entry := c.ledger.at(own.place)
	entry.own, entry.expected = own, in
	for _, theirs := range entry.early {
		c.compare(entry, theirs)
	}
	if entry.early = nil; len(entry.expected) == 0 {
		delete(c.ledger.entries, own.place)
	}
	for rank, blocks := range out {
		held.Ask(rank, serviceContext, head.signatures(blocks))
	}
}

// audience returns the world ranks that get this rank's record and those that
// send theirs, each with the blocks that go that way. If calls match, so do these.
func audience(e *comm.Event, f *coll.Footprint) (out, in map[int][]signature) {
	out, in = map[int][]signature{}, map[int][]signature{}
	local, remote := e.Comm.Members()
	me := e.Comm.Rank()
	for _, neighbor := range [...]int{me - 1, me + 1} {
		if neighbor >= 0 && neighbor < len(local) {
			out[local[neighbor]], in[local[neighbor]] = nil, nil
		}
	}
	if me == 0 && len(remote) > 0 {
		out[remote[0]], in[remote[0]] = nil, nil
	}
	for _, step := range e.Steps {
		rank, isRemote := sched.SplitPeer(step.Peer)
		group := local
		if isRemote {
			group = remote
		}
		switch step.Action {
		case sched.Send:
			out[group[rank]] = nil
		case sched.Recv:
			in[group[rank]] = nil
		}
	}
	ranks := partners(e.Comm)
	for _, b := range f.Out {
		out[ranks[b.Partner]] = append(out[ranks[b.Partner]], signatureOf(b.Buffer))
	}
	for _, b := range f.In {
		in[ranks[b.Partner]] = append(in[ranks[b.Partner]], signatureOf(b.Buffer))
	}
	return out, in
}

func (c *checker) onRecord(held *engine.Held, r *reader) {
	theirs := r.record()
	entry := c.ledger.at(theirs.place)
	if entry.own == nil {
		if entry.early = append(entry.early, theirs); c.ledger.leaving {
			c.findSkipped(held, false)
		}
		return
	}
	if c.compare(entry, theirs); len(entry.expected) == 0 {
		delete(c.ledger.entries, theirs.place)
	}
}

func (c *checker) compare(e *entry, theirs *record) {
	if found := cmp.Or(disagreement(e.own, theirs), misfit(theirs, e.own, theirs.blocks, e.expected[theirs.rank])); found != nil {
		c.fail(*found)
	}
	delete(e.expected, theirs.rank)
}

// findSkipped reports the first call that another rank has made, and this one never will.
// One that has a context may yet be cancelled, until all ranks are finalizing.
func (c *checker) findSkipped(held *engine.Held, final bool) {
	var first *record
	for _, e := range c.ledger.entries {
		for _, r := range e.early {
			if (final || !r.cancellable) && !held.Revoked(r.context) &&
				(first == nil || cmp.Or(cmp.Compare(r.number, first.number), r.rank-first.rank, cmp.Compare(r.site, first.site)) < 0) {
				first = r
			}
		}
	}
	if first != nil {
		c.fail(finding{skipped, first.where(), []string{first.side(""), fmt.Sprintf("rank %d: Finalize", c.self)}})
	}
}
