// Package mpi is the Message Passing Interface for Go.
//
// A job is several copies of one program, its ranks, which share no variables
// and talk by messages. [Main] runs a function as this process's rank:
//
//	func main() {
//		mpi.Main(func(world *mpi.Comm) error {
//			sum := []int{world.Rank()}
//			err := mpi.Allreduce(world, sum, sum, mpi.Sum)
//			fmt.Println("the ranks add up to", sum[0])
//			return err
//		})
//	}
//
// Start it with "tutti run -n 4 ." or with a cluster's launcher. With no
// launcher it is a job of one rank. [Local] runs the ranks as goroutines.
//
// # Names and arguments
//
// Calls have MPI's names without the prefix. One that takes a buffer is a
// generic function whose first argument is the communicator, and the rest are
// methods. A slice carries its own count and type. Its elements may be of any
// type without pointers; [SendValue] and its kin take the others. [As] gives a buffer a
// layout, which is checked against the slice. Empty and nil slices are ordinary buffers.
//
// # Errors
//
// Errors are returned, never fatal. Each names the call, the rank and the bad
// value, and [errors.Is] matches its class, such as [ErrTruncate]. A
// nonblocking call returns only a [Request], whose Wait reports any error.
//
// # What you can rely on
//
//   - Pending sends may share a buffer, and the program may read it meanwhile.
//   - A rank may send to itself. A standard send to self never blocks.
//   - Collectives match by the order in which each rank started them.
//   - A started operation finishes while both ranks compute or sleep.
//   - Every call is safe from any goroutine, and blocks only that goroutine.
//   - A blocked rank spins briefly, and then sleeps.
package mpi
