package comm

import "github.com/tutti-mpi/tutti/internal/engine"

// IsFarewell reports whether a context is the one on which the ranks meet in Finalize.
func IsFarewell(context uint64) bool {
	return context&^(engine.Lanes-1) == deriveContext(rootFarewell)
}
