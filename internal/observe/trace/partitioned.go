package trace

import "github.com/tutti-mpi/tutti/internal/callsite"

// round follows a round of a partitioned send, which is one message with a mark for each Pready.
type round struct {
	*operation
	partitionBytes int
}

// Ready implements engine.PartitionFollower.
func (r round) Ready(call string, _, n int) {
	t, mark := r.tracer, operation{label: r.label, message: noMessage}
	mark.label.call, mark.label.site = call, callsite.Here()
	mark.message.bytes = n * r.partitionBytes
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.clock.now()
	t.recordLocked(&mark, Started, now, now)
}

// Arrived implements engine.PartitionFollower.
func (round) Arrived(int) {}
