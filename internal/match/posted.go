package match

// Receive is the value of a posted receive's entry.
type Receive[T any] struct {
	Owner T
	order uint64 // the earlier post wins among receives with different patterns
}

// Posted is the queue of receives that wait for a message. Its zero value is empty.
type Posted[T any] struct {
	// The latest receives wait in line, from first through newer. A message mostly finds its
	// receive near the head, so they enter the tables only when one does not.
	first, last     *Entry[Receive[T]]
	indexed         int // how many are in the tables; all are earlier than those in line
	*postedIndex[T]     // nil until it is first needed
}

type postedIndex[T any] struct {
	exact, wild table[Receive[T]]
	posts       uint64
}

// Post adds a receive.
func (q *Posted[T]) Post(e *Entry[Receive[T]]) {
	if q.first == nil {
		q.first = e
	} else {
		q.last.newer, e.older = e, q.last
	}
	q.last = e
}

// Empty reports whether no receive waits.
func (q *Posted[T]) Empty() bool { return q.first == nil && q.indexed == 0 }

// Withdraw removes a receive that is in the queue.
func (q *Posted[T]) Withdraw(e *Entry[Receive[T]]) {
	if e.next != nil {
		q.tableOf(e.Key).remove(e)
		q.indexed--
		return
	}
	q.unlink(e)
}

func (q *Posted[T]) unlink(e *Entry[Receive[T]]) {
	if e.older == nil {
		q.first = e.newer
	} else {
		e.older.newer = e.newer
	}
	if e.newer == nil {
		q.last = e.older
	} else {
		e.newer.older = e.older
	}
	e.older, e.newer = nil, nil
}

// Take removes and returns the earliest receive that accepts the envelope, if there is one.
func (q *Posted[T]) Take(envelope Key) *Entry[Receive[T]] {
	e := q.first
	if q.indexed > 0 || e == nil || !e.Key.Accepts(envelope) {
		return q.takeLater(envelope)
	}
	q.first = e.newer
	if e.newer != nil {
		e.newer.older, e.newer = nil, nil
	}
	return e
}

func (q *Posted[T]) takeLater(envelope Key) *Entry[Receive[T]] {
	if q.indexed == 0 {
		if q.first == nil || q.first.newer == nil {
			return nil
		}
		if e := q.first.newer; e.Key.Accepts(envelope) { // a program often keeps one receive pending for long
			q.unlink(e)
			return e
		}
	} else if q.wild.keys == 0 {
		if e := q.exact.takeOldest(envelope); e != nil {
			q.indexed--
			return e
		}
	}
	e := q.Find(envelope)
	if e != nil {
		q.Withdraw(e)
	}
	return e
}

// Find is Take that leaves the receive in the queue.
func (q *Posted[T]) Find(envelope Key) *Entry[Receive[T]] {
	if q.indexed > 0 {
		if e := q.findIndexed(envelope); e != nil {
			return e
		}
	}
	e := q.first
	for range shortQueue {
		if e == nil || e.Key.Accepts(envelope) {
			return e
		}
		e = e.newer
	}
	q.index()
	return q.findIndexed(envelope)
}

// index moves the line into the tables.
func (q *Posted[T]) index() {
	if q.postedIndex == nil {
		q.postedIndex = new(postedIndex[T])
	}
	for e := q.first; e != nil; e = q.first {
		q.first, e.older, e.newer = e.newer, nil, nil
		q.posts++
		e.Value.order = q.posts
		q.tableOf(e.Key).push(e)
		q.indexed++
	}
}

func (q *Posted[T]) findIndexed(envelope Key) *Entry[Receive[T]] {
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
