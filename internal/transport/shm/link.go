package shm

import (
	"encoding/binary"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// A payload longer than minPiece goes in several pieces, so that the consumer
// copies one while the producer copies the next.
const (
	minPiece      = 4 << 10
	piecesWanted  = 4
	maxEagerLimit = 32 << 10
)

// link is this rank's side of the two rings that it shares with one peer.
type link struct {
	endpoint *Endpoint
	geometry geometry
	index    int // of the peer among the members
	peer     int
	box      *mailbox // the peer's

	out                        ring   // made by the first Push
	slotsWritten, bytesWritten uint64 // counts that only grow
	slotsLimit, bytesLimit     uint64 // how far they may go, as last heard from the consumer
	streamer

	in                   ring  // made when the peer first flags it
	next                 *slot // of in, to be read next
	slotsRead, bytesRead uint64
	expected             int    // the likely length of the next payload in the data, or 0
	returnAt             uint64 // the count of slots read at which to return room
	bytesReturned        uint64
	readAtSweep          uint64
	isWatched            bool
	landing              transport.Landing // of the frame that is arriving in pieces
}

// EagerLimit implements transport.Link.
func (l *link) EagerLimit() int { return min(maxEagerLimit, l.geometry.bytes/4) }

// OnCore implements transport.Neighbor.
func (l *link) OnCore() bool { return l.box.yielded.Load()|l.box.asleep.Load() == 0 }

// Push implements transport.Link.
func (l *link) Push(f *transport.Frame) bool {
	if f.Size > inlineSize {
		return l.pushData(f)
	}
	if l.slotsWritten >= l.slotsLimit && !l.findRoom(l.bytesWritten) {
		return false
	}
	s := l.freeSlot()
	if f.Size > 0 {
		fill(s.inline[:f.Size], f)
	}
	l.publish(s, uint32(f.Kind)<<kindShift|wholeFrame|uint32(f.Size), f.A, f.B)
	return true
}

// fill copies a whole payload that is not empty.
func fill(dst []byte, f *transport.Frame) {
	if mem := f.Body.Head(f.Offset + len(dst)); mem != nil {
		copy(dst, mem[f.Offset:])
	} else {
		f.Body.Pack(dst, f.Offset)
	}
}

// pushData is Push for a payload that goes in the ring's data.
func (l *link) pushData(f *transport.Frame) bool {
	n := f.Size
	if n > min(minPiece, l.geometry.maxPiece()) {
		return l.pushPieces(f)
	}
	at, next := l.geometry.place(l.bytesWritten, n)
	if !l.hasRoom(next) {
		return false
	}
	fill(l.out.data[at:at+n], f)
	l.bytesWritten = next
	l.publish(l.freeSlot(), uint32(f.Kind)<<kindShift|wholeFrame|uint32(n), f.A, f.B)
	l.claimData(n)
	return true
}

func (l *link) freeSlot() *slot { return &l.out.slots[int(l.slotsWritten)&(len(l.out.slots)-1)] }

// hasRoom reports whether there is a slot, and data up to the cursor.
func (l *link) hasRoom(cursor uint64) bool {
	return l.slotsWritten < l.slotsLimit && cursor <= l.bytesLimit || l.findRoom(cursor)
}

func (l *link) pushPieces(f *transport.Frame) bool {
	piece := l.pieceFor(f.Size)
	for f.Sent < f.Size {
		n := min(piece, f.Size-f.Sent)
		at, next := l.geometry.place(l.bytesWritten, n)
		if !l.hasRoom(next) {
			return false
		}
		l.write(l.out.data[at:at+n], f.Body, f.Offset+f.Sent)
		l.bytesWritten = next
		f.Sent += n
		s := l.freeSlot()
		info := uint32(f.Kind)<<kindShift | uint32(n)
		if !f.Begun {
			f.Begun = true
			info |= firstPiece
			binary.LittleEndian.PutUint64(s.inline[:], uint64(f.Size))
		}
		if f.Sent == f.Size {
			info |= lastPiece
		}
		l.publish(s, info, f.A, f.B)
	}
	if f.Size < minStream || !l.streams && !l.trialDue() { // a claim would undo streaming, and falsify a trial
		l.claimData(piece)
	}
	return true
}

func (l *link) pieceFor(size int) int {
	piece := max(minPiece, (size+piecesWanted-1)/piecesWanted)
	if size >= minStream && (l.streams || l.trialDue()) {
		piece = max(minStream, (size+1)/streamedPiecesWanted)
	}
	return min((piece+line-1)&^(line-1), l.geometry.maxPiece())
}

// findRoom is hasRoom that asks the consumer. If there is none,
// the consumer will wake this rank when it returns some: this side stores starved and then loads
// the counts again, and that side stores the counts and then loads starved. It may clear a newer
// request so, but it wakes this rank too, which pushes again before it sleeps.
func (l *link) findRoom(cursor uint64) bool {
	if l.out.control == nil {
		l.out = l.geometry.ringIn(l.endpoint.medium.ringMemory(l.endpoint.me, l.index))
	}
	c := l.out.control
	for asked := c.starved.Load() != 0; ; asked = true {
		l.slotsLimit = c.slotsRead.Load() + uint64(l.geometry.slots)
		l.bytesLimit = c.bytesRead.Load() + uint64(l.geometry.bytes)
		if l.slotsWritten < l.slotsLimit && cursor <= l.bytesLimit {
			return true
		}
		if asked {
			return false
		}
		c.starved.Store(1)
	}
}

// The consumer last read each slot, and the store that publishes it would wait
// for its line. So that is fetched claimAhead slots early, past where the consumer polls.
const claimAhead = 4

// publish stores the slot's number after its contents, which releases them to the consumer that loads it.
// It loads watched and asleep after that, as the consumer looks at the ring after it changes either.
func (l *link) publish(s *slot, info uint32, a, b uint64) {
	s.info, s.a, s.b = info, a, b
	l.slotsWritten++
	l.endpoint.takes = 0
	storeAndFence(&s.number, uint32(l.slotsWritten), &l.fence)
	if ahead := l.slotsWritten + claimAhead; ahead < l.slotsLimit {
		claim(&l.out.slots[int(ahead)&(len(l.out.slots)-1)])
	}
	if l.out.control.watched.Load() == 0 {
		me := l.endpoint.me
		l.box.flags[me/64].Or(1 << (me % 64))
		l.box.summary.Or(1 << (me / 64 % 64))
	}
	if l.box.asleep.Load() != 0 {
		l.wakePeer()
	}
}

// claimData fetches the lines for a next payload of n bytes, while the last one is in flight.
func (l *link) claimData(n int) {
	if at, next := l.geometry.place(l.bytesWritten, n); next <= l.bytesLimit {
		claimLines(l.out.data[at : at+n])
	}
}

func (l *link) wakePeer() {
	if l.box.asleep.Swap(0) != 0 {
		l.endpoint.medium.ringBell(l.index)
	}
}

// Expose implements transport.Direct.
func (l *link) Expose(mem []byte) transport.Region { return l.endpoint.medium.expose(mem) }

// Read implements transport.Direct. A direct copy is ordered by frames: the one that named the region
// was published after its owner's last write, and the owner waits for one that is published after the copy.
func (l *link) Read(dst []byte, from transport.Region, offset int) error {
	return l.endpoint.medium.copy(l.index, dst, from, offset, false)
}

// Write implements transport.Direct.
func (l *link) Write(src []byte, to transport.Region, offset int) error {
	return l.endpoint.medium.copy(l.index, src, to, offset, true)
}

// Offer implements transport.Direct. Only this side fills a free word, so it needs no swap.
func (l *link) Offer(id uint64) int {
	for i := range l.in.control.offers {
		if word := &l.in.control.offers[i]; word.Load() == 0 {
			word.Store(id)
			return i + 1
		}
	}
	return 0
}

// Retract implements transport.Direct.
func (l *link) Retract(ticket int, id uint64) bool {
	return l.in.control.offers[ticket-1].CompareAndSwap(id, 0)
}

// Accept implements transport.Direct.
func (l *link) Accept(ticket int, id uint64) bool {
	return l.out.control.offers[ticket-1].CompareAndSwap(id, 0)
}
