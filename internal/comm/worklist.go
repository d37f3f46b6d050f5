package comm

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/value"
)

// A worklist finds its end by the four-counter method (Mattern, 1987). A rank with nothing to do joins
// a wave, which sums the messages that all have sent and received. If one wave's sum of sent ones is the
// last wave's sum of received ones, then between the two every rank was idle and no message was under way.
// Cost: an Iallreduce each time that all ranks have been idle, and two at the end.

// Worklist is the items that a rank has added and not yet sent.
type Worklist[T any] struct {
	mu      sync.Mutex
	added   map[int][]T // by rank
	running bool
}

// Add queues an item for a rank.
func (w *Worklist[T]) Add(item T, rank int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.added == nil {
		w.added = map[int][]T{}
	}
	w.added[rank] = append(w.added[rank], item)
}

func (w *Worklist[T]) takeAdded() (added map[int][]T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	added, w.added = w.added, nil
	return added
}

// setRunning reports whether that changes anything.
func (w *Worklist[T]) setRunning(running bool) (changed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	changed, w.running = w.running != running, running
	return changed
}

// Run calls work for each item that comes to this rank, until no rank has any.
func (w *Worklist[T]) Run(c *Comm, call string, work func(T) error) error {
	if err := c.CheckIntra(); err != nil {
		return c.Explain(call, err)
	}
	if !w.setRunning(true) {
		return c.Explain(call, errs.New(errs.Arg, "the worklist is running already"))
	}
	defer w.setRunning(false)
	x := &working[T]{list: w, comm: c, call: call, tag: int32(c.takePlace() * sparseTags & math.MaxInt32)}
	if work == nil {
		x.stop(c.Explain(call, errs.New(errs.Arg, "the function that works is nil")))
	}
	defer x.close()
	x.listen()
	for x.broken == nil && !x.over {
		x.workAWhile(work)
		x.sendAdded()
		x.receive()
	}
	if x.broken != nil || x.sums[failedRanks] == 0 {
		return cmp.Or(x.own, x.broken)
	}
	err := Private{c}.Agree(x.own)
	return cmp.Or(x.own, c.Explain(call, err))
}

// The counts of a wave.
const (
	sentMessages = iota
	receivedMessages
	failedRanks
	waveCounts
)

// working is one rank's part in a Run. A message is an encoded slice of items, or else empty, which says to stop.
type working[T any] struct {
	list *Worklist[T]
	comm *Comm
	call string
	tag  int32

	queue    [][]T // what is to be done here, oldest first
	sends    []engine.Handle
	listener engine.Handle // receives into message
	message  []byte

	counts, sums [waveCounts]int64 // this rank's so far; the wave's buffer
	wave         engine.Handle     // null unless one is pending
	lastReceived int64             // the sum of the last wave
	over         bool

	stopped bool  // some rank has failed, so items are dropped until the waves end
	own     error // why this rank has failed
	broken  error // of a message or a wave, after which the waves cannot end
}

// workingSpell is how long a rank works on before it sends what it has added, and
// looks for messages. So quick items share a message, and slow ones hold none back.
const workingSpell = 50 * time.Microsecond

func (x *working[T]) workAWhile(work func(T) error) {
	spell := workingSpell
	if x.comm.state.engine.Directed() {
		spell = 0
	}
	for start := time.Now(); len(x.queue) > 0; {
		var item T
		item, x.queue[0][0] = x.queue[0][0], item
		if x.queue[0] = x.queue[0][1:]; len(x.queue[0]) == 0 {
			x.queue[0], x.queue = nil, x.queue[1:]
		}
		if err := work(item); err != nil {
			x.stop(err)
		}
		if time.Since(start) >= spell {
			return
		}
	}
}

func (x *working[T]) sendAdded() {
	c, added := x.comm, x.list.takeAdded()
	for _, rank := range slices.Sorted(maps.Keys(added)) {
		switch {
		case x.stopped || rank == ProcNull:
		case rank == c.Rank():
			x.queue = append(x.queue, added[rank])
		case uint(rank) >= uint(c.Size()):
			x.stop(c.Explain(x.call, c.badRank("an item's rank", rank)))
		default:
			if encoded, err := value.Encode(added[rank]); err != nil {
				x.stop(c.Explain(x.call, err))
			} else {
				x.send(encoded, rank)
			}
		}
	}
	for len(x.sends) > 0 {
		status, state := x.sends[0].Look(false, true)
		if state == engine.Pending {
			return
		}
		x.sends, x.broken = x.sends[1:], cmp.Or(x.broken, status.Err)
	}
}

// stop ends this rank's work, for its own error or with nil for another's. The news reaches all ranks in log p steps.
func (x *working[T]) stop(own error) {
	if own != nil && x.own == nil {
		x.own, x.counts[failedRanks] = own, 1
	}
	if x.stopped {
		return
	}
	x.stopped, x.queue = true, nil
	for distance := 1; distance < x.comm.Size(); distance *= 2 {
		x.send(nil, (x.comm.Rank()+distance)%x.comm.Size())
	}
}

// transfer returns a bound one that none of the program's own can match.
func (x *working[T]) transfer(buf datatype.Buffer, other, source int) *Transfer {
	t := NewTransfer(x.call, buf, other, int(x.tag))
	x.comm.bind(t, source)
	t.Key.Context += laneSparse
	return t
}

func (x *working[T]) send(message []byte, rank int) {
	x.counts[sentMessages]++
	x.sends = append(x.sends, x.comm.startSend(*x.transfer(datatype.Bytes(message), rank, x.comm.Rank())))
}

func (x *working[T]) listen() {
	x.listener = x.comm.startUnsized(x.transfer(datatype.Bytes(nil), AnySource, AnySource), engine.Unsized{
		Room: func(bytes int) datatype.Buffer {
			x.message = slices.Grow(x.message[:0], bytes)[:bytes]
			return datatype.Bytes(x.message)
		},
		Finish: func(*engine.Status) error { return nil },
	})
}

// maxReceivedAtOnce messages are taken in between two spells, so that a flood of them does not stop the work.
const maxReceivedAtOnce = 64

// receive takes in what has come. A rank that is idle waits for a message, or for the end of a wave.
func (x *working[T]) receive() {
	for i := 0; i < maxReceivedAtOnce && x.broken == nil && len(x.queue) > 0; i++ {
		status, state := x.listener.Look(true, true)
		if state == engine.Pending {
			return
		}
		x.accept(status)
	}
	if x.broken != nil || len(x.queue) > 0 {
		return
	}
	// A long message would keep the waves spinning, so the rank first waits for its sends.
	awaited := x.wave
	if len(x.sends) > 0 {
		awaited = x.sends[0]
	} else if x.wave == (engine.Handle{}) {
		x.sums = x.counts
		x.wave = x.comm.Icollective(x.call, &coll.Call{Kind: coll.Allreduce, Recv: side(Ints(x.sums[:])), Op: reduce.Sum, InPlace: true})
		awaited = x.wave
	}
	var which int
	var status engine.Status
	engine.Collect([]engine.Handle{x.listener, awaited}, engine.Some{Block: true, Take: true, Limit: 1},
		func(i int, s engine.Status) { which, status = i, s })
	switch {
	case which == 0:
		x.accept(status)
	case status.Err != nil:
		x.broken = status.Err
	case awaited == x.wave:
		x.over = x.sums[sentMessages] == x.lastReceived
		x.wave, x.lastReceived = engine.Handle{}, x.sums[receivedMessages]
	}
}

// accept follows the listener's result.
func (x *working[T]) accept(status engine.Status) {
	if x.broken = status.Err; x.broken != nil {
		return
	}
	x.counts[receivedMessages]++
	if len(x.message) == 0 {
		x.stop(nil)
	} else if items, err := value.Decode[[]T](x.message); err != nil {
		x.stop(x.comm.Explain(x.call, errs.New(errs.Type, "the items of rank %d: %w", status.Source, err)))
	} else if !x.stopped && len(items) > 0 {
		x.queue = append(x.queue, items)
	}
	x.listen()
}

// close leaves no operation and no item behind. If the waves have not ended, as after a panic,
// the other ranks wait for this one, and nothing less than a revocation would release them all.
func (x *working[T]) close() {
	if s := x.comm.state; !x.over {
		s.engine.Abandon(s.context, s.party.Peers(), x.broken)
		x.list.takeAdded()
	}
	_ = x.listener.Cancel() // a receive does not refuse
	engine.WaitAll(append(x.sends, x.listener, x.wave), nil, func(error) {})
}
