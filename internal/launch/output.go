//go:build unix

package launch

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// promptDelay is how long an unfinished line of rank 0 waits for its end before it is shown.
	promptDelay = 50 * time.Millisecond
	// linePatience is how long other ranks' lines wait behind an unfinished line that is showing.
	linePatience = time.Second
	// maxHeldBytes bounds one unfinished line, and also the lines that wait behind one.
	maxHeldBytes = 16 << 20
)

// stream is one of a rank's two outputs.
type stream int

const (
	stdout stream = iota
	stderr
	streams
)

// outputs merges what the ranks write into whole lines.
type outputs struct {
	sinks     [streams]*sink
	failed    chan error // the first error of a writer
	abandoned atomic.Bool

	mu      sync.Mutex
	sources []*[streams]source // by rank
}

// A source is one stream of one rank. Its sink's mutex guards it.
type source struct {
	rank    int
	tag     string
	pending []byte // the start of a line
	due     bool   // a timer will show pending
	ended   bool
}

// A sink is one destination. A line stays whole in it unless it is shown
// unfinished, and then keeps other ranks' lines waiting too long.
type sink struct {
	all *outputs

	mu        sync.Mutex
	w         io.Writer
	open      *source // whose unfinished line w ends with, if anyone's
	held      []piece // what waits for the end of that line
	heldBytes int
	patience  *time.Timer // runs while anything is held
}

type piece struct {
	from *source
	text []byte
}

func newOutputs(job Job, ranks int) *outputs {
	o := &outputs{failed: make(chan error, 1)}
	o.sinks = [streams]*sink{{all: o, w: job.Stdout}, {all: o, w: job.Stderr}}
	if sameDestination(job.Stdout, job.Stderr) {
		o.sinks[stderr] = o.sinks[stdout]
	}
	for rank := range ranks {
		o.add(job, 0, rank)
	}
	return o
}

// add makes room for the next rank, which has this rank in the job with this number.
func (o *outputs) add(job Job, number, rank int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	from := source{rank: len(o.sources)}
	if job.TagOutput && number == 0 {
		from.tag = fmt.Sprintf("[%d] ", rank)
	} else if job.TagOutput {
		from.tag = fmt.Sprintf("[%d.%d] ", number, rank)
	}
	o.sources = append(o.sources, &[streams]source{from, from})
}

func (o *outputs) sourcesOf(rank int) *[streams]source {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.sources[rank]
}

func sameDestination(a, b io.Writer) bool {
	fileA, okA := a.(*os.File)
	fileB, okB := b.(*os.File)
	if !okA || !okB {
		return a != nil && reflect.ValueOf(a).Comparable() && a == b
	}
	infoA, errA := fileA.Stat()
	infoB, errB := fileB.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (o *outputs) write(rank int, st stream, data []byte) {
	s, from := o.sinks[st], &o.sourcesOf(rank)[st]
	s.mu.Lock()
	defer s.mu.Unlock()
	if end := bytes.LastIndexByte(data, '\n') + 1; end > 0 {
		from.pending, data = append(from.pending, data[:end]...), data[end:]
		s.flush(from)
	}
	from.pending = append(from.pending, data...)
	switch {
	case len(from.pending) >= maxHeldBytes:
		s.flush(from)
	case len(from.pending) > 0 && rank == 0 && !from.due:
		// Only rank 0 has input to prompt for.
		from.due = true
		time.AfterFunc(promptDelay, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			from.due = false
			s.flush(from)
		})
	}
}

// end writes out the last of a rank's output.
func (o *outputs) end(rank int) {
	for st, s := range o.sinks {
		from := &o.sourcesOf(rank)[st]
		s.mu.Lock()
		from.ended = true
		s.flush(from)
		if s.open != nil && s.open.ended {
			s.release()
		}
		s.mu.Unlock()
	}
}

// finish follows the end of all ranks. If a message will follow, it gets a line of its own.
func (o *outputs) finish(message bool) {
	for st, s := range o.sinks {
		s.mu.Lock()
		s.release()
		if message && stream(st) == stderr && s.open != nil {
			s.send([]byte{'\n'})
		}
		s.mu.Unlock()
	}
}

// abandon drops all further output, without waiting for a writer that is stuck.
func (o *outputs) abandon() { o.abandoned.Store(true) }

// flush writes what is pending, or holds it behind another rank's unfinished line.
func (s *sink) flush(from *source) {
	text := from.pending
	if len(text) == 0 {
		return
	}
	if s.open != nil && !s.open.ended && s.open.rank != from.rank {
		s.hold(piece{from, bytes.Clone(text)})
	} else {
		s.emit(from, text)
		if s.open == nil {
			s.release()
		}
	}
	if from.pending = from.pending[:0]; cap(from.pending) > 4*relayBytes {
		from.pending = nil
	}
}

func (s *sink) hold(p piece) {
	s.held = append(s.held, p)
	if s.heldBytes += len(p.text); s.heldBytes >= maxHeldBytes {
		s.release()
	} else if s.patience == nil {
		var timer *time.Timer
		timer = time.AfterFunc(linePatience, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.patience == timer {
				s.release()
			}
		})
		s.patience = timer
	}
}

// release writes all that is held.
func (s *sink) release() {
	for _, p := range s.held {
		s.emit(p.from, p.text)
	}
	if s.patience != nil {
		s.patience.Stop()
	}
	s.held, s.heldBytes, s.patience = nil, 0, nil
}

// emit writes text now, first ending the unfinished line of any other source.
func (s *sink) emit(from *source, text []byte) {
	if len(text) == 0 {
		return
	}
	if s.open != nil && s.open != from {
		s.send([]byte{'\n'})
		s.open = nil
	}
	if from.tag != "" {
		var tagged []byte
		for line := range bytes.Lines(text) {
			if s.open == nil || tagged != nil {
				tagged = append(tagged, from.tag...)
			}
			tagged = append(tagged, line...)
		}
		text = tagged
	}
	s.send(text)
	s.open = from
	if text[len(text)-1] == '\n' {
		s.open = nil
	}
}

func (s *sink) send(text []byte) {
	if s.w == nil || s.all.abandoned.Load() {
		return
	}
	if _, err := s.w.Write(text); err != nil {
		s.w = nil
		select {
		case s.all.failed <- err:
		default:
		}
	}
}
