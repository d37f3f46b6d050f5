// Probe is the program that the cluster tests run. Its first argument says what it does.
package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

var modes = map[string]func(world *mpi.Comm) error{
	"hosts":   hosts,
	"echo":    echo,
	"letters": letters,
	"idle":    idle,
	"apart":   apart,
	"talk":    talk,
	"compute": compute,
	"survive": survive,
	"save":    save,
}

func main() { mpi.Main(modes[os.Args[1]]) }

// hosts prints the ranks' hosts on one line.
func hosts(world *mpi.Comm) error {
	const width = 16
	name, err := os.Hostname()
	if err != nil {
		return err
	}
	all := make([]byte, width*world.Size())
	if err := mpi.Allgather(world, fmt.Appendf(nil, "%-*s", width, name), all); err != nil {
		return err
	}
	if world.Rank() == 0 {
		fmt.Println(strings.Join(strings.Fields(string(all)), " "))
	}
	return nil
}

// echo prints what reached the rank.
func echo(*mpi.Comm) error {
	dir, err := os.Getwd()
	fmt.Printf("%q %q %q\n", os.Args[2:], os.Getenv("ODD"), dir)
	return err
}

// letters sends a text that is easy to spot on the wire.
func letters(world *mpi.Comm) error {
	want := bytes.Repeat([]byte("A"), 1<<20)
	got := make([]byte, len(want))
	if world.Rank() == 0 {
		copy(got, want)
	}
	if err := mpi.Bcast(world, got, 0); err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return fmt.Errorf("the letters changed on their way")
	}
	return nil
}

// ready connects every pair of ranks, and says so.
func ready(world *mpi.Comm) error {
	size := world.Size()
	for step := 1; step < size; step++ {
		to, from := (world.Rank()+step)%size, (world.Rank()+size-step)%size
		if _, err := mpi.Sendrecv(world, []int{0}, to, 0, []int{0}, from, 0); err != nil {
			return err
		}
	}
	fmt.Println("ready")
	return nil
}

// idle waits for a message that never comes.
func idle(world *mpi.Comm) error {
	if err := ready(world); err != nil {
		return err
	}
	_, err := mpi.Recv(world, []int{0}, (world.Rank()+1)%world.Size(), 1)
	return err
}

// apart is idle without a message between ranks, so that the program makes no connection that would show a death.
func apart(world *mpi.Comm) error {
	fmt.Println("ready")
	_, err := mpi.Recv(world, []int{0}, mpi.AnySource, 1)
	return err
}

// talk keeps messages in flight until it fails.
func talk(world *mpi.Comm) error {
	err := ready(world)
	for err == nil {
		time.Sleep(50 * time.Millisecond)
		err = world.Barrier()
	}
	return err
}

// compute keeps rank 1 out of MPI for as long as the second argument says, while the others wait.
func compute(world *mpi.Comm) error {
	span, err := time.ParseDuration(os.Args[2])
	if err != nil {
		return err
	}
	if err := ready(world); err != nil {
		return err
	}
	for start := time.Now(); world.Rank() == 1 && time.Since(start) < span; {
	}
	return hosts(world)
}
