package check

import (
	"fmt"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// round follows a round of a partitioned transfer. A send holds a partition
// only from its Pready on, and a receive only until Parrived has said yes.
type round struct {
	*operation
	ready []*operation // of a send: one for each run of partitions. Only followers use it, under the engine's lock
}

func (c *checker) startRound(o *operation) (f engine.Follower, note []byte) {
	r := &round{operation: o}
	if o.event.Activity == comm.Sending {
		note = o.noteForReceiver()
	} else {
		o.news.anything = true // the note has left before the partitions
		for i := range o.event.Partitions {
			o.use(r.partitions(i, 1), true)
		}
	}
	c.admit(o)
	if c.ended.Load() {
		c.engine.Halt(ErrEnded)
	}
	return r, note
}

func (r *round) partitions(first, n int) datatype.Buffer {
	count := r.event.Buf.Count / r.event.Partitions
	return r.event.Buf.Slice(first*count, n*count)
}

// Ready implements engine.PartitionFollower.
func (r *round) Ready(call string, first, n int) {
	c, e := r.checker, *r.event
	e.Call, e.Site, e.Buf = call, callsite.Here(), r.partitions(first, n)
	e.Made = nil
	if e.Buf.Size() == 0 {
		return
	}
	o := c.newOperation(&e)
	o.use(e.Buf, false)
	o.sum, o.exposed = o.checksum(), r.exposed
	o.call = fmt.Sprintf("%s of partition %d", call, first)
	if n > 1 {
		o.call = fmt.Sprintf("%s of partitions %d to %d", call, first, first+n-1)
	}
	r.ready = append(r.ready, o)
	c.mu.Lock()
	other := c.memory.add(&o.regions[0])
	c.mu.Unlock()
	if other != nil && !other.owner.spoiled() {
		c.fail(finding{rule: overlap, sides: []string{
			other.owner.side(other.owner.action() + ", and has not been completed"),
			o.side(o.action() + ", in the same memory"),
		}})
	}
}

// Arrived implements engine.PartitionFollower.
func (r *round) Arrived(partition int) {
	c := r.checker
	c.mu.Lock()
	defer c.mu.Unlock()
	c.order.blur()
	if partition < len(r.regions) { // an empty buffer has none
		c.memory.remove(&r.regions[partition])
	}
}

// Completed implements engine.Follower.
func (r *round) Completed(status *engine.Status) {
	for _, o := range r.ready {
		o.Completed(status)
	}
	r.operation.Completed(status)
}

// Exposed implements engine.Onlooker.
func (r *round) Exposed() {
	for _, o := range r.ready {
		o.Exposed()
	}
	r.operation.Exposed()
}

// Delivered implements engine.Follower.
func (r *round) Delivered(freed bool) {
	for _, o := range r.ready {
		o.Delivered(freed)
	}
	r.operation.Delivered(freed)
}
