package file

import "slices"

// In the meeting of an ordered call, rank 0 claims one range for all. Short
// writes ride in the notes and take one system call; otherwise each rank then
// moves its own part.

// maxGathered bounds the memory of rank 0.
const maxGathered = 16 << 20

func (f *File) runOrdered(a *access) (n int, err error) {
	f.claims.await(a.claimTurn, nil)
	f.followView(a)
	answer, err := f.meet(a.kind(), a.Refusal, a)
	f.leaveOrdered()
	if err != nil {
		return 0, err
	}
	if answer.what == noteDone {
		return a.size, nil
	}
	if a.start, err = a.view.start(answer.number, a.size); err == nil {
		n, err = f.direct(a)
	}
	return n, f.agree(err)
}

func (f *File) leaveOrdered() {
	f.orderedPending.Add(-1)
	f.claims.leave()
}

func (f *File) orderedNote(a *access) {
	m := &f.meeting
	if !a.Write || !a.view.dense || a.atomic || a.size > min(maxNoteData, maxGathered/f.party.size) {
		m.note(noteSize, int64(a.size))
		return
	}
	m.own = slices.Grow(m.note(noteData, int64(a.size)), a.size)[:noteHead+a.size]
	a.memory.pack(m.own[noteHead:], 0)
}

// claimForAll answers the merged note with where the range starts, or else ends the call on all ranks.
func (f *File) claimForAll(v *view, all parsedNote) {
	m := &f.meeting
	offset, err := f.words.apply(sharedPointer, add, v.etypes(int(all.number)))
	what := byte(noteOffset)
	if err == nil && all.what == noteData {
		what, err = noteDone, f.writeGathered(v, offset, all.rest)
	}
	if m.note(what, offset); err != nil {
		m.failure(0, err)
	}
}

func (f *File) writeGathered(v *view, offset int64, data []byte) error {
	start, err := v.start(offset, len(data))
	if err == nil {
		_, err = f.storage.writeAt(data, v.first+start)
	}
	return err
}
