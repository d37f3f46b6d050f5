package abi

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

const (
	// interruptionPatience is how long a signal handler's call waits for other threads to let go of the engine.
	interruptionPatience = time.Second
	// finalizePatience ends an MPI_Finalize that may be stuck on what the interrupted call had half done.
	finalizePatience = 2 * time.Minute
)

// ServeInterrupting is Serve for a signal handler that has interrupted a call on another thread.
// That call stands still, so this one would hang if that is at work in the engine.
func ServeInterrupting(call uintptr) int {
	c, p := at[Call](address(call)), joined.process.Load()
	if p == nil || c.name() == "MPI_Abort" {
		return catching(serve, call)
	}
	refuse := func() {
		err := errs.New(errs.Other, "it was called from a signal handler, which has interrupted another MPI call at work; set a flag there instead")
		c.die(int(errs.Other), errs.In(c.name(), ownRank(), err))
	}
	switch rests, everFree := p.Engine.ComesToRest(interruptionPatience); {
	case rests:
	case c.name() == "MPI_Finalize": // after which the interrupted call has nothing to return to
		defer time.AfterFunc(finalizePatience, refuse).Stop()
		p.Engine.GiveUpCall(!everFree)
	default:
		refuse()
	}
	return catching(serve, call)
}
