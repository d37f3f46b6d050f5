package check

import (
	"cmp"
	"container/list"
	"fmt"
	"strings"
	"sync"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// operation follows one call of the program, from its start until its result is taken.
// The fields above mu are set by Start, and stay as they are.
type operation struct {
	checker *checker
	event   *comm.Event
	caller
	serial uint64

	regions []region
	first   [1]region // room for the usual one
	sum     uint64    // of the regions that it only reads
	blocks  []*shmem.Block
	slices  *lentSlices

	send  *blockingSend // the operation itself, if it is such a one and is followed
	after *blockingSend // of a receive: the last one of its goroutine

	refusal error // why it has failed to start
	news    news
	access  *access // of a write to a file, or a fetch that has a request. The checker's mutex guards what it points to

	file      *fileState
	onPointer *list.Element // in one of file's lists

	// mu guards the rest, as a window may call a follower without the engine's lock. It comes before the checker's.
	mu                sync.Mutex
	completed, failed bool
	exposed           bool // the program can see it complete without taking its result
	released          bool // its buffers are the program's again
	guard             guard
}

func (c *checker) newOperation(e *comm.Event) *operation {
	o := &operation{checker: c, event: e}
	o.regions = o.first[:0]
	c.mu.Lock()
	l := c.lines[e.Site]
	if l == nil {
		l = &line{text: e.Site.String()}
		c.lines[e.Site] = l
	}
	l.calls++
	c.started++
	o.caller, o.serial = caller{c.self, e.Call, l.text}, c.started
	sampled, anySend := l.calls <= sampledCalls, len(c.lastSend) > 0
	c.mu.Unlock()
	if e.Made != nil {
		o.call, o.site = cmp.Or(e.Site.Call, "a start"), fmt.Sprintf("%s (%s at %v)", l.text, e.Call, e.Made)
	}
	if sampled {
		c.placeInGoroutine(o, anySend)
	}
	return o
}

// use says that the operation reads buf, or writes it.
func (o *operation) use(buf datatype.Buffer, writes bool) {
	if buf.Size() == 0 {
		return
	}
	if screen := o.checker.screen.Load(); screen != nil {
		(*screen)(buf, writes)
	}
	o.regions = append(o.regions, region{owner: o, buf: buf, writes: writes})
	if block := shmem.Find(buf.Base); block != nil {
		o.blocks = append(o.blocks, block)
	}
	if writes && overlapsItself(buf.Type, buf.Count) {
		o.checker.fail(finding{rule: selfOverlap, sides: []string{o.side(fmt.Sprintf("receives into %d of %v, which have some bytes twice", buf.Count, buf.Type))}})
	}
}

// admit makes the operation pending, and checks its buffers against those of the others.
func (c *checker) admit(o *operation) {
	o.sum = o.checksum()
	o.startGuard()
	var mine, other *region
	c.mu.Lock()
	if o.event.Activity != comm.Probing {
		c.pending[o] = struct{}{}
	}
	for i := range o.regions {
		if found := c.memory.add(&o.regions[i]); found != nil && other == nil {
			mine, other = &o.regions[i], found
		}
	}
	c.mu.Unlock()
	switch {
	case other == nil:
	case other.owner == o:
		c.fail(finding{rule: overlapInCall, sides: []string{o.side(other.action() + " and " + mine.action() + " in the same memory")}})
	case other.owner.event.Site == o.event.Site && o.isHalf() && other.owner.serial == o.serial-1 && !other.writes:
		c.fail(finding{rule: overlapInCall, sides: []string{o.side(other.owner.action() + ", and " + o.action())}})
	default:
		c.failOn(other.owner.event.Comm, finding{rule: overlap, sides: []string{
			other.owner.side(other.owner.action() + ", and has not been completed"),
			o.side(o.action() + ", in the same memory"),
		}})
	}
}

// spoiled reports whether the program has cause to abandon the operation.
func (o *operation) spoiled() bool { return o.checker.engine.Spoiled(o.event.Comm.Context()) }

// isHalf reports whether the operation is the receive of a combined send and receive.
func (o *operation) isHalf() bool { return strings.HasSuffix(strings.ToLower(o.call), "sendrecv") }

func (r *region) action() string {
	if r.writes {
		return fmt.Sprint("receives ", signatureOf(r.buf))
	}
	return fmt.Sprint("sends ", signatureOf(r.buf))
}

// action says what the operation does.
func (o *operation) action() string {
	switch e := o.event; {
	case o.refusal != nil:
		return "has failed to start: " + o.refusal.Error()
	case e.Activity == comm.Sending:
		return fmt.Sprintf("sends %v to %s", signatureOf(e.Buf), envelope(e))
	case e.AnyLength:
		return fmt.Sprintf("receives any number of %v from %s", e.Buf.Type, envelope(e))
	case e.Activity == comm.Receiving:
		return fmt.Sprintf("receives %v from %s", signatureOf(e.Buf), envelope(e))
	case e.OneSided && e.Writes:
		return fmt.Sprintf("fetches %v from rank %s", signatureOf(e.Buf), partnerName(e.Comm, e.Rank))
	case e.OneSided:
		return fmt.Sprintf("sends %v to rank %s", signatureOf(e.Buf), partnerName(e.Comm, e.Rank))
	case e.Activity == comm.Accessing && e.Writes:
		return fmt.Sprintf("reads %v from %s", signatureOf(e.Buf), e.Comm.Title())
	case e.Activity == comm.Accessing && e.Buf.Size() > 0:
		return fmt.Sprintf("writes %v to %s", signatureOf(e.Buf), e.Comm.Title())
	}
	return "starts on " + o.event.Comm.Title()
}

func envelope(e *comm.Event) string {
	rank, tag := "any rank", "any tag"
	if e.Rank != comm.AnySource {
		rank = "rank " + partnerName(e.Comm, e.Rank)
	}
	if e.Tag != comm.AnyTag {
		tag = fmt.Sprint("tag ", e.Tag)
	}
	return rank + " with " + tag
}

// partners returns the peer numbers of those that a communicator's calls address.
func partners(c *comm.Comm) []int {
	local, remote := c.Members()
	if len(remote) > 0 {
		return remote
	}
	return local
}

// Completed implements engine.Follower. Where ranks share a process, they stop a moment after a
// report. A call that ends meanwhile must show neither wrong data nor an error of its own.
func (o *operation) Completed(status *engine.Status) {
	if o.checker.ended.Load() {
		status.Err = ErrEnded
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.completed, o.failed = true, status.Err != nil
	o.finishFillingLocked()
	o.checker.takeNews(o)
	if o.exposed {
		o.releaseLocked(false)
	}
}

// Exposed implements engine.Onlooker.
func (o *operation) Exposed() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.exposed = true
	if o.completed {
		o.releaseLocked(true)
	}
}

// Delivered implements engine.Follower. Once a request is freed, the program
// may learn of its end in ways that the checker cannot see.
func (o *operation) Delivered(freed bool) {
	c := o.checker
	o.mu.Lock()
	unseen := freed && !o.exposed && o.event.Activity == comm.Receiving && len(o.regions) > 0
	o.releaseLocked(true)
	o.mu.Unlock()
	if unseen && !o.spoiled() {
		c.note(o.site, finding{rule: freedReceive, sides: o.sidesAtEnd(true, "gives up the request")})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.pending, o)
	if context := o.event.Comm.Context(); c.inside[context] == o {
		delete(c.inside, context)
	}
	if o.send != nil {
		c.lastSend[o.send.goroutine] = o.send
	}
}

// Waiting implements engine.Follower.
func (*operation) Waiting(bool) {}

// releaseLocked gives the buffers back to the program. InCall says that the program is on the stack.
func (o *operation) releaseLocked(inCall bool) {
	if o.released {
		return
	}
	o.released = true
	c := o.checker
	c.mu.Lock()
	for i := range o.regions {
		c.memory.remove(&o.regions[i])
	}
	o.leaveFileLocked()
	if o.access != nil && o.event.OneSided {
		c.endFetchLocked(o)
	}
	c.mu.Unlock()
	if o.failed || c.ended.Load() || o.spoiled() {
		o.guard.armed = false
		return
	}
	o.disarmLocked()
	if how := o.damage(); how != "" && o.event.InEpoch {
		c.fail(finding{rule: changedOrigin, sides: o.sidesAtEnd(inCall, "finds the buffer "+how)})
	} else if how != "" {
		c.fail(finding{rule: changedBuffer, sides: o.sidesAtEnd(inCall, "finds the buffer "+how)})
	} else if o.guard.touched {
		c.fail(finding{rule: changedResult, sides: o.sidesAtEnd(inCall, "finds the buffer changed by the program")})
	} else if name := o.slices.changed(); name != "" {
		c.note(o.site, finding{rule: changedCounts, sides: o.sidesAtEnd(inCall, "finds the "+name+" changed")})
	}
}

// damage says what has become of the memory that the operation reads, or returns "".
func (o *operation) damage() string {
	for _, block := range o.blocks {
		if block.Freed() {
			return "freed"
		}
	}
	if o.checksum() != o.sum {
		return "changed"
	}
	return ""
}

func (o *operation) sidesAtEnd(inCall bool, does string) []string {
	if !inCall || o.event.Blocking {
		return []string{o.side(o.action() + ", and ends with " + strings.TrimPrefix(does, "finds "))}
	}
	site := callsite.Here()
	ending := caller{o.rank, cmp.Or(site.Call, "the call"), site.String()}
	return []string{o.side(o.action()), ending.side(does)}
}
