package file

import (
	"encoding/binary"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Every collective on a file starts with a meeting: each rank sends rank 0 a
// note, and gets one back. All kinds start alike, so ranks that are in different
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
	noteSize     = iota // the number is the rank's bytes in an ordered call
	noteData            // the same, and here they are; in another access, the rank's reach
	noteFailed          // the number is the rank that failed
	noteOffset          // the number is where the rank's part starts, in etypes
	noteDone            // all are here, and any data is in the file
	noteTwoPhase        // the number is where the access starts in the file, and the data where it ends

	noteHead    = 10
	maxNoteData = 4<<10 - noteHead
)

// The tags on the file's communicator.
const (
	tagNote = iota
	tagRuns
	tagData
)

// meeting belongs to the collective whose turn it is. Only rank 0 uses its slices.
type meeting struct {
	kind     kind
	buffer   [noteHead + maxNoteData]byte
	gathered []byte
	sizes    []int
	reaches  []reach
}

// note makes one, in place of the last.
func (m *meeting) note(what byte, number int64) []byte {
	return binary.LittleEndian.AppendUint64(append(m.buffer[:0], what, byte(m.kind)), uint64(number))
}

func (m *meeting) failure(rank int, err error) []byte {
	return errs.Append(m.note(noteFailed, int64(rank)), err)
}

// A parsedNote is valid until the meeting's next note.
type parsedNote struct {
	what   byte
	kind   kind
	number int64
	rest   []byte
}

func parseNote(note []byte) parsedNote {
	return parsedNote{note[0], kind(note[1]), int64(binary.LittleEndian.Uint64(note[2:])), note[noteHead:]}
}

// meet returns the answer of rank 0 once all ranks are in a collective, and fails on all
// if one has an error or is in another kind. A is nil unless the call is an access.
func (f *File) meet(k kind, own error, a *access) (answer parsedNote, err error) {
	m := &f.meeting
	m.kind = k
	var note []byte
	switch {
	case own != nil:
		note = m.failure(f.comm.Rank(), own)
	case a == nil:
		note = m.note(noteSize, 0)
	case a.Pointer == Shared:
		note = f.orderedNote(a)
	default:
		note = f.reachNote(a)
	}
	if f.comm.Rank() == 0 {
		note = f.answerNotes(note, a)
	} else if err = f.comm.SendBytes(note, 0, tagNote); err == nil {
		note, err = f.comm.RecvBytes(m.buffer[:], 0, tagNote)
	}
	if err != nil {
		return answer, err
	}
	answer = parseNote(note)
	if answer.what == noteFailed && own == nil {
		return answer, errs.Decode(answer.rest, int(answer.number))
	}
	return answer, own
}

// answerNotes is the part of rank 0. It takes its own note, and returns its own answer.
func (f *File) answerNotes(note []byte, a *access) []byte {
	m := &f.meeting
	verdict, allData := f.collect(note) // the answer for all, if they get the same
	var first int64
	switch {
	case verdict != nil:
	case a == nil:
		verdict = m.note(noteDone, 0)
	case a.Pointer == Shared:
		first, verdict = f.claimForAll(a.view, allData)
	default:
		verdict = f.chooseMethod(a)
	}
	for rank, offset := 1, first; rank < f.comm.Size(); rank++ {
		answer := verdict
		if answer == nil {
			offset += a.view.etypes(m.sizes[rank-1])
			answer = m.note(noteOffset, offset)
		}
		_ = f.comm.SendBytes(answer, rank, tagNote) // a rank that is gone fails the next exchange
	}
	if verdict != nil {
		return verdict
	}
	return m.note(noteOffset, first)
}

// collect reads the notes of all ranks. It returns the first failure, and whether all the notes have data.
func (f *File) collect(note []byte) (failure []byte, allData bool) {
	m := &f.meeting
	m.gathered, m.sizes, allData = m.gathered[:0], m.sizes[:0], true
	for rank := range f.comm.Size() {
		if rank > 0 {
			var err error
			if note, err = f.comm.RecvBytes(m.buffer[:], rank, tagNote); err != nil {
				note = m.failure(rank, err)
			}
		}
		n := parseNote(note)
		switch {
		case failure != nil:
		case n.what == noteFailed:
			failure = slices.Clone(note)
		case n.kind != m.kind:
			failure = slices.Clone(m.failure(rank, errs.New(errs.NotSame, "it is in %v, and rank 0 is in %v", n.kind, m.kind)))
		default:
			allData = allData && n.what == noteData
			if allData {
				m.gathered = append(m.gathered, n.rest...)
			}
			m.sizes = append(m.sizes, int(n.number))
		}
	}
	return failure, allData
}
