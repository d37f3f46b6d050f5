// Solver makes its mistakes through another package.
package main

import (
	"github.com/tutti-mpi/tutti/internal/vet/testdata/halo"
	"github.com/tutti-mpi/tutti/mpi"
)

func main() {
	mpi.Main(func(world *mpi.Comm) error {
		edge := make([]float64, 8)
		halo.Post(world, edge) // want request of Post is dropped
		req := halo.Post(world, edge)
		halo.Reset(edge) // want edge is written while the Post
		req.Wait()
		halo.Post(world, []string{"a"}).Wait() // want elements of Post
		if world.Rank() == 0 {
			halo.Norm(world) // want Norm calls the collective AllreduceOne
		}
		if world.Rank() == 0 {
			mpi.AllreduceOne(world, 1.0, mpi.Sum)
		} else {
			halo.Reset(edge)
			halo.Norm(world)
		}
		return nil
	})
}
