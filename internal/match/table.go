// Package match holds the two queues of MPI's matching: receives that wait for
// a message, and messages that wait for a receive. It does no I/O and takes no
// lock. On average a look-up costs the same however long the queues are.
package match

import "math/bits"

// The wildcards of a receive. Their values are those of the standard ABI.
const (
	AnySource = -1
	AnyTag    = -2
)

// Key is the envelope of a message, or the pattern of a receive.
type Key struct {
	Context     uint64
	Source, Tag int32
}

// Accepts reports whether the pattern k matches the envelope.
func (k Key) Accepts(envelope Key) bool {
	return k.Context == envelope.Context &&
		(k.Source == envelope.Source || k.Source == AnySource) &&
		(k.Tag == envelope.Tag || k.Tag == AnyTag)
}

func (k Key) wild() bool { return k.Source == AnySource || k.Tag == AnyTag }

func (k Key) hash() uint64 {
	hi, lo := bits.Mul64(k.Context^uint64(uint32(k.Source))<<32^uint64(uint32(k.Tag)), 0x9e3779b97f4a7c15)
	return hi ^ lo ^ lo>>32
}

// Entry is a member of a queue. The caller owns its memory, so that queueing
// allocates nothing, and leaves Key alone while it is queued.
type Entry[T any] struct {
	Key          Key
	next, prev   *Entry[T] // a cycle through the entries with the same key; nil unless it is in a table
	older, newer *Entry[T] // link a list that the queue keeps beside its table
	Value        T
}

const (
	// shortQueue entries are quicker to scan than to index.
	shortQueue = 8
	minSlots   = 16
	// An empty table with more than maxIdleSlots gives its memory back.
	maxIdleSlots = 1 << 16
)

// table maps a key to a first-in first-out list, by linear probing. A slot
// holds the newest entry of its list, whose next is the oldest.
type table[T any] struct {
	slots []*Entry[T]
	keys  int
}

// slot returns the slot of k, or the empty one where it belongs.
func (t *table[T]) slot(k Key) int {
	mask := len(t.slots) - 1
	i := int(k.hash()) & mask
	for t.slots[i] != nil && t.slots[i].Key != k {
		i = (i + 1) & mask
	}
	return i
}

func (t *table[T]) oldest(k Key) *Entry[T] {
	if t.keys == 0 {
		return nil
	}
	if newest := t.slots[t.slot(k)]; newest != nil {
		return newest.next
	}
	return nil
}

func (t *table[T]) push(e *Entry[T]) {
	if 2*t.keys >= len(t.slots) {
		t.grow()
	}
	i := t.slot(e.Key)
	if newest := t.slots[i]; newest != nil {
		e.next, e.prev = newest.next, newest
		e.next.prev, newest.next = e, e
	} else {
		e.next, e.prev = e, e
		t.keys++
	}
	t.slots[i] = e
}

// takeOldest is oldest and then remove, in a table that is not empty.
func (t *table[T]) takeOldest(k Key) *Entry[T] {
	i := t.slot(k)
	if t.slots[i] == nil {
		return nil
	}
	e := t.slots[i].next
	t.removeAt(i, e)
	return e
}

func (t *table[T]) remove(e *Entry[T]) { t.removeAt(t.slot(e.Key), e) }

func (t *table[T]) removeAt(i int, e *Entry[T]) {
	if e.next == e {
		t.vacate(i)
	} else if t.slots[i] == e {
		t.slots[i] = e.prev
	}
	e.prev.next, e.next.prev = e.next, e.prev
	e.next, e.prev = nil, nil
}

// vacate empties slot i, and moves up the keys that had probed past it.
func (t *table[T]) vacate(i int) {
	mask := len(t.slots) - 1
	for j := (i + 1) & mask; t.slots[j] != nil; j = (j + 1) & mask {
		home := int(t.slots[j].Key.hash()) & mask
		if (j-home)&mask >= (j-i)&mask {
			t.slots[i], i = t.slots[j], j
		}
	}
	t.slots[i] = nil
	t.keys--
	if t.keys == 0 && len(t.slots) > maxIdleSlots {
		t.slots = nil
	}
}

func (t *table[T]) grow() {
	old := t.slots
	t.slots = make([]*Entry[T], max(minSlots, 2*len(old)))
	for _, e := range old {
		if e != nil {
			t.slots[t.slot(e.Key)] = e
		}
	}
}

// cycle is a list through the older and newer links, known by its oldest entry.
type cycle[T any] struct{ oldest *Entry[T] }

func (c *cycle[T]) push(e *Entry[T]) {
	if c.oldest == nil {
		c.oldest, e.older, e.newer = e, e, e
		return
	}
	e.older, e.newer = c.oldest.older, c.oldest
	e.older.newer, e.newer.older = e, e
}

func (c *cycle[T]) remove(e *Entry[T]) {
	e.older.newer, e.newer.older = e.newer, e.older
	if e.newer == e {
		c.oldest = nil
	} else if c.oldest == e {
		c.oldest = e.newer
	}
	e.older, e.newer = nil, nil
}
