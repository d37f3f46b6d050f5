package match

// Receive is the value of a posted receive's entry.
type Receive[T any] struct {
	Owner T
	order uint64 // the earlier post wins among receives with different patterns
}

// Posted is the queue of receives that wait for a message. Its zero value is empty.
type Posted[T any] struct {
	exact, wild table[Receive[T]]
	posts       uint64
	// The latest receives wait in line, through next. Messages mostly come in
	// the same order, so they enter the tables only when one does not.
	first, last *Entry[Receive[T]]
}

// Post adds a receive.
func (q *Posted[T]) Post(e *Entry[Receive[T]]) {
	if q.first == nil {
		q.first = e
	} else {
		q.last.next = e
	}
	q.last = e
}

// index moves the line into the tables.
func (q *Posted[T]) index() {
	for q.first != nil {
		e := q.takeFirst()
		q.posts++
		e.Value.order = q.posts
		q.tableOf(e.Key).push(e)
	}
}

func (q *Posted[T]) takeFirst() *Entry[Receive[T]] {
	e := q.first
	q.first, e.next = e.next, nil
	return e
}

// firstTakes reports whether the first in line is the earliest receive of all, and accepts the envelope.
func (q *Posted[T]) firstTakes(envelope Key) bool {
	return q.first != nil && q.exact.keys+q.wild.keys == 0 && q.first.Key.Accepts(envelope)
}

// Empty reports whether no receive waits.
func (q *Posted[T]) Empty() bool { return q.first == nil && q.exact.keys+q.wild.keys == 0 }

// Withdraw removes a receive that is in the queue.
func (q *Posted[T]) Withdraw(e *Entry[Receive[T]]) {
	if e == q.first {
		q.takeFirst()
		return
	}
	q.index()
	q.tableOf(e.Key).remove(e)
}

// Take is Find, and removes the receive.
func (q *Posted[T]) Take(envelope Key) *Entry[Receive[T]] {
	if q.firstTakes(envelope) {
		return q.takeFirst()
	}
	if q.index(); q.wild.keys == 0 {
		return q.exact.pop(envelope)
	}
	e := q.Find(envelope)
	if e != nil {
		q.Withdraw(e)
	}
	return e
}

// Find returns the earliest receive that accepts the envelope, or nil.
func (q *Posted[T]) Find(envelope Key) *Entry[Receive[T]] {
	if q.firstTakes(envelope) {
		return q.first
	}
	q.index()
	best := q.exact.oldest(envelope)
	if q.wild.keys == 0 {
		return best
	}
	for _, pattern := range [...]Key{
		{envelope.Context, AnySource, envelope.Tag},
		{envelope.Context, envelope.Source, AnyTag},
		{envelope.Context, AnySource, AnyTag},
	} {
		if e := q.wild.oldest(pattern); e != nil && (best == nil || e.Value.order < best.Value.order) {
			best = e
		}
	}
	return best
}

func (q *Posted[T]) tableOf(pattern Key) *table[Receive[T]] {
	if pattern.wild() {
		return &q.wild
	}
	return &q.exact
}
