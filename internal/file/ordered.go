package file

import (
	"encoding/binary"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// An ordered call goes through rank 0. Every rank sends it a note; it claims
// one range for all, and answers each with a note. Short writes ride in the
// notes and take one system call; otherwise each rank then moves its own part.

// A note is a byte that says what it is, a number, and then data or an error.
const (
	noteSize    = iota // the number is the rank's bytes
	noteData           // the same, and here they are
	noteFailed         // the number is the rank that failed
	noteOffset         // the number is where the rank's part starts, in etypes
	noteWritten        // the data is in the file

	noteHead    = 9
	maxNoteData = 4<<10 - noteHead
	// maxGathered bounds the memory of rank 0.
	maxGathered = 16 << 20
)

// The tags on the file's communicator.
const (
	tagOrderedRead = iota
	tagOrderedWrite
	tagRuns
	tagData
)

type orderedBuffers struct {
	note, gathered []byte
	sizes          []int
}

func appendNote(b []byte, what byte, number int64) []byte {
	return binary.LittleEndian.AppendUint64(append(b[:0], what), uint64(number))
}

func parseNote(note []byte) (what byte, number int64, rest []byte) {
	return note[0], int64(binary.LittleEndian.Uint64(note[1:])), note[noteHead:]
}

func (f *File) runOrdered(a *access) (int, error) {
	if f.ordered.note == nil {
		f.ordered.note = make([]byte, noteHead+maxNoteData)
	}
	tag := tagOrderedRead
	if a.Write {
		tag = tagOrderedWrite
	}
	f.claims.await(a.claimTurn)
	note, err := f.ownNote(a), error(nil)
	if f.comm.Rank() == 0 {
		note, err = f.arbitrate(a, note, tag)
	} else if err = f.comm.SendBytes(note, 0, tag); err == nil {
		note, err = f.comm.RecvBytes(f.ordered.note, 0, tag)
	}
	f.leaveOrdered()
	if err != nil {
		return 0, err
	}
	what, number, rest := parseNote(note)
	switch {
	case what == noteWritten:
		return a.size, nil
	case a.Refusal != nil:
		return 0, a.Refusal
	case what == noteFailed:
		return 0, errs.Decode(rest, int(number))
	}
	n := 0
	if a.start, err = a.view.start(number, a.size); err == nil {
		n, err = f.direct(a)
	}
	return n, f.comm.Agree(err)
}

func (f *File) ownNote(a *access) []byte {
	switch b := f.ordered.note; {
	case a.Refusal != nil:
		return errs.Append(appendNote(b, noteFailed, int64(f.comm.Rank())), a.Refusal)
	case a.Write && a.view.uniform && !a.atomic && a.size <= min(maxNoteData, maxGathered/f.comm.Size()):
		b = appendNote(b, noteData, int64(a.size))[:noteHead+a.size]
		a.memory.pack(b[noteHead:], 0)
		return b
	default:
		return appendNote(b, noteSize, int64(a.size))
	}
}

// arbitrate is the part of rank 0. It takes its own note, and returns its own answer.
func (f *File) arbitrate(a *access, note []byte, tag int) (_ []byte, err error) {
	b := &f.ordered
	b.gathered, b.sizes = b.gathered[:0], b.sizes[:0]
	var verdict []byte // the answer for all, if they get the same
	total, allData := 0, true
	for rank := range f.comm.Size() {
		if rank > 0 {
			if note, err = f.comm.RecvBytes(b.note, rank, tag); err != nil {
				note = errs.Append(appendNote(b.note, noteFailed, 0), err)
			}
		}
		what, size, data := parseNote(note)
		if what == noteFailed && verdict == nil {
			verdict = slices.Clone(note)
		}
		if allData = allData && what == noteData; allData {
			b.gathered = append(b.gathered, data...)
		}
		b.sizes, total = append(b.sizes, int(size)), total+int(size)
	}
	var offset int64
	if verdict == nil {
		if offset, err = f.words.apply(sharedPointer, add, a.view.etypes(total)); err == nil && allData {
			verdict, err = appendNote(b.note, noteWritten, 0), f.writeGathered(a.view, offset)
		}
		if err != nil {
			verdict = errs.Append(appendNote(b.note, noteFailed, 0), err)
		}
	}
	own := offset
	for rank := 1; rank < f.comm.Size(); rank++ {
		answer := verdict
		if answer == nil {
			offset += a.view.etypes(b.sizes[rank-1])
			answer = appendNote(b.note, noteOffset, offset)
		}
		_ = f.comm.SendBytes(answer, rank, tag) // a rank that is gone fails the next exchange
	}
	if verdict != nil {
		return verdict, nil
	}
	return appendNote(b.note, noteOffset, own), nil
}

func (f *File) writeGathered(v *view, offset int64) error {
	start, err := v.start(offset, len(f.ordered.gathered))
	if err == nil {
		_, err = f.writeAt(f.ordered.gathered, v.first+start)
	}
	return err
}
