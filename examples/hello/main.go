// Hello greets from every rank: tutti run -n 4 ./examples/hello
package main

import (
	"fmt"

	"github.com/tutti-mpi/tutti/mpi"
)

func main() {
	mpi.Main(func(world *mpi.Comm) error {
		_, err := fmt.Printf("Hello from rank %d of %d\n", world.Rank(), world.Size())
		return err
	})
}
