package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Starting an operation only makes sure that its request is in a log, where a request that is reused
// stays. Whoever needs the pending ones by context, by address or by their context.Context files those
// in the log first, so each is filed at most once. The log is weeded as it outgrows the pending
// operations, so the collector reclaims a request that the program drops.

// pendingSet is a rank's pending operations.
type pendingSet struct {
	log       []*Request // has all that are pending and not filed
	pending   int        // how many there are, filed or not
	started   uint64     // how many there have been
	unwatched bool       // one in the log may have a context.Context
	inUse     addressSet // the buffers of the filed ones
	names     nameTable
}

// roster is a set of requests, each of which knows its place.
type roster []*Request

// maxIdleRoster is the most room that an empty roster keeps.
const maxIdleRoster = 1 << 15

func (l *roster) add(r *Request) {
	r.place = len(*l)
	*l = append(*l, r)
}

func (l *roster) remove(r *Request) {
	last := takeLast((*[]*Request)(l))
	if last != r {
		(*l)[r.place], last.place = last, r.place
	} else if len(*l) == 0 && cap(*l) > maxIdleRoster {
		*l = nil
	}
}

// track counts a request that is about to be pending on c.
func (e *Engine) track(r *Request, c *Context) {
	if !e.trackLogged(r, c) {
		e.enter(r)
	}
}

// trackLogged is the part of track that needs no call. Unless it returns true, enter must follow.
func (e *Engine) trackLogged(r *Request, c *Context) bool {
	e.started++
	e.pending++
	r.context, r.number = c, e.started
	return r.logged && c.holders > 0
}

func (e *Engine) enter(r *Request) {
	if r.context.holders == 0 { // the record lives only as long as it has any
		e.fileOne(r)
		return
	}
	r.logged, e.log = true, append(e.log, r)
}

// untrack ends the pending of a tracked request. Unless it returns nil, forget must follow with that.
func (e *Engine) untrack(r *Request) (c *Context) {
	e.pending--
	if r.filed || len(e.log) > 2*e.pending+maxSpareRequests {
		c = r.context
	}
	r.context = nil
	return c
}

func (e *Engine) forget(r *Request, c *Context) {
	if !r.filed {
		e.weedLog()
		return
	}
	r.filed = false
	c.filed.remove(r)
	for _, address := range r.rare.addresses {
		e.inUse.remove(address)
	}
	r.rare.addresses = nil
	e.tidy(c)
}

func (r *Request) awaitsFiling() bool { return r.context != nil && !r.filed }

func (e *Engine) weedLog() {
	var kept []*Request
	for _, r := range e.log {
		r.logged = r.awaitsFiling()
		if r.logged {
			kept = append(kept, r)
		}
	}
	e.log = kept
}

func (e *Engine) file() {
	e.trackCallerTask()
	for _, r := range e.log {
		r.logged = false
		if r.awaitsFiling() {
			e.fileOne(r)
		}
	}
	clear(e.log)
	e.log, e.unwatched = e.log[:0], false
}

// watchContexts has each pending operation withdrawn when its context.Context ends. Until then, only calls that ask about it look at that.
func (e *Engine) watchContexts() {
	if e.unwatched {
		e.file()
	}
}

func (e *Engine) fileOne(r *Request) {
	r.filed = true
	r.context.filed.add(r)
	if r.origin.Ctx != nil {
		e.afterContext(r.origin.Ctx, r.handle())
	}
	rare := r.needRare()
	note := func(buf datatype.Buffer) {
		if buf.Size() > 0 {
			rare.addresses = append(rare.addresses, firstByte(buf))
			e.inUse.add(firstByte(buf))
		}
	}
	if r.task != nil {
		r.task.Buffers(note)
	} else {
		note(r.buf)
	}
}

// pendingOn yields the operations that are pending on c, as inOrder does.
func (e *Engine) pendingOn(c *Context) iter.Seq[Handle] {
	e.file()
	return inOrder(c.filed)
}

// allPending yields every pending operation, as inOrder does.
func (e *Engine) allPending() iter.Seq[Handle] {
	e.trackCallerTask()
	all := slices.DeleteFunc(slices.Clone(e.log), func(r *Request) bool { return !r.awaitsFiling() })
	for _, c := range e.contexts {
		all = append(all, c.filed...)
	}
	return inOrder(all)
}

// inOrder yields the requests as they were started, each if it is still pending at its turn.
func inOrder(requests roster) iter.Seq[Handle] {
	handles := make([]Handle, len(requests))
	for i, r := range requests {
		handles[i] = r.handle()
	}
	slices.SortFunc(handles, func(a, b Handle) int { return cmp.Compare(a.request.number, b.request.number) })
	return func(yield func(Handle) bool) {
		for _, h := range handles {
			if h.pending() && !yield(h) {
				return
			}
		}
	}
}

// nameTable holds the requests that peers know by name: a serial number and a slot.
type nameTable struct {
	slots  []*Request
	free   []uint32
	serial uint64
}

// slotBits allows more requests than fit in memory, and leaves 2^36 names before one recurs.
const slotBits = 28

// give names r, which keeps that name until it completes.
func (t *nameTable) give(r *Request) uint64 {
	slot := len(t.slots)
	if n := len(t.free); n > 0 {
		slot, t.free = int(t.free[n-1]), t.free[:n-1]
	} else {
		t.slots = append(t.slots, nil)
	}
	t.serial = t.serial%(1<<(64-slotBits)-1) + 1
	t.slots[slot], r.name = r, t.serial<<slotBits|uint64(slot)
	return r.name
}

func (t *nameTable) inUse() int { return len(t.slots) - len(t.free) }

func (t *nameTable) takeBack(r *Request) {
	slot := r.name % (1 << slotBits)
	t.slots[slot], r.name = nil, 0
	t.free = append(t.free, uint32(slot))
	if len(t.free) == len(t.slots) && len(t.slots) > maxIdleRoster {
		t.slots, t.free = nil, nil
	}
}

// named finds the request that a peer names, if it is still pending with that peer.
func (e *Engine) named(name uint64, p *peer) *Request {
	if slot := name % (1 << slotBits); slot < uint64(len(e.names.slots)) {
		if r := e.names.slots[slot]; r != nil && r.name == name && r.peer == p.number {
			return r
		}
	}
	return nil
}
