package comm

import "github.com/tutti-mpi/tutti/internal/engine"

// NameOf returns the name of the communicator to which a context belongs, or "" if it has none.
func (p *Process) NameOf(context uint64) string {
	name, _ := p.names.Load(context &^ (engine.Lanes - 1))
	text, _ := name.(string)
	return text
}

// IsFarewell reports whether a context is the one on which the ranks meet in Finalize.
func IsFarewell(context uint64) bool {
	return context&^(engine.Lanes-1) == deriveContext(rootFarewell)
}
