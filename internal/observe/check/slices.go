package check

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
)

// lentSlices is the slices of a nonblocking or persistent collective: the program's own, and how they were.
type lentSlices struct{ now, then *coll.Call }

// lend returns nil unless the call has such slices, and they are a Go program's.
func lend(e *comm.Event) *lentSlices {
	if e.Blocking || e.Site.Call == "" || e.Args.Send.Counts == nil && e.Args.Recv.Counts == nil {
		return nil
	}
	if e.Given != nil {
		return &lentSlices{e.Given, e.Args}
	}
	return &lentSlices{e.Args, &coll.Call{Send: cloneSlices(&e.Args.Send), Recv: cloneSlices(&e.Args.Recv)}}
}

func cloneSlices(s *coll.Side) coll.Side {
	return coll.Side{Counts: slices.Clone(s.Counts), Displs: slices.Clone(s.Displs), Types: slices.Clone(s.Types)}
}

// changed names a slice that has changed, or returns "".
func (l *lentSlices) changed() string {
	if l == nil {
		return ""
	}
	for _, side := range []struct {
		name      string
		now, then *coll.Side
	}{{"send", &l.now.Send, &l.then.Send}, {"receive", &l.now.Recv, &l.then.Recv}} {
		switch {
		case differ(side.now.Counts, side.then.Counts):
			return side.name + " counts"
		case differ(side.now.Displs, side.then.Displs):
			return side.name + " displacements"
		case differ(side.now.Types, side.then.Types):
			return side.name + " types"
		}
	}
	return ""
}

// differ reads a slice that is the program's again, so that any of its goroutines
// may be writing it. That is no race of the program's, and the detector must not see it.
//
//go:norace
//go:noinline
func differ[T comparable](now, then []T) bool {
	for i := range then {
		if now[i] != then[i] {
			return true
		}
	}
	return false
}
