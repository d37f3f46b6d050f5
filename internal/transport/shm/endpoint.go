// Package shm carries frames between ranks that share memory: processes of one
// host, or goroutines of one process. Each ordered pair has a ring.
//
// Go's atomics are sequentially consistent, and every hand-shake here has the
// same form: one side stores a word and then loads the other side's. So at
// least one of them sees the other, and no wake-up is lost. A slot's number is
// stored by storeAndFence, which keeps that order.
package shm

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// medium is what differs between processes and goroutines. Its ranks are
// numbered from 0 among those that share it.
type medium interface {
	ringMemory(from, to int) []byte
	mailbox(rank int) *mailbox
	listen(wake func(), died func(rank int))
	ringBell(rank int)
	expose(mem []byte) transport.Region
	copy(rank int, local []byte, remote transport.Region, offset int, write bool) error
	close() error
}

const (
	// pollBatch bounds how long one peer can keep the others waiting.
	pollBatch = 64
	// With more than alwaysWatched rings, those that stay idle for sweepPolls polls are dropped.
	alwaysWatched = 8
	sweepPolls    = 256
	// Among more than maxCounted ranks all count as awake, since each mailbox that is read maps a page.
	maxCounted = 64
)

// Endpoint is one rank's transport.
type Endpoint struct {
	medium   medium
	geometry geometry
	members  []int // the sorted peer numbers of the ranks that share the medium
	me       int   // index in members
	box      *mailbox
	sink     transport.Sink

	links   map[int]*link // by index in members
	watched []*link
	polls   int
	news    uint32           // counts the times that the summary was cleared
	takes   int              // slots read since this endpoint last wrote one
	deaths  chan int         // indices of members that have exited
	header  transport.Header // here, so that passing it to the sink allocates nothing
	stage   []byte           // where a payload with a layout is packed before it is streamed

	closing sync.Mutex // keeps the news of a death, which comes without the engine's lock, from a mailbox that is unmapped
	closed  bool
}

func newEndpoint(m medium, members []int, me int) *Endpoint {
	return &Endpoint{
		medium: m, geometry: geometryFor(len(members)), members: members, me: me,
		box: m.mailbox(me), links: map[int]*link{}, deaths: make(chan int, 1),
	}
}

// Attach implements transport.Transport.
func (e *Endpoint) Attach(sink transport.Sink, wake func()) {
	e.sink = sink
	e.medium.listen(wake, func(index int) {
		e.deaths <- index
		e.closing.Lock()
		if !e.closed {
			e.box.summary.Or(1) // second, so that a Poll which sees it finds the death
		}
		e.closing.Unlock()
		wake()
	})
}

// Link implements transport.Transport.
func (e *Endpoint) Link(peer int) transport.Link {
	index, ok := slices.BinarySearch(e.members, peer)
	if !ok {
		return nil
	}
	return e.link(index)
}

func (e *Endpoint) link(index int) *link {
	l := e.links[index]
	if l == nil {
		l = &link{endpoint: e, geometry: e.geometry, index: index, peer: e.members[index], box: e.medium.mailbox(index)}
		e.links[index] = l
	}
	return l
}

// Arm implements transport.Transport.
func (e *Endpoint) Arm() { e.box.asleep.Store(1) }

// Name implements transport.Transport.
func (*Endpoint) Name() string { return "shm" }

// Disarm implements transport.Transport.
func (e *Endpoint) Disarm() { e.box.asleep.Store(0) }

// Polling implements transport.Crowd.
func (e *Endpoint) Polling() (before, all int) {
	if len(e.members) > maxCounted {
		return e.me, len(e.members)
	}
	for index := range e.members {
		if index == e.me {
			before = all
		}
		if e.medium.mailbox(index).asleep.Load() == 0 {
			all++
		}
	}
	return before, all
}

// Yielding implements transport.Crowd.
func (e *Endpoint) Yielding(starts bool) {
	var word uint32
	if starts {
		word = 1
	}
	e.box.yielded.Store(word)
}

// Signs implements transport.Signed. The summary is taken as two words.
func (e *Endpoint) Signs(to []transport.Sign) []transport.Sign {
	if len(to)+3+len(e.watched) > cap(to) {
		return nil
	}
	summary := (*[2]uint32)(unsafe.Pointer(&e.box.summary))
	to = append(to, transport.Sign{Word: &summary[0]}, transport.Sign{Word: &summary[1]}, transport.Sign{Word: &e.news, Value: e.news})
	for _, l := range e.watched {
		number := atomic.LoadUint32(&l.next.number)
		if number == uint32(l.slotsRead+1) {
			return nil
		}
		to = append(to, transport.Sign{Word: &l.next.number, Value: number})
	}
	return to
}

// Close implements transport.Transport.
func (e *Endpoint) Close() error {
	e.closing.Lock()
	e.closed = true
	e.closing.Unlock()
	return e.medium.close()
}

// Poll implements transport.Transport.
func (e *Endpoint) Poll(looks int) bool {
	if e.takes > streamAfter && looks > 1 {
		looks -= e.letProducerGetAhead(looks / 2)
	}
	if len(e.watched) != 1 || e.watched[0].expected != 0 {
		return e.pollAll(looks)
	}
	l, summary := e.watched[0], &e.box.summary
	for number, want := &l.next.number, uint32(l.slotsRead+1); looks > 0; looks-- {
		if summary.Load() != 0 {
			return e.takeNews()
		}
		if atomic.LoadUint32(number) == want {
			return e.drain(l)
		}
	}
	return false
}

// pollAll is Poll for any number of rings, and for those that expect a payload.
func (e *Endpoint) pollAll(looks int) bool {
	watched := e.watched
	for step := max(len(watched), 1); looks > 0; looks -= step {
		if e.box.summary.Load() != 0 {
			return e.takeNews()
		}
		for i, l := range watched {
			if l.ready() {
				return e.drainAll(watched[i:])
			}
			if l.expected != 0 {
				at, _ := l.geometry.place(l.bytesRead, l.expected)
				fetchLines(l.in.data[at:][:l.expected])
				looks -= looksPerFetch
			}
		}
	}
	if len(watched) > alwaysWatched {
		e.sweep()
	}
	return false
}

// drainAll takes from each ring that is ready, so that none of the peers starves.
func (e *Endpoint) drainAll(links []*link) (worked bool) {
	for _, l := range links {
		if l.ready() {
			worked = e.drain(l)
		}
	}
	if len(e.watched) > alwaysWatched {
		e.sweep()
	}
	return worked
}

// A rank that reads streamAfter slots and writes none is at the end of a stream. If it polled the
// next slot on catching up, it would take each line away as the producer writes it, and so slow the whole stream.
const streamAfter = 64

// letProducerGetAhead spends the time of so many looks on a word that no producer writes, unless a frame is there. It returns the looks spent.
func (e *Endpoint) letProducerGetAhead(looks int) int {
	if slices.ContainsFunc(e.watched, (*link).ready) {
		return 0
	}
	for range looks {
		e.box.asleep.Load()
	}
	return looks
}

// takeNews is Poll when a ring has been flagged, or a peer has died.
func (e *Endpoint) takeNews() (died bool) {
	e.news++
	e.watchFlagged()
	for len(e.deaths) > 0 {
		e.link(<-e.deaths).Bury(errExited)
		died = true
	}
	return e.drainAll(e.watched) || died
}

func (e *Endpoint) sweep() {
	e.polls++
	if e.polls%sweepPolls == 0 {
		e.watched = slices.DeleteFunc(e.watched, (*link).unwatchIfIdle)
	}
}

var errExited = errors.New("its process has ended")

// Bury implements transport.Mortal. It delivers what the peer had sent, and then its death.
func (l *link) Bury(cause error) {
	e := l.endpoint
	e.watch(l)
	for l.ready() {
		e.drain(l)
	}
	l.landing = transport.Landing{}
	e.sink.Lost(l.peer, cause)
}

// watchFlagged clears summary before flags, the reverse of a producer's order, so no flag is left without its summary.
func (e *Endpoint) watchFlagged() {
	words := (len(e.members) + 63) / 64
	for summary := e.box.summary.Swap(0); summary != 0; summary &= summary - 1 {
		for w := bits.TrailingZeros64(summary); w < words; w += 64 {
			for flags := e.box.flags[w].Swap(0); flags != 0; flags &= flags - 1 {
				e.watch(e.link(w*64 + bits.TrailingZeros64(flags)))
			}
		}
	}
}

func (e *Endpoint) watch(l *link) {
	if l.in.control == nil {
		l.in = e.geometry.ringIn(e.medium.ringMemory(l.index, e.me))
		l.next, l.returnAt = &l.in.slots[0], uint64(e.geometry.slots/4)
	}
	if !l.isWatched {
		l.isWatched = true
		l.in.control.watched.Store(1)
		e.watched = append(e.watched, l)
	}
}

func (l *link) unwatchIfIdle() bool {
	if l.slotsRead != l.readAtSweep {
		l.readAtSweep = l.slotsRead
		return false
	}
	l.in.control.watched.Store(0)
	if l.ready() { // the producer may have seen the ring as watched
		l.in.control.watched.Store(1)
		return false
	}
	l.isWatched = false
	return true
}

// ready loads the word that the producer stores last, so the rest of the slot and its data are there too.
func (l *link) ready() bool { return atomic.LoadUint32(&l.next.number) == uint32(l.slotsRead+1) }

// drain consumes slots of a ring that is ready, and returns true.
func (e *Endpoint) drain(l *link) bool {
	for left := pollBatch; ; left-- {
		s, h := l.next, &e.header
		info := s.info
		n := int(info & lengthMask)
		h.Kind, h.A, h.B, h.Size = uint8(info>>kindShift), s.a, s.b, n
		var more bool
		if info&wholeFrame == wholeFrame && n <= inlineSize {
			l.expected = 0
			more = e.sink.Deliver(l.peer, h, s.inline[:n])
		} else {
			more = e.deliverData(l, s)
		}
		e.takes++
		l.slotsRead++
		l.next = &l.in.slots[int(l.slotsRead)&(len(l.in.slots)-1)]
		if l.slotsRead >= l.returnAt {
			l.returnRoom()
		}
		if !more || left == 1 || !l.ready() {
			return true
		}
	}
}

// deliverData takes a slot whose payload lies in the ring's data. The header is that of the slot.
func (e *Endpoint) deliverData(l *link, s *slot) (more bool) {
	var at int
	at, l.bytesRead = l.geometry.place(l.bytesRead, e.header.Size)
	if 4*(l.bytesRead-l.bytesReturned) >= uint64(l.geometry.bytes) {
		l.returnAt = 0
	}
	l.expect(e.header.Size)
	payload, pieces := l.in.data[at:at+e.header.Size], s.info&wholeFrame
	if pieces == wholeFrame {
		return e.sink.Deliver(l.peer, &e.header, payload)
	}
	if pieces&firstPiece != 0 {
		e.header.Size = int(binary.LittleEndian.Uint64(s.inline[:]))
		l.landing = e.sink.Begin(l.peer, &e.header)
	}
	l.landing.Fill(payload)
	if pieces&lastPiece == 0 {
		return true
	}
	l.landing = transport.Landing{}
	return e.sink.End(l.peer)
}

// returnRoom stores its counts after the last read of what they free, so the producer cannot overwrite that early.
func (l *link) returnRoom() {
	l.returnAt, l.bytesReturned = l.slotsRead+uint64(l.geometry.slots/4), l.bytesRead
	c := l.in.control
	c.slotsRead.Store(l.slotsRead)
	c.bytesRead.Store(l.bytesRead)
	if c.starved.Load() != 0 {
		c.starved.Store(0)
		l.wakePeer()
	}
}

// A payload in the data can be read only once its slot has come, and each is a trip between cores. So after a short
// one, polls fetch the place of another as long, and the two trips overlap. More lines would hinder the producer.
const (
	maxExpected   = 4 * line
	looksPerFetch = 3 // in time
)

func (l *link) expect(n int) {
	l.expected = 0
	if n <= maxExpected {
		l.expected = n
	}
}
