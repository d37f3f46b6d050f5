package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// A hold is an epoch or a file that is open.
type hold struct {
	context uint64
	what    comm.Hold
}

// An opening is the call that has opened a hold.
type opening struct {
	hold
	caller
	object *comm.Comm
	serial uint64
}

func (o opening) side() string { return o.caller.side(o.action()) }

func (o opening) action() string {
	switch title := o.object.Title(); o.what {
	case comm.HoldFile:
		return "opens " + title
	case comm.HoldExposure:
		return "exposes " + title
	case comm.HoldAccess:
		return "opens an epoch on " + title
	default:
		return fmt.Sprintf("locks rank %s of %s", partnerName(o.object, int(o.what)), title)
	}
}

// Opened implements comm.Critic.
func (c *checker) Opened(e *comm.Event, what comm.Hold) {
	h := hold{e.Comm.Context(), what}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.started++
	c.holds[h] = opening{h, caller{c.self, e.Call, e.Site.String()}, e.Comm, c.started}
	if what == comm.HoldFile {
		c.files[h.context] = &fileState{writes: map[*operation]struct{}{}}
	}
}

// Closed implements comm.Critic.
func (c *checker) Closed(object *comm.Comm, what comm.Hold) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.holds, hold{object.Context(), what})
	if what == comm.HoldFile {
		delete(c.files, object.Context())
		c.closeHistoryLocked(object.Context())
	}
}

func (c *checker) openings() []opening {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.SortedFunc(maps.Values(c.holds), func(a, b opening) int { return cmp.Compare(a.serial, b.serial) })
}

var breaches = [...]*rule{comm.NoBegin: strayEnd, comm.OutsideEpoch: outsideEpoch, comm.OutOfTurn: outOfTurn}

// Refused implements comm.Critic. The program would get an error, but may well ignore it.
func (c *checker) Refused(e *comm.Event, b comm.Breach, why error) {
	f := finding{breaches[b], "on " + e.Comm.Title(), c.pendingSplit(e.Comm)}
	for _, o := range c.openings() {
		if o.context == e.Comm.Context() && o.what != comm.HoldFile {
			f.sides = append(f.sides, o.side())
		}
	}
	for _, o := range c.pendingWhere(func(o *operation) bool { return o.event.InEpoch && o.event.Comm.Context() == e.Comm.Context() }) {
		if b == comm.OutOfTurn && f.sides == nil { // nothing else stands for the epoch of a Fence
			f.sides = append(f.sides, o.side(o.action()))
		}
	}
	f.sides = append(f.sides, caller{c.self, e.Call, e.Site.String()}.side("is refused: "+why.Error()))
	c.failOn(e.Comm, f)
}

// findLeftOpen runs as Finalize starts, since other ranks may be waiting for an epoch to end.
func (c *checker) findLeftOpen() {
	epochs, splits := finding{rule: openEpoch}, finding{rule: noEnd}
	var files []opening
	for _, o := range c.openings() {
		switch {
		case c.engine.Spoiled(o.context):
		case o.what == comm.HoldFile:
			files = append(files, o)
		default:
			epochs.sides = append(epochs.sides, o.side())
		}
	}
	for _, o := range c.pendingWhere(func(o *operation) bool { return (o.event.InEpoch || o.event.Split) && !o.spoiled() }) {
		if o.event.Split {
			splits.sides = append(splits.sides, o.side(o.action()))
		} else {
			epochs.sides = append(epochs.sides, o.side(o.action()))
		}
	}
	for _, f := range []finding{epochs, splits} {
		if f.sides != nil {
			c.fail(f)
		}
	}
	for _, o := range files {
		c.note(o.site, finding{rule: openFile, sides: []string{o.side()}})
	}
}
