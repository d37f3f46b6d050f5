package dynamic

import (
	"testing"

	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

func TestTiedNeighborsCountAsACrowd(t *testing.T) {
	const here, elsewhere = 1, 2
	c := newCrowd(contact{Neighborhood: here, Cores: 1}, 1)
	for i, step := range []struct {
		rank          uint32
		neighborhood  uint64
		tied, crowded bool
	}{
		{0, here, true, false}, // its job has two cores
		{1, elsewhere, true, false},
		{2, here, true, true},
		{1, elsewhere, false, true},
		{0, here, false, false},
	} {
		peer := &contact{Identity: tcp.Identity{Job: 7, Rank: step.rank}, Neighborhood: step.neighborhood, Cores: 2}
		if got := c.tie(peer, step.tied); got != step.crowded {
			t.Errorf("after step %d, crowded is %t", i, got)
		}
	}
}
