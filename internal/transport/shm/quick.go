package shm

// PushBytes implements transport.Quick.
func (l *link) PushBytes(kind uint8, a, b uint64, payload []byte) bool {
	n := len(payload)
	if l.slotsWritten >= l.slotsLimit && !l.findRoom(l.bytesWritten) {
		return false
	}
	s := &l.out.slots[int(l.slotsWritten)&(len(l.out.slots)-1)]
	if n <= inlineSize {
		copyShort(s.inline[:n], payload)
	} else {
		at, next := l.geometry.place(l.bytesWritten, n)
		if n > min(minPiece, l.geometry.maxPiece()) || next > l.bytesLimit && !l.findRoom(next) {
			return false
		}
		copy(l.out.data[at:], payload)
		l.bytesWritten = next
	}
	l.publish(s, uint32(kind)<<kindShift|wholeFrame|uint32(n), a, b)
	if n > inlineSize {
		l.claimData(n)
	}
	return true
}

// A rank that receives streamAfter times and writes to no ring is at the end of a stream. If it
// polled the next slot on catching up, it would take each line away as the producer writes
// it, and so slow the whole stream. It lets the producer get ahead instead.
const streamAfter = 64

// lookAway spends the time of so many looks on a word that the producer does not write, and returns their number.
func (l *link) lookAway(looks int) int {
	for range looks {
		l.in.control.watched.Load()
	}
	return looks
}

// TakeBytes implements transport.Quick.
func (l *link) TakeBytes(kind uint8, a, b uint64, into []byte, looks int) (n int, taken bool) {
	if !l.isWatched {
		return 0, false
	}
	s, number := l.nextSlot(), uint32(l.slotsRead+1)
	if l.endpoint.takes++; l.endpoint.takes > streamAfter && s.number.Load() != number {
		looks -= l.lookAway(looks / 2)
	}
	for s.number.Load() != number {
		if looks--; looks <= 0 {
			return 0, false
		}
	}
	n = int(s.info & lengthMask)
	if s.info&^lengthMask != uint32(kind)<<kindShift|wholeFrame || s.a != a || s.b != b || n > len(into) {
		return 0, false
	}
	if n <= inlineSize {
		copyShort(into[:n], s.inline[:n])
	} else {
		var at int
		at, l.bytesRead = l.geometry.place(l.bytesRead, n)
		copy(into, l.in.data[at:at+n])
	}
	if l.consumed() {
		l.returnRoom()
	}
	return n, true
}

// copyShort spares the commonest length a call.
func copyShort(dst, src []byte) {
	if len(src) == 8 {
		*(*[8]byte)(dst) = [8]byte(src)
	} else {
		copy(dst, src)
	}
}
