package engine

import (
	"encoding/binary"
	"math"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// A partitioned send greets its receiver once, when it is made, and the receive
// waits for a greeting from when it is made: so they pair up in that order. The
// greeting says how the buffer is cut, and gives each piece an envelope of its
// own. From then on a piece is an ordinary message, and its rounds stay in order.

// MaxPartitions bounds what a round costs: a request for each of the sender's partitions.
const MaxPartitions = 1 << 24

// Channel describes one end of a partitioned transfer.
type Channel struct {
	Op                      // as for one message with the whole buffer. With NoPeer it has no rounds.
	Partitions int          // they divide Buf.Count
	Lane       uint64       // of the greeting; the pieces take the next
	Senders    int          // the size of the sender's group
	Peers      func() []int // to tell if a context ends a round

	MayBeLonger bool // a receive's buffer need not be filled
}

// PartitionFollower is a Follower that hears of the parts of a partitioned round.
type PartitionFollower interface {
	// Ready says that the program's call is about to send so many partitions, from first on.
	Ready(call string, first, n int)
	// Arrived says that the program has been told of a partition's arrival.
	Arrived(partition int)
}

// greeting is the sender's numbers. Piece i is number first+i of all that it sends on the context.
type greeting struct{ first, pieces, bytes int }

const greetingSize = 24

func (g greeting) encode() (b []byte) {
	for _, n := range [...]int{g.first, g.pieces, g.bytes} {
		b = binary.LittleEndian.AppendUint64(b, uint64(n))
	}
	return b
}

func decodeGreeting(b []byte) (g greeting, err error) {
	word := func(i int) int { return int(binary.LittleEndian.Uint64(b[8*i:])) }
	if g = (greeting{word(0), word(1), word(2)}); g.first < 0 || g.pieces < 1 || g.pieces > MaxPartitions {
		err = errs.New(errs.Intern, "a partitioned send announces %+v", g)
	}
	return g, err
}

// partitioned is what the two ends have in common. The engine's lock guards it.
type partitioned struct {
	Channel
	greeting
	engine  *Engine
	round   *Request // nil between rounds
	failure error    // of the last round
	// The follower stays after its round, whose result the program may not have taken yet.
	follower PartitionFollower
}

func (p *partitioned) greetingKey() match.Key {
	return match.Key{Context: p.Key.Context + p.Lane, Source: p.Key.Source, Tag: p.Key.Tag}
}

// pieceKey carries what a tag cannot hold of the piece's number into the source.
func (p *partitioned) pieceKey(i int) match.Key {
	n := p.first + i
	return match.Key{Context: p.Key.Context + p.Lane + 1, Source: p.Key.Source + int32(n>>31*p.Senders), Tag: int32(n & math.MaxInt32)}
}

func (p *partitioned) start(watch *Watch, t Task) Handle {
	origin := p.Origin
	origin.Watch = watch
	return p.engine.Start(&Op{Origin: origin, Key: match.Key{Context: p.Key.Context + p.Lane}}, t)
}

func (p *partitioned) begin(r *Request) {
	p.round, p.failure = r, nil
	if w := r.origin.Watch; w != nil {
		p.follower, _ = w.Follower.(PartitionFollower)
	}
}

func (p *partitioned) end(r *Request) (over bool) {
	p.round, p.failure = nil, r.Err()
	return true
}

func (p *partitioned) checkPartition(i int) error {
	if i < 0 || i >= p.Partitions {
		return errs.New(errs.Arg, "partition %d is not from 0 to %d", i, p.Partitions-1)
	}
	return nil
}

// Cancel implements Task. Half a round cannot be taken back, so a context ends it as it does a collective.
func (p *partitioned) Cancel(r *Request, cause error) error {
	if cause == nil {
		return errs.New(errs.Request, "a partitioned transfer cannot be cancelled")
	}
	r.Abandon(p.Peers(), cause)
	return nil
}

// Buffers implements Task.
func (p *partitioned) Buffers(each func(datatype.Buffer)) { each(p.Buf) }

// firstPiece follows piece 0, which stands for the whole message before observers.
type firstPiece struct {
	of    *partitioned
	round Follower
}

// watchFirst lets the round's note travel with piece 0.
func (p *partitioned) watchFirst(op *Op) {
	if w := p.round.origin.Watch; w != nil {
		op.Watch = &Watch{Follower: firstPiece{p, w.Follower}, Note: w.Note}
	}
}

func (f firstPiece) Matched(_ match.Key, _ int, note []byte, expected bool) {
	f.round.Matched(f.of.Key, f.of.bytes, note, expected)
}

func (firstPiece) Completed(*Status) {}
func (firstPiece) Delivered(bool)    {}
func (firstPiece) Waiting(bool)      {}

// Psend is a partitioned send.
type Psend struct {
	partitioned
	ready   []bool
	unready int
	// The gate is a receive that nothing matches. It holds the round open until the
	// last partition is ready, and whatever ends a wait for the peer ends it.
	gate Handle
}

// NewPsend greets the receiver. First counts the partitions of the rank's earlier sends on the context.
func (e *Engine) NewPsend(c *Channel, first int) *Psend {
	p := &Psend{ready: make([]bool, c.Partitions)}
	p.Channel, p.engine, p.greeting = *c, e, greeting{first, c.Partitions, c.Buf.Size()}
	if c.Peer != NoPeer {
		e.Isend(&Op{Key: p.greetingKey(), Peer: c.Peer, Buf: datatype.Bytes(p.encode())}, false).Free()
	}
	return p
}

// Start starts a round, with no partition ready. The one before must have completed.
func (p *Psend) Start(watch *Watch) Handle { return p.start(watch, p) }

// Step implements Task.
func (p *Psend) Step(r *Request) (over bool) {
	if p.round != nil || r.Err() != nil {
		return p.end(r)
	}
	clear(p.ready)
	p.begin(r)
	p.unready = p.Partitions
	gate := r.child(&Op{Key: match.Key{Context: p.Key.Context + p.Lane, Source: math.MaxInt32}, Peer: p.Peer})
	p.gate = gate.handle()
	p.engine.startReceive(gate)
	return false
}

// Ready sends the n partitions that at names, or none if it cannot send all.
func (p *Psend) Ready(call string, n int, at func(i int) int) error {
	e := p.engine
	e.mu.Lock()
	defer e.mu.Unlock()
	for i := range n {
		if err := p.checkPartition(at(i)); err != nil {
			return err
		}
	}
	switch {
	case p.Peer == NoPeer || n == 0:
		return nil
	case p.round == nil && p.failure == nil:
		return errs.New(errs.Request, "partition %d is in no round: Start has not been called since the last one", at(0))
	case p.round == nil:
		return p.failure
	}
	r := p.round
	if r.Err() == nil {
		if err := p.mark(n, at); err != nil {
			return err
		}
		p.tell(call, n, at)
		for i := range n {
			p.send(at(i))
		}
	}
	err := r.Err()
	if (p.unready == 0 || err != nil) && p.gate.pending() {
		e.unlist(p.gate.request)
		e.finish(p.gate.request)
		e.runTasks()
	}
	return err
}

func (p *Psend) mark(n int, at func(int) int) error {
	for i := range n {
		if p.ready[at(i)] {
			for earlier := range i {
				p.ready[at(earlier)] = false
			}
			return errs.New(errs.Request, "partition %d is marked ready twice in one round", at(i))
		}
		p.ready[at(i)] = true
	}
	p.unready -= n
	return nil
}

// tell shows the follower each run of neighbouring partitions.
func (p *Psend) tell(call string, n int, at func(int) int) {
	for first, i := 0, 1; p.follower != nil && i <= n; i++ {
		if i == n || at(i) != at(i-1)+1 {
			p.follower.Ready(call, at(first), i-first)
			first = i
		}
	}
}

func (p *Psend) send(i int) {
	count := p.Buf.Count / p.Partitions
	op := Op{Key: p.pieceKey(i), Peer: p.Peer, Buf: p.Buf.Slice(i*count, count)}
	if i == 0 {
		p.watchFirst(&op)
	}
	if !p.engine.sendAtOnce(&op) {
		p.engine.startSend(p.round.child(&op), false)
	}
}

func (p *Psend) describe(op *Operation) {
	op.Key, op.Peer, op.Sends, op.Unready = p.Key, p.Peer, true, p.unready
}
