// Package report sums up a trace, as text and as one HTML page. Its memory does
// not grow with the trace's length: what the critical path needs goes to a temporary file.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

var (
	errNotTrace = errors.New("it is not a trace that Tutti wrote")
	errCutShort = errors.New("the trace is cut short: its job is still running, or nothing outlived it to save its events, or this is only part of the file")
	errTooLong  = errors.New("a value is longer than any that Tutti writes")
)

// Limits that no real trace reaches, and that keep the arithmetic in range.
const (
	maxValue        = 1 << 20 // bytes of JSON
	maxRanks        = 1 << 30
	maxMicroseconds = 1e15
)

// event is what a report needs of one.
type event struct {
	Ph      string
	Cat     trace.Category
	Name    string
	Pid     int
	Ts, Dur float64
	Args    struct {
		Phase       trace.Phase
		Line, Comm  string
		Peer, Bytes int64

		// From version 2 on.
		On           trace.Object
		Link, Awaits uint64
		Posted       *float64
		From, To     []leg
		Reason       string
	}
}

// leg is a rank, and the messages and bytes that a slice moves from or to it.
type leg [3]int64

func (l leg) peer() int64      { return l[0] }
func (l leg) traffic() traffic { return traffic{float64(l[1]), float64(l[2])} }

// Read sums up the trace in r.
func Read(r io.Reader) (*Summary, error) {
	in := &window{source: r}
	in.decoder = json.NewDecoder(in)
	header, err := readHeader(in.decoder)
	if err == nil {
		s := newSummary(header)
		defer s.steps.close()
		err = readEvents(in.decoder, s)
		if in.err == nil && isEnd(err) && s.failure != "" { // a rank may be killed while it saves its own events
			s.failure, err = s.failure+" (the trace is cut short)", nil
		}
		if err == nil {
			if err := s.findPath(); err != nil {
				return nil, fmt.Errorf("cannot sort its events in a temporary file: %w", err)
			}
			return s, nil
		}
	}
	switch {
	case in.err != nil:
		return nil, in.err
	case header.Format != trace.Format:
		return nil, errNotTrace
	case header.Version > trace.Version:
		return nil, fmt.Errorf("the trace has version %d, and this tutti reads up to version %d; use a later one", header.Version, trace.Version)
	case isEnd(err):
		return nil, errCutShort
	}
	return nil, fmt.Errorf("the trace is damaged near byte %d: %w", in.decoder.InputOffset(), err)
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// window keeps a decoder from holding more than maxValue bytes.
type window struct {
	source  io.Reader
	decoder *json.Decoder
	read    int64
	err     error // of the source
}

func (w *window) Read(p []byte) (int, error) {
	if w.read-w.decoder.InputOffset() > maxValue {
		return 0, errTooLong
	}
	n, err := w.source.Read(p)
	if w.read += int64(n); !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}

func expect(d *json.Decoder, want json.Delim) error {
	got, err := d.Token()
	if err == nil && got != want {
		return fmt.Errorf("want %q", want)
	}
	return err
}

// readHeader reads up to the first event.
func readHeader(d *json.Decoder) (h trace.Header, err error) {
	for err = expect(d, '{'); err == nil; {
		var key json.Token
		switch key, err = d.Token(); {
		case err != nil:
		case key == "traceEvents":
			if h.Format != trace.Format || h.Version < 1 || h.Version > trace.Version || h.Ranks < 1 || h.Ranks > maxRanks {
				return h, fmt.Errorf("it claims version %d and %d ranks", h.Version, h.Ranks)
			}
			return h, expect(d, '[')
		case key == json.Delim('}'):
			err = errors.New("it has no list of events")
		case key == "otherData":
			err = d.Decode(&h)
		default:
			err = d.Decode(new(json.RawMessage))
		}
	}
	return h, err
}

func readEvents(d *json.Decoder, s *Summary) error {
	for e := new(event); d.More(); {
		*e = event{}
		e.Args.Peer = -1
		if err := d.Decode(e); err != nil {
			return err
		}
		if e.Ph != "X" && e.Ph != "i" {
			continue
		}
		if err := e.check(s.ranks); err != nil {
			return err
		}
		if e.Ph == "i" {
			s.addInstant(e)
		} else {
			s.addSlice(e)
		}
	}
	if err := cmp.Or(expect(d, ']'), expect(d, '}')); err != nil {
		return err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows its end")
	}
	return nil
}

func (e *event) check(ranks int) error {
	switch {
	case e.Pid < 0 || e.Pid >= ranks:
		return fmt.Errorf("an event is of rank %d, in a job of %d", e.Pid, ranks)
	case e.Args.Peer < -1 || e.Args.Peer >= int64(ranks):
		return fmt.Errorf("an event's peer is rank %d, in a job of %d", e.Args.Peer, ranks)
	case e.Ts < 0 || e.Dur < 0 || e.Ts+e.Dur > maxMicroseconds:
		return fmt.Errorf("an event starts at %g µs and takes %g µs", e.Ts, e.Dur)
	case e.Args.Bytes < 0:
		return fmt.Errorf("an event moves %d bytes", e.Args.Bytes)
	case e.Args.Posted != nil && (*e.Args.Posted < 0 || *e.Args.Posted > maxMicroseconds):
		return fmt.Errorf("a receive is posted at %g µs", *e.Args.Posted)
	}
	for _, l := range slices.Concat(e.Args.From, e.Args.To) {
		if l.peer() >= int64(ranks) || slices.Min(l[:]) < 0 {
			return fmt.Errorf("an event has the traffic %v, in a job of %d", l, ranks)
		}
	}
	return nil
}
