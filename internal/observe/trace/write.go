package trace

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// The tags of the tracers' own messages.
const (
	tagClock = iota
	tagText
)

// Write implements session.Recorder. It adds the records since the last Write to the file.
// If a rank dies meanwhile, they stay in the spool for a later Write, or a Salvage.
func (t *Tracer) Write(all comm.Private) (err error) {
	if t.process.Survives {
		all, err = t.process.Survivors()
	}
	if err == nil {
		err = t.write(all)
	}
	if err == nil || errors.Is(err, errs.IO) {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.written.Store(true)
		return cmp.Or(err, explain(t.log.close()))
	}
	if t.process.Survives && errors.Is(err, errs.ProcFailed) { // which must not fail the survivors' Finalize
		return nil
	}
	return err
}

// write is called by the ranks of all, the first of which writes.
func (t *Tracer) write(all comm.Private) error {
	t.closing.Delivered(false)
	latest, err := t.align(all)
	if err != nil {
		return err
	}
	r := &renderer{about: &t.about, times: between(t.about.Fix, latest)}
	if all.Rank() == 0 {
		err = t.collect(all, r)
	} else {
		err = t.contribute(all, r)
	}
	// Only a trace with every rank's part gets its end, and no rank goes on before that.
	if err := all.Agree(err); err != nil {
		_ = t.output.close() // err is the cause
		return err
	}
	if all.Rank() == 0 {
		t.output.finish()
	}
	end := []int64{t.output.end}
	if err := cmp.Or(all.Agree(explain(t.output.close())), all.Bcast(comm.Ints(end), 0)); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.about.Fix, t.about.End = latest, end[0]
	return nil
}

// render hands over all records so far.
func (t *Tracer) render(r *renderer) error {
	t.mu.Lock()
	spool := &t.log.spool
	records, err := spool.snapshot(), spool.err
	if err == nil && spool.area == nil {
		err = os.ErrClosed // by another goroutine, which is ending the process
	}
	if err == nil {
		spool.word(wordHanded).Store(1)
	}
	t.mu.Unlock()
	if err == nil {
		err = r.render(records.records())
		r.flush()
	}
	return explain(err)
}

// contribute sends a rank's chunks, and then an empty one. The sends are
// synchronous, so rank 0 holds one chunk however many ranks are ready.
func (t *Tracer) contribute(all comm.Private, r *renderer) error {
	var lost error
	r.emit = func(text []byte) {
		if lost == nil {
			t := comm.NewTransfer("", datatype.Bytes(text), 0, tagText)
			t.Mode = comm.Synchronous
			lost = all.Send(t)
		}
	}
	err := t.render(r)
	r.emit(nil)
	return cmp.Or(err, lost)
}

// collect is contribute for the first rank. It takes a chunk from each rank in turn,
// so that all render at once. After a failure it still takes them, and nobody hangs.
func (t *Tracer) collect(all comm.Private, r *renderer) error {
	if !t.output.created { // the rank that began the file has died, perhaps on another host
		_ = t.output.create(&t.about) // it keeps the error
		t.about.End = t.output.end
	}
	t.output.open(&t.about, t.about.End)
	members, _ := all.Members()
	for rank := range t.about.Ranks {
		if _, lives := slices.BinarySearch(members, rank); !lives && !t.namedDead[rank] {
			t.output.write(appendInstant(nil, Died, rank, 0))
			t.namedDead[rank] = true
		}
	}
	var senders []int
	for rank := 1; rank < all.Size(); rank++ {
		senders = append(senders, rank)
	}
	var lost error
	chunk := make([]byte, chunkSize+maxRecordText)
	round := func() {
		senders = slices.DeleteFunc(senders, func(rank int) bool {
			text, err := all.RecvBytes(chunk, rank, tagText)
			lost = cmp.Or(lost, err)
			t.output.write(text)
			return len(text) == 0 || err != nil
		})
	}
	r.emit = func(text []byte) {
		t.output.write(text)
		round()
	}
	own := t.render(r)
	for len(senders) > 0 {
		round()
	}
	return cmp.Or(own, lost, explain(t.output.err))
}
