// Package program makes MPI programs from seeds, and runs them. A program mixes
// point-to-point, collective, one-sided and file calls as applications do, so
// that there is no fixed list of calls to tune a library to.
//
// A program is a list of steps, and a step is a few calls on each rank, repeated.
// Its description names every call and the checksum that each rank must end with,
// so an interpreter knows only how to make a call. [Run] is the one for Go, and
// ../twin/program.c the one for C. The description is words between white space:
//
//	tutti-program 1
//	RANKS ROUNDS STEPS
//	step KIND COMM RESOURCE REPEAT N STRIDE BLOCKS   for each step
//	part CHECKSUM SETUP-CALLS CALLS                  for each rank of its communicator
//	OP PEER SOURCE TAG BLOCK                         for each call
package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
)

const header = "tutti-program 1\n"

// wildcard stands for any source or any tag.
const wildcard = -1

// The communicators of a program. Each has all the ranks.
const (
	worldComm = iota
	dupComm
	reversedComm
	ringComm // a periodic Cartesian one
	commCount
)

// A Program is what all ranks do. They run one round to warm up, then Rounds that are timed.
type Program struct {
	Ranks, Rounds int
	Steps         []Step
}

// A Step is one pattern of calls. On each rank it has its own send and receive
// buffers of doubles. Its window, if it has one, is like those two end to end.
type Step struct {
	Kind      string // what reports call it
	comm      int
	resource  string // none, a flavor of window, or a view of a file
	repeat    int
	n, stride int    // a message is n doubles, so far apart
	blocks    int    // messages that a buffer has room for
	parts     []part // by rank in comm
}

// span is the doubles in a block.
func (s *Step) span() int { return s.n * s.stride }

// A part is one rank's share of a step.
type part struct {
	checksum int64  // of the receive buffer and the window's second half, at the end
	setup    []call // made once, and not timed
	calls    []call
}

type call struct {
	op          string
	peer        int // the destination, root or target; in a file, the offset in blocks
	source, tag int
	block       int // of both buffers
}

// value is element i of a rank's send buffer. It is never zero, and sums of it are exact.
func value(rank, i int) float64 { return float64(1 + (i+i/251+17*rank)%251) }

// checksum weighs each element by its place, so that it notices data that has moved.
func checksum(recv, window []float64) int64 {
	var sum int64
	for i, x := range slices.Concat(recv, window) {
		sum += int64(i+1) * int64(x)
	}
	return sum
}

// Path is where, in a folder, the ranks look for the description of a seed's program.
func Path(dir string, seed int) string { return filepath.Join(dir, fmt.Sprintf("%d.program", seed)) }

// Describe returns the text that [Parse] and the interpreter for C read.
func (p *Program) Describe() []byte {
	var b bytes.Buffer
	fmt.Fprint(&b, header)
	fmt.Fprintln(&b, p.Ranks, p.Rounds, len(p.Steps))
	for _, s := range p.Steps {
		fmt.Fprintln(&b, "step", s.Kind, s.comm, s.resource, s.repeat, s.n, s.stride, s.blocks)
		for _, part := range s.parts {
			fmt.Fprintln(&b, "  part", part.checksum, len(part.setup), len(part.calls))
			for _, c := range slices.Concat(part.setup, part.calls) {
				fmt.Fprintln(&b, "   ", c.op, c.peer, c.source, c.tag, c.block)
			}
		}
	}
	return b.Bytes()
}

// Parse reads what [Program.Describe] wrote.
func Parse(text []byte) (*Program, error) {
	text, found := bytes.CutPrefix(text, []byte(header))
	if !found {
		return nil, errors.New("not a description of version 1")
	}
	in := bufio.NewReader(bytes.NewReader(text))
	var p Program
	var steps int
	if _, err := fmt.Fscan(in, &p.Ranks, &p.Rounds, &steps); err != nil {
		return nil, err
	}
	for i := range steps {
		s, err := parseStep(in, p.Ranks)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i, err)
		}
		p.Steps = append(p.Steps, s)
	}
	return &p, nil
}

func parseStep(in io.Reader, ranks int) (s Step, err error) {
	var keyword string
	if _, err := fmt.Fscan(in, &keyword, &s.Kind, &s.comm, &s.resource, &s.repeat, &s.n, &s.stride, &s.blocks); err != nil {
		return s, err
	}
	for range ranks {
		var p part
		var setup, calls int
		if _, err := fmt.Fscan(in, &keyword, &p.checksum, &setup, &calls); err != nil {
			return s, err
		}
		if p.setup, err = parseCalls(in, setup); err != nil {
			return s, err
		}
		if p.calls, err = parseCalls(in, calls); err != nil {
			return s, err
		}
		s.parts = append(s.parts, p)
	}
	return s, nil
}

func parseCalls(in io.Reader, count int) ([]call, error) {
	var calls []call
	for range count {
		var c call
		if _, err := fmt.Fscan(in, &c.op, &c.peer, &c.source, &c.tag, &c.block); err != nil {
			return nil, err
		}
		if ops[c.op] == nil {
			return nil, fmt.Errorf("unknown call %q", c.op)
		}
		calls = append(calls, c)
	}
	return calls, nil
}
