package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// scatterAllgatherBcast scatters p pieces down a binomial tree, and then
// gathers them everywhere by Bruck's pattern. The root receives nothing.
// Cost: 2 log p rounds and 2n bytes, so it suits long messages on many ranks.
func scatterAllgatherBcast(s *sched.Builder, t tree, bytes datatype.Buffer) {
	pieces := split(bytes, t.size) // one for each place
	if t.place > 0 {
		s.Recv(pieces.run(t.place, t.place+t.weight(t.place)), t.peerAt(t.parent()))
		s.Fence()
	}
	for distance := t.firstChild(); distance > 0; distance /= 2 {
		child := t.place + distance
		s.Send(pieces.run(child, child+t.weight(child)), t.peerAt(child))
	}
	for held := 1; held < t.size; held *= 2 {
		s.Fence()
		n := min(held, t.size-held)
		if to := t.wrap(t.place - held); to != 0 {
			transferArc(s, &pieces, t.place, n, t.size, t.peerAt(to), true)
		}
		if from := t.wrap(t.place + held); t.place != 0 {
			transferArc(s, &pieces, from, n, t.size, t.peerAt(from), false)
		}
	}
}
