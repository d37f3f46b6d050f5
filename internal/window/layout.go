package window

import (
	"errors"
	"math"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

const cacheLine = 64

// layout is what the ranks' hints say about the places of their parts.
type layout struct {
	gaps       bool  // the parts need not follow one another
	alignments []int // by rank; 1 if any address will do
}

// exchangeParts fills in the targets.
func (w *Window) exchangeParts(spec *Spec, alignment int) (*layout, error) {
	const words = 4
	var contiguous int64
	if !spec.allowsGaps() {
		contiguous = 1
	}
	parts, err := w.comm.Allgather(int64(spec.Size), int64(spec.Unit), int64(alignment), contiguous)
	if err != nil {
		return nil, err
	}
	w.targets = make([]target, w.comm.Size())
	l := &layout{gaps: true, alignments: make([]int, len(w.targets))}
	for rank := range w.targets {
		w.ranks = append(w.ranks, rank)
		part := parts[words*rank:]
		w.targets[rank].size, w.targets[rank].unit, l.alignments[rank] = int(part[0]), int(part[1]), int(part[2])
		l.gaps = l.gaps && part[3] == 0
	}
	movable := true // with no gaps, only the first part that has memory is
	for rank := range w.targets {
		size := w.targets[rank].size
		if size == 0 || !movable {
			l.alignments[rank] = 1
		}
		movable = movable && (l.gaps || size == 0)
	}
	return l, nil
}

// share lays out one block: the control words, and then the parts, each with room to move up to its alignment.
func (w *Window) share(l *layout) error {
	starts, end := make([]int, len(w.targets)), controlSize(len(w.targets))
	for rank := range w.targets {
		if l.gaps {
			end += -end & (cacheLine - 1)
		}
		room := l.alignments[rank] - 1
		if w.targets[rank].size > math.MaxInt-cacheLine-end-room {
			return errs.New(errs.NoMem, "the parts of the window add up to more than the address space")
		}
		starts[rank], end = end, end+room+w.targets[rank].size
	}
	mem, release, err := w.comm.Share(end)
	if err != nil {
		return err
	}
	if err := w.align(l, mem, starts); err != nil {
		return errors.Join(err, release())
	}
	w.control = controlIn(mem, len(w.targets))
	for rank := range w.targets {
		t := &w.targets[rank]
		t.gate, t.mem = &w.control.gates[rank], mem[starts[rank]:][:t.size:t.size]
	}
	w.local, w.release = w.targets[w.rank].mem, release
	return nil
}

// align moves the starts of the parts. Each rank has the block at an address of its own, so only it knows how far.
func (w *Window) align(l *layout, mem []byte, starts []int) error {
	if slices.Max(l.alignments) == 1 {
		return nil
	}
	me := w.comm.Rank()
	paddings, err := w.comm.Allgather(int64(shmem.Padding(mem[starts[me]:], l.alignments[me])))
	if err != nil {
		return err
	}
	for rank := range starts {
		starts[rank] += int(paddings[rank])
		if !l.gaps && rank > 0 && l.alignments[rank] == 1 {
			starts[rank] = starts[rank-1] + w.targets[rank-1].size
		}
	}
	return nil
}
