// Package trace records what each rank does, and writes one Chrome trace-event
// file for the job. docs/traces.md describes the file.
//
// While the program runs, a rank only spools records of a few bytes. Finalize
// aligns the clocks, and each rank renders its records for rank 0 to write.
// If it never comes to that, whoever outlives the ranks renders their spools.
package trace

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/session"
)

// Tracer records one rank. It is both a comm.Meter and a session.Recorder.
type Tracer struct {
	recorder
	log     log // the recorder's sink
	hostOf  []int
	process *session.Process
	sends   atomic.Uint64
	written atomic.Bool // the file has all that there was, so the log is closed

	// Only Begin, Leaving and Write change these.
	about     about
	output    output // of the first living rank
	closing   operation
	namedDead map[int]bool // the dead ranks that the file names
}

// New returns the tracer of a rank. Only the first living rank writes to the path. Lent, unless nil, is from BorrowSpool.
func New(p *session.Process, path string, lent *os.File) *Tracer {
	host, _ := os.Hostname() // the label may be empty
	t := &Tracer{
		recorder: recorder{clock: newClock()}, hostOf: p.HostOf, process: p, namedDead: map[int]bool{},
		about: about{Path: []byte(path), Host: host, Rank: p.Engine.Self(), Ranks: len(p.World)},
	}
	t.sink, t.log.spool.lent = &t.log, lent
	return t
}

// Begin implements session.Recorder. It fails on all ranks if any cannot write.
func (t *Tracer) Begin(all comm.Private) error {
	path, own := filepath.Abs(string(t.about.Path)) // the program may change its directory
	if own == nil {
		t.about.Path = []byte(path)
	} else if t.about.Rank > 0 && !t.process.Survives {
		own = nil
	}
	own = errors.Join(own, t.log.spool.open())
	var err error
	if t.process.Survives {
		err = t.beginAmongSurvivors(own)
	} else {
		err = t.beginAmong(all, own)
	}
	if err != nil {
		return errors.Join(err, t.log.spool.close())
	}
	return nil
}

func (t *Tracer) beginAmong(all comm.Private, own error) (err error) {
	t.about.Fix = fix{}
	if t.about.Fix, err = t.align(all); err != nil {
		return err
	}
	t.about.End, t.output = int64(len(t.about.preamble())), output{}
	if own == nil && all.Rank() == 0 {
		own = t.output.create(&t.about)
	}
	if own == nil {
		own = t.log.spool.describe(&t.about)
	}
	return all.Agree(explain(own))
}

// beginAmongSurvivors starts over until no rank has died meanwhile, so that a death fails no other rank's Init.
func (t *Tracer) beginAmongSurvivors(own error) error {
	left, err := t.process.Survivors()
	for err == nil {
		size, outcome := left.Size(), t.beginAmong(left, own)
		left, err = t.process.Survivors()
		if err == nil && left.Size() == size {
			return outcome
		}
	}
	return err
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return errs.New(errs.IO, "cannot write the trace: %w", err)
}

// resume opens the log again for a later session.
func (t *Tracer) resume() {
	if !t.written.Load() {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if s := &t.log.spool; t.written.Swap(false) {
		if s.err = s.open(); s.err == nil {
			s.err = s.describe(&t.about)
		}
	}
}

// Start implements comm.Observer.
func (t *Tracer) Start(e *comm.Event) (_ engine.Follower, note []byte) {
	t.resume()
	op := t.describe(e)
	if e.Activity == comm.Sending {
		op.message.link = t.sends.Add(1)*uint64(t.about.Ranks) + uint64(t.about.Rank)
		note = binary.AppendUvarint(op.number[:0], op.message.link)
	}
	return t.begin(op, e), note
}

// Measure implements comm.Meter.
func (t *Tracer) Measure(e *comm.Event) comm.Gauge {
	t.resume()
	return t.measure(e)
}

// Finalizing implements comm.Observer.
func (*Tracer) Finalizing() {}

// finalizeLink is that of every Finalize.
const finalizeLink = 1<<52 - 1

// Leaving implements comm.Leaver.
func (t *Tracer) Leaving() {
	t.resume()
	t.closing = operation{
		recorder: &t.recorder, label: label{call: "Finalize", site: callsite.Here(), category: Finalize},
		message: message{peer: -1, bytes: -1, link: finalizeLink}, blocking: true,
	}
	t.begin(&t.closing, new(comm.Event))
}
