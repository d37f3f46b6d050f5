package bench

import (
	"fmt"
	"maps"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// A mapKernel is an AlltoallValue of maps with words as keys. Its size is the
// entries of each map. Its twin is bench/python/values.py.
type mapKernel[V comparable] struct {
	value    func(entry int) V
	exchange func(c *mpi.Comm, parts []map[string]V) ([]map[string]V, error)
}

func numberOf(entry int) int  { return entry % 1000 }
func textOf(entry int) string { return fmt.Sprint("the text of entry ", entry) }

func (k mapKernel[V]) part(from, to, entries int) map[string]V {
	part := make(map[string]V, entries)
	for i := range entries {
		part[fmt.Sprintf("word%d-%d-%d", from, to, i)] = k.value(i)
	}
	return part
}

func (k mapKernel[V]) measure(c *mpi.Comm, entries int, budget time.Duration) (Result, error) {
	var parts, got []map[string]V
	for to := range c.Size() {
		parts = append(parts, k.part(c.Rank(), to, entries))
	}
	return kernel[byte]{
		step: func(*state[byte], int) (err error) {
			got, err = k.exchange(c, parts)
			return err
		},
		after: func(*state[byte]) error {
			for from := range c.Size() {
				if !maps.Equal(got[from], k.part(from, c.Rank(), entries)) {
					return fmt.Errorf("rank %d received a wrong map, want that of rank %d", c.Rank(), from)
				}
			}
			return nil
		},
	}.measure(c, 0, valueBudgets*budget)
}

// valueBudgets make a loop long enough to pay for its share of garbage collections.
const valueBudgets = 5
