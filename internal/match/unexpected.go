package match

import (
	"iter"
	"slices"
)

// Unexpected is the queue of messages that wait for a receive. Its zero value is empty.
//
// A pattern with AnySource costs a look-up for each source that has messages
// waiting. The sources take turns, so a busy one cannot starve the others.
type Unexpected[T any] struct {
	recent              []*Entry[T] // not indexed; all are newer than the indexed ones
	indexed             int
	tags                uint64 // has the tagBit of each message, and perhaps more
	*unexpectedIndex[T]        // nil until it is first needed
}

type unexpectedIndex[T any] struct {
	messages table[T]               // by envelope
	sources  table[cycle[T]]        // by context and source: the messages in order of arrival
	contexts table[cycle[cycle[T]]] // by context: its entries of sources

	spareSources  []*Entry[cycle[T]]
	spareContexts []*Entry[cycle[cycle[T]]]
}

// Add queues a message.
func (q *Unexpected[T]) Add(e *Entry[T]) {
	if len(q.recent) == shortQueue {
		for _, old := range q.recent {
			q.index(old)
		}
		clear(q.recent)
		q.recent = q.recent[:0]
	}
	q.recent = append(q.recent, e)
	q.tags |= tagBit(e.Key)
}

func tagBit(k Key) uint64 { return 1 << (k.Tag & 63) }

// MayHold is false only if Find would return nil. It needs no call.
func (q *Unexpected[T]) MayHold(pattern Key) bool {
	return q.tags != 0 && (q.tags&tagBit(pattern) != 0 || pattern.Tag == AnyTag)
}

// Empty reports whether no message waits.
func (q *Unexpected[T]) Empty() bool { return len(q.recent)+q.indexed == 0 }

// Find returns the message that a receive with the pattern would get, or nil.
func (q *Unexpected[T]) Find(pattern Key) *Entry[T] {
	if q.indexed > 0 {
		if e := q.findIndexed(pattern); e != nil {
			return e
		}
	}
	for _, e := range q.recent {
		if pattern.Accepts(e.Key) {
			return e
		}
	}
	return nil
}

// Take is Find, and removes the message.
func (q *Unexpected[T]) Take(pattern Key) *Entry[T] {
	e := q.Find(pattern)
	if e != nil {
		q.Remove(e)
	}
	return e
}

// Remove takes out a message that is in the queue.
func (q *Unexpected[T]) Remove(e *Entry[T]) {
	if e.next == nil {
		i, last := slices.Index(q.recent, e), len(q.recent)-1
		for ; i < last; i++ {
			q.recent[i] = q.recent[i+1]
		}
		q.recent[last] = nil
		q.recent = q.recent[:last]
		q.renewTags()
		return
	}
	q.indexed--
	q.renewTags()
	q.messages.remove(e)
	source := q.sources.oldest(sourceKey(e.Key))
	context := q.contexts.oldest(contextKey(e.Key))
	source.Value.remove(e)
	context.Value.remove(source)
	if source.Value.oldest != nil {
		context.Value.push(source) // to the back of the line
		return
	}
	q.sources.remove(source)
	q.spareSources = append(q.spareSources, source)
	if context.Value.oldest == nil {
		q.contexts.remove(context)
		q.spareContexts = append(q.spareContexts, context)
	}
}

func (q *Unexpected[T]) renewTags() {
	if q.indexed == 0 {
		q.tags = 0
		for _, e := range q.recent {
			q.tags |= tagBit(e.Key)
		}
	}
}

// All yields every message; those with equal envelopes come oldest first. The
// queue must not change meanwhile.
func (q *Unexpected[T]) All() iter.Seq[*Entry[T]] {
	return func(yield func(*Entry[T]) bool) {
		for i := 0; q.indexed > 0 && i < len(q.messages.slots); i++ {
			if newest := q.messages.slots[i]; newest != nil && !yieldList(newest.next, yield) {
				return
			}
		}
		slices.Values(q.recent)(yield)
	}
}

func yieldList[T any](oldest *Entry[T], yield func(*Entry[T]) bool) bool {
	for e := oldest; e != nil; {
		if !yield(e) {
			return false
		}
		if e = e.next; e == oldest {
			break
		}
	}
	return true
}

func (q *Unexpected[T]) index(e *Entry[T]) {
	if q.unexpectedIndex == nil {
		q.unexpectedIndex = new(unexpectedIndex[T])
	}
	q.indexed++
	q.messages.push(e)
	source := q.sources.oldest(sourceKey(e.Key))
	if source == nil {
		source = enter(&q.sources, &q.spareSources, sourceKey(e.Key))
		context := q.contexts.oldest(contextKey(e.Key))
		if context == nil {
			context = enter(&q.contexts, &q.spareContexts, contextKey(e.Key))
		}
		context.Value.push(source)
	}
	source.Value.push(e)
}

func (q *Unexpected[T]) findIndexed(pattern Key) *Entry[T] {
	switch {
	case pattern.Source == AnySource:
		return q.findFromAny(pattern)
	case pattern.Tag != AnyTag:
		return q.messages.oldest(pattern)
	}
	if source := q.sources.oldest(pattern); source != nil {
		return source.Value.oldest
	}
	return nil
}

func (q *Unexpected[T]) findFromAny(pattern Key) *Entry[T] {
	context := q.contexts.oldest(contextKey(pattern))
	if context == nil {
		return nil
	}
	for source := context.Value.oldest; ; {
		pattern.Source = source.Key.Source
		if e := q.findIndexed(pattern); e != nil {
			return e
		}
		if source = source.newer; source == context.Value.oldest {
			return nil
		}
	}
}

// enter adds an entry for k to t, reusing a spare one if it can.
func enter[T any](t *table[T], spare *[]*Entry[T], k Key) *Entry[T] {
	var e *Entry[T]
	if n := len(*spare); n > 0 {
		e, *spare = (*spare)[n-1], (*spare)[:n-1]
	} else {
		e = new(Entry[T])
	}
	e.Key = k
	t.push(e)
	return e
}

func sourceKey(k Key) Key  { return Key{k.Context, k.Source, AnyTag} }
func contextKey(k Key) Key { return Key{k.Context, AnySource, AnyTag} }
