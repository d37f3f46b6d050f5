package mpiio_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// Guarantee 5: calls on the shared file pointer take effect in the order in which a rank started them.
func Example_sharedPointerOrder() {
	dir, err := os.MkdirTemp("", "tutti-example")
	if err != nil {
		log.Fatal(err)
	}
	name := filepath.Join(dir, "log")
	jobErr := mpi.Local(3, func(world *mpi.Comm) error {
		f, err := mpiio.Open(world, name, mpiio.WriteOnly|mpiio.Create)
		if err != nil {
			return err
		}
		me := world.Rank()
		first := mpiio.IwriteOrdered(f, fmt.Appendf(nil, "a%d ", me))
		second := mpiio.IwriteOrdered(f, fmt.Appendf(nil, "b%d ", me))
		if me == 1 {
			_, err = mpiio.WriteShared(f, []byte("end"))
		}
		return errors.Join(err, mpi.Waitall(second, first), f.Close())
	})
	text, readErr := os.ReadFile(name)
	if err := errors.Join(jobErr, readErr, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(text))
	// Output: a0 a1 a2 b0 b1 b2 end
}
