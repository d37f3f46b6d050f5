// Heat finds the steady temperature of a square plate with heaters on its
// edges, and draws it:
//
//	tutti run -n 4 ./examples/heat
//
// The ranks form a grid. Each owns a tile of the plate, and trades its outer rows
// and columns with its neighbours on every step. The result has the same bits
// on any number of ranks.
//
// # Checkpoints
//
// With -checkpoint, heat saves the plate to that file every so many steps. If
// the file is already there it starts from it, on any number of ranks:
//
//	tutti run -n 4 ./examples/heat -checkpoint plate.ckpt -steps 20000
//	tutti run -n 3 ./examples/heat -checkpoint plate.ckpt
//
// The ranks write FILE.tmp through subarray views, sync it, and only then rename
// it, so a crash leaves the previous checkpoint whole. A file that is not a whole
// checkpoint of this plate is refused, and left as it is.
//
// The format is the same on every machine. Numbers are big-endian, as in MPI's
// external32.
//
//	offset  bytes  content
//	     0      8  "TUTTHEAT"
//	     8      4  the format's version, 1
//	    12      4  n, the cells along an edge
//	    16      8  the steps taken, at least 1
//	    24      8  the checksum
//	    32   8n*n  the cells as IEEE 754 doubles, row by row from the top left
//
// For the checksum, the steps taken are word 0, and the cells are words 1 to n*n.
// It is the sum, modulo 2^64, of each word's 64-bit FNV-1a hash, taken over 16
// bytes: the word's number, then the word.
//
// # Losing a rank
//
// Under --survive, the ranks that outlive another go on from the checkpoint, or
// from the start if there is none, and reach the same result:
//
//	tutti run -n 4 --survive ./examples/heat -checkpoint plate.ckpt -crash 12000
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

// A problem says what to solve, when to stop, and when to save.
type problem struct {
	size      int     // cells along an edge of the plate
	steps     int     // the most steps to take
	tolerance float64 // stop once a step changes no cell by this much

	checkpoint string // the file to resume from and to save to, if any
	saveEvery  int    // steps between checkpoints

	afterStep func(step int) error // may be nil
}

const maxSize = 16384

func main() {
	var p problem
	flag.IntVar(&p.size, "size", 256, "`cells` along an edge of the plate")
	flag.IntVar(&p.steps, "steps", 100_000, "the most steps to take")
	flag.Float64Var(&p.tolerance, "tolerance", 1e-4, "stop once a step changes no cell by this many `degrees`")
	flag.StringVar(&p.checkpoint, "checkpoint", "", "save the plate to this `file`, and resume from it if it exists")
	flag.IntVar(&p.saveEvery, "every", 5000, "`steps` between checkpoints")
	output := flag.String("output", "heat.png", "the picture's `file`")
	crashAt := flag.Int("crash", 0, "kill rank 0 after this `step`")
	flag.Parse()

	mpi.Main(func(world *mpi.Comm) error {
		if err := p.validate(); err != nil {
			return err
		}
		p.afterStep = func(step int) error {
			if step == *crashAt && world.Rank() == 0 {
				return crash()
			}
			return nil
		}
		_, err := mpi.Resilient(world, func(left *mpi.Comm) error { return solveAndDraw(left, p, *output) })
		return err
	})
}

func solveAndDraw(world *mpi.Comm, p problem, output string) error {
	if world.Rank() != 0 {
		_, err := solve(world, p, io.Discard)
		return err
	}
	fmt.Printf("plate: %d x %d cells, ranks: %d\n", p.size, p.size, world.Size())
	start := time.Now()
	field, err := solve(world, p, os.Stdout)
	if err != nil {
		return err
	}
	if err := draw(output, field, p.size); err != nil {
		return err
	}
	fmt.Printf("checksum %016x\n", checksum(field))
	fmt.Printf("wrote %s after %.1f s\n", output, time.Since(start).Seconds())
	return nil
}

func (p problem) validate() error {
	if p.size < 1 || p.size > maxSize {
		return fmt.Errorf("-size %d: want 1 to %d", p.size, maxSize)
	}
	if p.steps < 0 {
		return fmt.Errorf("-steps %d: want 0 or more", p.steps)
	}
	if p.checkpoint != "" && p.saveEvery < 1 {
		return fmt.Errorf("-every %d: want 1 or more", p.saveEvery)
	}
	return nil
}

// crash kills this process with no warning.
func crash() error {
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return err
	}
	return self.Kill()
}
