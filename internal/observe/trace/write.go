package trace

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

const (
	// chunkSize is the length past which a rank hands its text over.
	chunkSize = 256 << 10
	// maxRecordText bounds the text of one record, whose three names take up to six bytes for each of theirs.
	maxRecordText = 32 * maxName
)

// Write implements session.Recorder. It adds the records since the last Write to the file.
func (t *Tracer) Write(all comm.Private) error {
	if !t.process.Survives {
		return t.write(all)
	}
	left, err := t.process.Survivors()
	if err == nil {
		err = t.write(left)
	}
	if errors.Is(err, errs.ProcFailed) { // which must not fail the survivors' Finalize
		if t.output.end > 0 {
			fmt.Fprintf(os.Stderr, "tutti: the trace is cut short: %v\n", err)
		}
		return nil
	}
	return err
}

// write is called by the ranks of all, the first of which writes.
func (t *Tracer) write(all comm.Private) error {
	t.mu.Lock()
	t.recordLocked(&t.closing, Blocked, t.closing.start, t.clock.now())
	t.mu.Unlock()
	t.spool.add(func(spare []byte) []byte {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.log.restart()
		return t.log.swap(spare)
	})
	latest, err := t.align(all)
	if err != nil {
		return errors.Join(err, t.spool.close())
	}
	times := between(t.fix, latest)
	t.fix = latest
	gather := t.contribute
	if all.Rank() == 0 {
		gather = t.collect
	}
	// Only a trace with every rank's part gets its end, and no rank goes on before that.
	if err := all.Agree(explain(gather(all, &times))); err != nil {
		_ = t.output.close() // err is the cause
		return err
	}
	if all.Rank() == 0 {
		t.output.finish()
	}
	return all.Agree(explain(t.output.close()))
}

// contribute sends a rank's chunks, and then an empty one. The sends are
// synchronous, so rank 0 holds one chunk however many ranks are ready.
func (t *Tracer) contribute(all comm.Private, times *timeline) error {
	var lost error
	send := func(text []byte) {
		if lost == nil {
			t := comm.NewTransfer("", datatype.Bytes(text), 0, tagText)
			t.Mode = comm.Synchronous
			lost = all.Send(t)
		}
	}
	err := t.render(times, send)
	send(nil)
	return cmp.Or(err, lost)
}

// render empties the spool into chunks of JSON, none of which is empty.
func (t *Tracer) render(times *timeline, emit func(text []byte)) error {
	var text []byte
	if t.lanes == nil { // the first time
		text, t.lanes = appendRank(text, t.rank), lanes{0}
	}
	reader := new(logReader)
	err := t.spool.drain(func(piece []byte) {
		var r record
		for reader.bytes = piece; len(reader.bytes) > 0; {
			if len(text) >= chunkSize {
				emit(text)
				text = text[:0]
			}
			text = t.appendSlice(text, reader.next(&r), &r, times)
		}
	})
	if len(text) > 0 {
		emit(text)
	}
	return err
}

// collect is contribute for the first rank. It takes a chunk from each rank in turn,
// so that all render at once. After a failure it still takes them, and nobody hangs.
func (t *Tracer) collect(all comm.Private, times *timeline) error {
	if t.output.end == 0 { // the rank that began the file has died, perhaps on another host
		_ = t.output.create(t.size) // it keeps the error
	}
	t.output.open()
	members, _ := all.Members()
	for rank := range t.size {
		if _, lives := slices.BinarySearch(members, rank); !lives && !t.namedDead[rank] {
			t.output.write(appendDeath(nil, rank))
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
	own := t.render(times, func(text []byte) {
		t.output.write(text)
		round()
	})
	for len(senders) > 0 {
		round()
	}
	return cmp.Or(own, lost, t.output.err)
}

// output is the job's file. It is open only while rank 0 writes.
type output struct {
	path string
	file *os.File
	end  int64 // of the events
	err  error // the first; it stops all writing
}

func (o *output) create(ranks int) error {
	header, _ := json.Marshal(Header{Format, Version, ranks}) // never fails
	o.file, o.err = os.Create(o.path)
	if o.err == nil {
		o.write(fmt.Appendf(nil, `{"otherData":%s,"displayTimeUnit":"ns","traceEvents":[`+"\n"+
			`{"ph":"M","name":"thread_name","pid":0,"tid":0,"args":{"name":"calls"}}`, header))
	}
	return o.close()
}

func (o *output) open() {
	if o.err == nil {
		o.file, o.err = os.OpenFile(o.path, os.O_WRONLY, 0)
	}
}

func (o *output) write(text []byte) {
	if o.err == nil {
		_, o.err = o.file.WriteAt(text, o.end)
		o.end += int64(len(text))
	}
}

// finish ends the JSON. The events of a later session overwrite that.
func (o *output) finish() {
	end := o.end
	o.write([]byte("\n]}\n"))
	o.end = end
}

func (o *output) close() error {
	if o.file != nil {
		o.err, o.file = cmp.Or(o.err, o.file.Close()), nil
	}
	return o.err
}
