package engine

// queue is first in, first out, and allocates nothing once it has grown.
type queue[T any] struct {
	items      []T // a power of two long
	head, size int
}

func (q *queue[T]) at(i int) *T { return &q.items[(q.head+i)&(len(q.items)-1)] }

func (q *queue[T]) push(item T) {
	if q.size == len(q.items) {
		grown := make([]T, max(4, 2*q.size))
		n := copy(grown, q.items[q.head:])
		copy(grown[n:], q.items[:q.head])
		q.items, q.head = grown, 0
	}
	*q.at(q.size) = item
	q.size++
}

func (q *queue[T]) pop() (item T) {
	item, *q.at(0) = *q.at(0), item
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.size--
	if q.size == 0 && len(q.items) > maxIdleRoster {
		*q = queue[T]{}
	}
	return item
}

// lastTo moves the newest item to a place near the front.
func (q *queue[T]) lastTo(place int) {
	var zero T
	last := *q.at(q.size - 1)
	*q.at(q.size - 1) = zero
	q.head = (q.head - 1) & (len(q.items) - 1)
	for i := range place {
		*q.at(i) = *q.at(i + 1)
	}
	*q.at(place) = last
}

// takeLast pops a stack of spares, or returns nil.
func takeLast[T any](stack *[]*T) *T {
	n := len(*stack) - 1
	if n < 0 {
		return nil
	}
	last := (*stack)[n]
	(*stack)[n] = nil
	*stack = (*stack)[:n]
	return last
}
