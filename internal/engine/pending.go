package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// The engine refers to a request only while that is pending, so the collector reclaims one that
// the program drops. Starting one puts it on the roster of fresh ones, which is quick. Whoever
// needs them by context or by address files the fresh ones first, so each is filed at most once.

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

// listing says on which roster a request is.
type listing uint8

const (
	unlisted listing = iota
	fresh
	filed
)

// track lists a request that is about to be pending on c.
func (e *Engine) track(r *Request, c *Context) {
	e.started++
	r.context, r.number = c, e.started
	if c.holders == 0 { // the record lives only as long as it has any
		e.fileOne(r)
		return
	}
	r.listing = fresh
	e.fresh.add(r)
}

func (e *Engine) untrack(r *Request) {
	c, was := r.context, r.listing
	r.context, r.listing = nil, unlisted
	if was == fresh {
		e.fresh.remove(r)
		return
	}
	c.filed.remove(r)
	for _, address := range r.rare.addresses {
		e.inUse.remove(address)
	}
	r.rare.addresses = nil
	e.tidy(c)
}

func (e *Engine) file() {
	for _, r := range e.fresh {
		e.fileOne(r)
	}
	clear(e.fresh)
	e.fresh = e.fresh[:0]
}

func (e *Engine) fileOne(r *Request) {
	r.listing = filed
	r.context.filed.add(r)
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
	all := slices.Clone(e.fresh)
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
