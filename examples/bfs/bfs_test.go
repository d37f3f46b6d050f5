package main

import (
	"maps"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func searchAlone(g graph) (distances, levels map[int]int) {
	distances, levels = map[int]int{0: 0}, map[int]int{}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		levels[distances[queue[0]]]++
		for edge := range g.degree {
			next := g.neighbour(queue[0], edge)
			if _, seen := distances[next]; !seen {
				distances[next], queue = distances[queue[0]]+1, append(queue, next)
			}
		}
	}
	return distances, levels
}

func TestAgreesWithSerialSearch(t *testing.T) {
	for _, g := range []graph{{1, 1}, {50, 0}, {3000, 1}, {1000, 3}} {
		want, wantLevels := searchAlone(g)
		for _, ranks := range []int{1, 2, 5} {
			err := mpi.Local(ranks, func(world *mpi.Comm) error {
				own := maps.Clone(want)
				maps.DeleteFunc(own, func(vertex, _ int) bool { return vertex%ranks != world.Rank() })
				got, err := search(world, g)
				if err != nil {
					return err
				}
				levels, err := countLevels(world, got)
				if !maps.Equal(got, own) || world.Rank() == 0 && !maps.Equal(levels, wantLevels) {
					t.Errorf("%+v: rank %d of %d has wrong distances", g, world.Rank(), ranks)
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}
