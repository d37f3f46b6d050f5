// Manager counts primes, with rank 0 handing ranges to whichever worker is free:
//
//	tutti run -n 4 ./examples/manager
//
// Rank 0 runs a worker too, as a goroutine beside the manager, so every rank
// computes, and one rank is enough. A sieve checks the total.
package main

import (
	"errors"
	"flag"
	"fmt"

	"github.com/tutti-mpi/tutti/mpi"
)

const (
	managerRank = 0
	taskSize    = 10_000
	maxLimit    = 1 << 30
)

const (
	tagResult = iota // to the manager, which answers each with a task
	tagTask
)

// A task is a range of numbers. An empty one tells a worker to stop.
type task struct{ from, to int }

func main() {
	limit := flag.Int("limit", 5_000_000, "count the primes below this `number`")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error {
		if *limit < 0 || *limit > maxLimit {
			return fmt.Errorf("-limit %d: want 0 to %d", *limit, maxLimit)
		}
		primes, err := countPrimes(world, *limit)
		if err != nil || world.Rank() != managerRank {
			return err
		}
		if want := sieve(*limit); primes != want {
			return fmt.Errorf("the workers found %d primes, but a sieve finds %d", primes, want)
		}
		fmt.Printf("%d primes below %d\n", primes, *limit)
		return nil
	})
}

// countPrimes returns the number of primes below limit on the manager's rank.
func countPrimes(world *mpi.Comm, limit int) (int, error) {
	if world.Rank() != managerRank {
		return 0, work(world)
	}
	worked := make(chan error, 1)
	go func() { worked <- work(world) }()
	primes, err := manage(world, limit)
	if err != nil {
		return 0, errors.Join(err, world.Revoke()) // which frees the workers that wait for a task
	}
	return primes, <-worked
}

func manage(world *mpi.Comm, limit int) (primes int, err error) {
	found := make([]int, 1)
	for next, workers := 0, world.Size(); workers > 0; {
		status, err := mpi.Recv(world, found, mpi.AnySource, tagResult)
		if err != nil {
			return 0, err
		}
		primes += found[0]
		t := task{next, min(next+taskSize, limit)}
		if next = t.to; t.from == t.to {
			workers--
		}
		if err := mpi.Send(world, []task{t}, status.Source, tagTask); err != nil {
			return 0, err
		}
	}
	return primes, nil
}

// work trades each result for the next task. Its first result, of no task, is 0.
func work(world *mpi.Comm) error {
	found, t := make([]int, 1), make([]task, 1)
	for {
		_, err := mpi.Sendrecv(world, found, managerRank, tagResult, t, managerRank, tagTask)
		if err != nil || t[0].from == t[0].to {
			return err
		}
		found[0] = 0
		for n := t[0].from; n < t[0].to; n++ {
			if isPrime(n) {
				found[0]++
			}
		}
	}
}

func isPrime(n int) bool {
	for d := 2; d*d <= n; d++ {
		if n%d == 0 {
			return false
		}
	}
	return n >= 2
}

func sieve(limit int) (primes int) {
	composite := make([]bool, limit)
	for n := 2; n < limit; n++ {
		if !composite[n] {
			primes++
			for multiple := 2 * n; multiple < limit; multiple += n {
				composite[multiple] = true
			}
		}
	}
	return primes
}
