package file

import (
	"cmp"
	"encoding/binary"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Every collective on a file starts with a meeting: the ranks' notes are merged on their way up the
// party's tree, and rank 0's answer comes down. All kinds start alike, so ranks that are in different
// ones get an error instead of waiting for each other. An ordered call also
// settles its range there, and another access whether it takes two phases.

// kind tells the collectives of a file apart.
type kind byte

const (
	kindClose kind = iota
	kindSync
	kindSetSize
	kindPreallocate
	kindSetAtomicity
	kindSetInfo
	kindSetView
	kindSeekShared
	kindRead
	kindWrite
	kindReadOrdered
	kindWriteOrdered
)

func (k kind) String() string {
	return [...]string{
		"Close", "Sync", "SetSize", "Preallocate", "SetAtomicity", "SetInfo", "SetView", "SeekShared",
		"a collective read", "a collective write", "an ordered read", "an ordered write",
	}[k]
}

// kind is that of a collective access.
func (w Way) kind() kind {
	switch ordered := w.Pointer == Shared; {
	case ordered && w.Write:
		return kindWriteOrdered
	case ordered:
		return kindReadOrdered
	case w.Write:
		return kindWrite
	}
	return kindRead
}

// A note is a byte that says what it is, the kind of the call, a number, and then data or an error.
const (
	noteSize     = iota // the number is a count of bytes, which merging adds up
	noteData            // the same, and here they are; in an access that is not ordered, the reaches
	noteLeast           // the data is words, of which merging keeps the least
	noteFailed          // the number is the rank that failed
	noteOffset          // the number is where the subtree's part starts, in etypes
	noteDone            // any data is in the file
	noteTwoPhase        // the number is where the access starts in the file, and the data where it ends

	noteHead    = 10
	maxNoteData = 4<<10 - noteHead // of one rank
)

// meeting belongs to the collective whose turn it is.
type meeting struct {
	kind     kind
	own      []byte // the rank's note, then its subtree's, then the answer
	incoming []byte
	before   []int // for each child, the bytes of the subtree's ranks that precede it
	reaches  []reach
}

// note makes one, in place of the last.
func (m *meeting) note(what byte, number int64, words ...int64) []byte {
	m.own = appendWords(appendWords(append(m.own[:0], what, byte(m.kind)), number), words...)
	return m.own
}

func (m *meeting) failure(rank int, err error) []byte {
	m.own = errs.Append(m.note(noteFailed, int64(rank)), err)
	return m.own
}

// A parsedNote is valid until the meeting's next note.
type parsedNote struct {
	what   byte
	kind   kind
	number int64
	rest   []byte
}

func parseNote(note []byte) parsedNote {
	return parsedNote{note[0], kind(note[1]), wordAt(note[2:], 0), note[noteHead:]}
}

func setNumber(note []byte, number int64) { binary.LittleEndian.PutUint64(note[2:], uint64(number)) }

// meet returns the answer of rank 0 once all ranks are in a collective, and fails on all
// if one has an error or is in another kind. A is nil unless the call is an access.
func (f *File) meet(k kind, own error, a *access) (answer parsedNote, err error) {
	m := &f.meeting
	m.kind = k
	switch {
	case own != nil:
	case a == nil:
		m.note(noteSize, 0)
	case a.Pointer == Shared:
		f.orderedNote(a)
	default:
		f.reachNote(a)
	}
	return f.confer(own, a)
}

// agree makes a failure on any rank one on all, within a collective that has met.
func (f *File) agree(own error) error {
	_, err := f.meet(f.meeting.kind, own, nil)
	return err
}

// confer is meet for a rank that has made its note, or has an error. With no access, the answer is the merged note.
func (f *File) confer(own error, a *access) (answer parsedNote, err error) {
	m, p := &f.meeting, &f.party
	if own != nil {
		m.failure(p.rank, own)
	}
	f.collect()
	switch merged := parseNote(m.own); {
	case p.rank > 0:
		if err = p.SendBytes(m.own, p.parent(), tagNote); err == nil {
			m.own, err = p.RecvBytes(grown(m.own, noteHead+errs.MaxEncoded), p.parent(), tagNote)
		}
		if err != nil {
			m.failure(p.rank, err)
		}
	case a == nil || merged.what == noteFailed:
	case a.Pointer == Shared:
		f.claimForAll(a.view, merged)
	default:
		f.chooseMethod(a, merged.rest)
	}
	answer, before := parseNote(m.own), m.before
	for child := range p.children(p.size) {
		if answer.what == noteOffset {
			setNumber(m.own, answer.number+a.view.etypes(before[0]))
			before = before[1:]
		}
		_ = p.SendBytes(m.own, child, tagNote) // a rank that is gone fails the next exchange
	}
	if err == nil && own == nil && answer.what == noteFailed {
		err = errs.Decode(answer.rest, int(answer.number))
	}
	return answer, cmp.Or(err, own)
}

// collect merges the children's notes into the rank's own. The lowest rank's failure outweighs all else.
func (f *File) collect() {
	m, p := &f.meeting, &f.party
	m.before = m.before[:0]
	for child := range p.children(p.size) {
		var err error
		if child-p.rank < radix { // it has no descendants
			m.incoming, err = p.RecvBytes(grown(m.incoming, noteHead+maxNoteData), child, tagNote)
		} else {
			m.incoming, err = p.recvWhole(m.incoming, child, tagNote)
		}
		switch {
		case m.own[0] == noteFailed:
		case err != nil:
			m.failure(child, err)
		default:
			m.merge(parseNote(m.incoming), child, p.rank)
		}
	}
}

func (m *meeting) merge(other parsedNote, child, rank int) {
	own := parseNote(m.own)
	switch {
	case other.what == noteFailed:
		m.own = append(m.own[:0], m.incoming...)
		return
	case other.kind != m.kind:
		m.failure(child, errs.New(errs.NotSame, "it is in %v, and rank %d is in %v", other.kind, rank, m.kind))
		return
	case own.what == noteLeast:
		for i := range min(len(own.rest), len(other.rest)) / wordSize {
			appendWords(own.rest[:i*wordSize], min(wordAt(own.rest, i), wordAt(other.rest, i)))
		}
	case own.what == noteData && other.what == noteData:
		m.own = append(m.own, other.rest...)
	default:
		m.note(noteSize, 0)
	}
	m.before = append(m.before, int(own.number))
	setNumber(m.own, own.number+other.number)
}
