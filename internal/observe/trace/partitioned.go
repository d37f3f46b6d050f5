package trace

import "github.com/tutti-mpi/tutti/internal/callsite"

// round follows a round of a partitioned send, which is one message with a mark for each Pready.
type round struct {
	*operation
	partitionBytes int
}

// Ready implements engine.PartitionFollower.
func (r round) Ready(call string, _, n int) {
	mark := r.label
	mark.call, mark.site = call, callsite.Here()
	r.recorder.mu.Lock()
	defer r.recorder.mu.Unlock()
	now := r.recorder.clock.now()
	r.recorder.sink.add(mark, Started, record{start: now, end: now, message: message{peer: -1, bytes: n * r.partitionBytes, link: r.message.link}})
}

// Arrived implements engine.PartitionFollower.
func (round) Arrived(int) {}
