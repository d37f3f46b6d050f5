package trace

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// label is what the operations of one line have in common.
type label struct {
	call     string
	site     *callsite.Site
	category Category
	comm     string
}

// message describes what an operation moves. Fields that do not apply are as in noMessage.
type message struct {
	peer, tag, bytes int    // peer is a rank in the job
	flow             uint64 // unique in the job
}

var noMessage = message{peer: -1, bytes: -1}

// record is one slice, on the rank's own clock.
type record struct {
	start, end int64
	message
}

const (
	// logSize is the length past which a log goes to the spool.
	logSize = 64 << 10
	// maxStyles keeps a program that never stops naming communicators from filling memory.
	maxStyles = 1 << 10
)

// log holds records as varints. Each begins with the number of its style, and
// the first one of a style defines that number, so the log explains itself.
type log struct {
	bytes   []byte
	numbers map[styleKey]int
	last    int64 // the end of the record before
	full    atomic.Bool
}

type styleKey struct {
	label
	phase Phase
}

const definition = -1 // in place of a style's number

func (l *log) add(of label, phase Phase, r *record) {
	key := styleKey{of, phase}
	number, known := l.numbers[key]
	if !known {
		number = l.define(key)
	}
	for _, n := range [...]int64{int64(number), r.end - l.last, r.end - r.start, int64(r.peer), int64(r.tag), int64(r.bytes), int64(r.flow)} {
		l.bytes = binary.AppendVarint(l.bytes, n)
	}
	l.last = r.end
	if len(l.bytes) >= logSize {
		l.full.Store(true)
	}
}

func (l *log) define(key styleKey) (number int) {
	if l.numbers == nil || len(l.numbers) == maxStyles {
		l.numbers = map[styleKey]int{}
	}
	number = len(l.numbers)
	l.numbers[key] = number
	s := styleOf(key)
	l.bytes = binary.AppendVarint(binary.AppendVarint(l.bytes, definition), int64(number))
	for _, text := range [...]string{s.head, s.args, s.arrow} {
		l.bytes = append(binary.AppendVarint(l.bytes, int64(len(text))), text...)
	}
	return number
}

// swap returns the records so far, and goes on in spare.
func (l *log) swap(spare []byte) (records []byte) {
	records, l.bytes = l.bytes, spare[:0]
	l.full.Store(false)
	return records
}

// restart makes the records from here on readable without those before.
func (l *log) restart() { l.numbers, l.last = nil, 0 }

// logReader reads the pieces of a log, in order.
type logReader struct {
	bytes  []byte // what is left of the piece
	styles [maxStyles]style
	last   int64
}

func (l *logReader) number() int64 {
	n, size := binary.Varint(l.bytes)
	l.bytes = l.bytes[size:]
	return n
}

func (l *logReader) text() (text string) {
	n := l.number()
	text, l.bytes = string(l.bytes[:n]), l.bytes[n:]
	return text
}

// next reads a record, of which there must be one.
func (l *logReader) next(r *record) *style {
	number := l.number()
	if number == definition {
		s := &l.styles[l.number()]
		s.head, s.args, s.arrow = l.text(), l.text(), l.text()
		number = l.number()
	}
	l.last += l.number()
	r.end, r.start = l.last, l.last-l.number()
	r.message = message{int(l.number()), int(l.number()), int(l.number()), uint64(l.number())}
	return &l.styles[number]
}
