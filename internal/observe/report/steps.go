package report

import (
	"cmp"
	"container/heap"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/observe/trace"
)

// A step is a moment at which the critical path may turn. It holds no pointer, so its memory is its form in a file.
type step struct {
	at, since  int64  // since is when a wait began
	link       uint64 // or 0
	rank, peer int32  // peer is that of a send or a probe, and else -1
	line       int32  // an index into Summary.byNumber, or noLine
	kind       stepKind
}

type stepKind int32

// The kinds, in the order that they have at one time.
const (
	returns  stepKind = iota // from a wait or a blocking call
	receives                 // likewise, with a message that cannot have been sent later
	enters                   // a call or a wait
	stops                    // the rank ends outside any call
)

const noLine = -1

func latestFirst(a, b step) int {
	if a.at != b.at {
		return cmp.Compare(b.at, a.at)
	}
	return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(a.rank, b.rank))
}

// stepSorter takes steps in any order, and keeps all but the last run of them in a file.
type stepSorter struct {
	runLength int
	run       []step
	file      *trace.Scratch
	stored    int64 // steps
	err       error // the first
}

const (
	defaultRunLength = 1 << 15
	stepSize         = int64(unsafe.Sizeof(step{}))
)

func bytesOf(steps []step) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(steps))), int64(len(steps))*stepSize)
}

func (s *stepSorter) add(next step) {
	if len(s.run) == s.runLength {
		if s.file == nil && s.err == nil {
			s.file, s.err = trace.NewScratch()
		}
		if s.err == nil {
			slices.SortFunc(s.run, latestFirst)
			_, s.err = s.file.Write(bytesOf(s.run))
		}
		s.run, s.stored = s.run[:0], s.stored+int64(len(s.run))
	}
	s.run = append(s.run, next)
}

// cursor reads a sorted run.
type cursor struct {
	steps     []step // read, and not yet taken
	buffer    []step
	next, end int64 // in the file, in steps
}

type cursors []*cursor

func (c cursors) Len() int           { return len(c) }
func (c cursors) Less(i, j int) bool { return latestFirst(c[i].steps[0], c[j].steps[0]) < 0 }
func (c cursors) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (*cursors) Push(any)            {} // they are all there from the start

func (c *cursors) Pop() any {
	*c = (*c)[:len(*c)-1]
	return nil
}

// refill reports whether the cursor has steps.
func (s *stepSorter) refill(c *cursor) bool {
	if len(c.steps) == 0 && c.next < c.end && s.err == nil {
		c.steps = c.buffer[:min(int64(len(c.buffer)), c.end-c.next)]
		_, s.err = s.file.ReadAt(bytesOf(c.steps), c.next*stepSize)
		c.next += int64(len(c.steps))
	}
	return len(c.steps) > 0 && s.err == nil
}

// backwards shows visit every step, the latest first.
func (s *stepSorter) backwards(visit func(step)) error {
	const shortestRead = 16
	slices.SortFunc(s.run, latestFirst)
	all, length := cursors{{steps: s.run}}, int64(s.runLength)
	for at := int64(0); at < s.stored; at += length {
		all = append(all, &cursor{buffer: make([]step, max(length/(s.stored/length), shortestRead)), next: at, end: at + length})
	}
	all = slices.DeleteFunc(all, func(c *cursor) bool { return !s.refill(c) })
	for heap.Init(&all); len(all) > 0; {
		c := all[0]
		visit(c.steps[0])
		if c.steps = c.steps[1:]; s.refill(c) {
			heap.Fix(&all, 0)
		} else {
			heap.Pop(&all)
		}
	}
	return s.err
}

func (s *stepSorter) close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is needed any more
	}
	*s = stepSorter{}
}
