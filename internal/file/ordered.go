package file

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
	return n, f.comm.Agree(err)
}

func (f *File) leaveOrdered() {
	f.orderedPending.Add(-1)
	f.claims.leave()
}

func (f *File) orderedNote(a *access) []byte {
	if !a.Write || !a.view.dense || a.atomic || a.size > min(maxNoteData, maxGathered/f.comm.Size()) {
		return f.meeting.note(noteSize, int64(a.size))
	}
	note := f.meeting.note(noteData, int64(a.size))[:noteHead+a.size]
	a.memory.pack(note[noteHead:], 0)
	return note
}

// claimForAll returns where the range starts, or else the note that ends the call on all ranks.
func (f *File) claimForAll(v *view, allData bool) (offset int64, verdict []byte) {
	m, total := &f.meeting, 0
	for _, size := range m.sizes {
		total += size
	}
	offset, err := f.words.apply(sharedPointer, add, v.etypes(total))
	if err == nil && allData {
		verdict, err = m.note(noteDone, 0), f.writeGathered(v, offset)
	}
	if err != nil {
		verdict = m.failure(0, err)
	}
	return offset, verdict
}

func (f *File) writeGathered(v *view, offset int64) error {
	start, err := v.start(offset, len(f.meeting.gathered))
	if err == nil {
		_, err = f.storage.writeAt(f.meeting.gathered, v.first+start)
	}
	return err
}
