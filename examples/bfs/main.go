// Bfs searches a random directed graph breadth first, and prints how many vertices lie at each distance from the first:
//
//	tutti run -n 4 ./examples/bfs
//
// A visit to a vertex creates visits to its neighbours, which other ranks own. No rank waits
// for the end of a level, so a shorter path may come later, and the vertex is then visited again.
package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/tutti-mpi/tutti/mpi"
)

func main() {
	var g graph
	flag.IntVar(&g.vertices, "vertices", 100_000, "the `number` of vertices")
	flag.IntVar(&g.degree, "degree", 4, "the `number` of edges out of each")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error {
		if g.vertices < 1 || g.degree < 0 {
			return fmt.Errorf("-vertices %d -degree %d: want at least 1 and 0", g.vertices, g.degree)
		}
		distances, err := search(world, g)
		if err != nil {
			return err
		}
		levels, err := countLevels(world, distances)
		for _, distance := range slices.Sorted(maps.Keys(levels)) {
			fmt.Printf("distance %d: %d of %d vertices\n", distance, levels[distance], g.vertices)
		}
		return err
	})
}

// A graph takes no memory, as its edges follow from their numbers.
type graph struct{ vertices, degree int }

func (g graph) neighbour(vertex, edge int) int {
	return int(rand.NewPCG(uint64(vertex), uint64(edge)).Uint64() % uint64(g.vertices))
}

type visit struct{ vertex, distance int }

// search returns the distance from vertex 0 of each vertex that this rank owns, and that can be reached.
func search(world *mpi.Comm, g graph) (map[int]int, error) {
	distances := map[int]int{}
	var todo mpi.Worklist[visit]
	if world.Rank() == 0 {
		todo.Add(visit{0, 0}, 0)
	}
	err := todo.Run(world, func(v visit) error {
		if known, ok := distances[v.vertex]; ok && known <= v.distance {
			return nil
		}
		distances[v.vertex] = v.distance
		for edge := range g.degree {
			next := g.neighbour(v.vertex, edge)
			todo.Add(visit{next, v.distance + 1}, next%world.Size())
		}
		return nil
	})
	return distances, err
}

// countLevels returns on rank 0 how many vertices lie at each distance.
func countLevels(world *mpi.Comm, distances map[int]int) (map[int]int, error) {
	levels := map[int]int{}
	for _, distance := range distances {
		levels[distance]++
	}
	return mpi.ReduceValue(world, levels, func(a, b map[int]int) map[int]int {
		for distance, n := range b {
			a[distance] += n
		}
		return a
	}, 0)
}
