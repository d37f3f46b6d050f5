package comm

import (
	"iter"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/datatype"
)

// This file is what critics need to tell whether two accesses to a window or a file conflict.

// Extent is the bytes of a window's part or of a file that an access touches.
type Extent struct {
	Runs     iter.Seq2[int64, int] // valid during Observer.Start
	Modifies bool
	Element  *datatype.Type // nil unless it is an accumulate, which is atomic for each of these
}

// Assert is a set of promises that let a synchronization of a window do less. The bits are those of the standard ABI.
type Assert int

// The promises.
const (
	NoCheck Assert = 1024 << iota
	NoPrecede
	NoPut
	NoStore
	NoSucceed
)

// A Step is a point in a call on a window or a file. One that ends in "ing" comes
// before the call has any effect on other ranks, and the others before it returns.
type Step uint8

// The steps.
const (
	Opening Step = iota // of a window or a file, which no rank leaves before all have come
	Open
	Freed
	Fencing
	Fenced
	Posting
	Waited
	Started
	Completing
	LockedShared
	LockedExclusive
	Unlocking
	Flushing
	FlushingLocally
	Looked // the program may have learnt what other ranks have done, with no message to say what
)

// Sync describes a Step.
type Sync struct {
	Step    Step
	Call    string
	Site    *callsite.Site
	Comm    *Comm
	Promise Assert
	Ranks   []int  // the group of a Post, a Start or a Complete; of a lock or a flush the target, or AnySource for all
	Local   []byte // this rank's part of a window
	Shared  bool   // other ranks may store to that
}

// Reached tells the critics of a step. The caller holds no lock.
func (c *Comm) Reached(s Sync) {
	c.tellCritics(func(critic Critic) {
		s := s
		if s.Comm = c; s.Call != "" {
			s.Site = callsite.Here()
		}
		critic.Reached(&s)
	})
}

// Examiner is an Observer that has a say in the report of a deadlock.
type Examiner interface {
	// Remarks returns lines about the rank, and about the locks of windows that it holds.
	Remarks() (lines, locks []string)
	// EndDelays ends every engine.Delay of the job, with the report of the deadlock that they have led to.
	EndDelays(report string)
}
