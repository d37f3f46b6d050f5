package trace

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

// label is what the operations of one line have in common.
type label struct {
	call       string
	site       *callsite.Site
	category   Category
	on         Object
	comm       string
	fetches    bool // it is an access that reads
	onlyAwaits bool // its start ends no other rank's wait
}

// message describes what an operation moves. Fields that do not apply are as in noMessage.
type message struct {
	peer, tag, bytes int    // peer is a rank in the job
	link             uint64 // the same on all ranks that take part, and in no other operation
}

var noMessage = message{peer: -1, bytes: -1}

// leg is what a collective or an access to a window moves to or from one rank of the job.
type leg struct {
	peer, messages, bytes int
	sent                  bool
}

// record is one slice, on the rank's own clock.
type record struct {
	start, end int64
	pending    int64 // how long before its start a receive was posted
	message
	legs []leg
	// opening numbers an Unfinished record. The later one with that number takes its place.
	opening uint64
}

const (
	// maxStyles keeps a program that never stops naming communicators from filling memory.
	maxStyles = 1 << 10
	// maxLegs are in one record.
	maxLegs = 256
)

// log spools records as varints. Each begins with the number of its style, and
// the first one of a style defines that number, so the log explains itself.
type log struct {
	spool   spool
	bytes   []byte // of the record in hand
	numbers map[styleKey]int
	last    int64  // the end of the record before
	opening uint64 // of the last record that had one
}

type styleKey struct {
	label
	phase Phase
}

const definition = -1 // in place of a style's number

func (l *log) add(of label, phase Phase, r record) {
	if l.spool.area == nil {
		return
	}
	legs := r.legs
	if of.on != Window && legs != nil { // the other rank has what this one sends
		legs = slices.DeleteFunc(slices.Clone(legs), func(l leg) bool { return l.sent })
		r.bytes = 0
		for _, l := range legs {
			r.bytes += l.bytes
		}
	}
	for {
		r.legs, legs = legs[:min(len(legs), maxLegs)], legs[min(len(legs), maxLegs):]
		l.put(styleKey{of, phase}, &r)
		if len(legs) == 0 {
			return
		}
		phase, r = Continued, record{start: r.end, end: r.end, message: noMessage}
	}
}

func (l *log) put(key styleKey, r *record) {
	l.bytes = l.bytes[:0]
	number, known := l.numbers[key]
	if !known {
		number = l.define(key)
	}
	var opening int64 // 0 for none, and else odd
	if r.opening > 0 {
		opening, l.opening = 2*int64(r.opening-l.opening)+1, r.opening
	}
	l.putNumbers(int64(number), r.end-l.last, r.end-r.start, r.pending, opening,
		int64(r.peer), int64(r.tag), int64(r.bytes), int64(r.link), int64(len(r.legs)))
	for _, leg := range r.legs {
		if leg.sent {
			leg.messages = -leg.messages
		}
		l.putNumbers(int64(leg.peer), int64(leg.messages), int64(leg.bytes))
	}
	l.last = r.end
	l.spool.add(l.bytes)
}

func (l *log) putNumbers(numbers ...int64) {
	for _, n := range numbers {
		l.bytes = binary.AppendVarint(l.bytes, n)
	}
}

func (l *log) define(key styleKey) (number int) {
	if l.numbers == nil || len(l.numbers) == maxStyles {
		l.numbers = map[styleKey]int{}
	}
	number = len(l.numbers)
	l.numbers[key] = number
	s := styleOf(key)
	l.putNumbers(definition, int64(number))
	for _, text := range s.texts() {
		l.putNumbers(int64(len(*text)))
		l.bytes = append(l.bytes, *text...)
	}
	l.putNumbers(s.checksum())
	return number
}

// close drops the records. Until the spool opens again, it drops further ones too.
func (l *log) close() error {
	l.numbers, l.last, l.opening = nil, 0, 0
	return l.spool.close()
}

// errDamagedLog can follow a crash, since a C program may write anywhere.
var errDamagedLog = errors.New("a rank's records are damaged")

// logReader reads a log.
type logReader struct {
	source  *bufio.Reader
	err     error // the first
	styles  [maxStyles]style
	last    int64
	opening uint64
}

func (l *logReader) number() int64 {
	n, err := binary.ReadVarint(l.source)
	if err != nil {
		l.err = cmp.Or(l.err, err)
	}
	return n
}

// within reads a number from least to most.
func (l *logReader) within(least, most int) int {
	n := l.number()
	if n < int64(least) || n > int64(most) {
		l.err = cmp.Or(l.err, errDamagedLog)
		return max(least, 0)
	}
	return int(n)
}

// next reads a record. At the end, and after an error, it returns nil.
func (l *logReader) next(r *record) *style {
	number := l.within(definition, maxStyles-1)
	if number == definition {
		s := &l.styles[l.within(0, maxStyles-1)]
		for _, text := range s.texts() {
			bytes := make([]byte, l.within(0, maxRecordText))
			_, err := io.ReadFull(l.source, bytes)
			*text, l.err = string(bytes), cmp.Or(l.err, err)
		}
		if l.number() != s.checksum() {
			l.err = cmp.Or(l.err, errDamagedLog)
		}
		number = l.within(0, maxStyles-1)
	}
	l.last += l.number()
	r.end, r.start, r.pending, r.opening = l.last, l.last-l.number(), l.number(), 0
	if opening := l.number(); opening != 0 {
		l.opening += uint64((opening - 1) / 2)
		r.opening = l.opening
	}
	r.message, r.legs = message{int(l.number()), int(l.number()), int(l.number()), uint64(l.number())}, r.legs[:0]
	for range l.within(0, maxLegs) {
		peer, messages, bytes := int(l.number()), int(l.number()), int(l.number())
		r.legs = append(r.legs, leg{peer, max(messages, -messages), bytes, messages < 0})
	}
	if l.styles[number].head == "" {
		l.err = cmp.Or(l.err, errDamagedLog)
	}
	if l.err != nil {
		return nil
	}
	return &l.styles[number]
}
