package mpi_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/mpi"
)

// partAnyway leaves a link that a death may have cut short for some of its ranks.
func partAnyway(inter *mpi.Comm, err error, disconnect bool) {
	if err == nil && disconnect {
		err = inter.Disconnect()
	}
	expect(err == nil || errors.Is(err, mpi.ErrProcFailed) || errors.Is(err, mpi.ErrRevoked) || errors.Is(err, mpi.ErrPort), "got %v", err)
}

func init() {
	roles["falter"] = func(world, _ *mpi.Comm, args []string) {
		seed := must(strconv.Atoi(args[1]))
		r := rand.New(rand.NewPCG(uint64(seed), 7))
		_, _ = world.Agree(0) // so that all start together
		if world.Rank() == r.IntN(world.Size()) {
			time.AfterFunc(time.Duration(r.IntN(8000))*time.Microsecond, func() { ok(must(os.FindProcess(os.Getpid())).Kill()) })
			defer time.Sleep(time.Minute)
		}
		inter, err := world.Connect(args[0], 0)
		partAnyway(inter, err, seed%2 == 0)
	}
}

func TestADeathWhileLinkingLeavesNobodyWaiting(t *testing.T) {
	runs := 6
	if text := os.Getenv("TUTTI_TEST_KILLS"); text != "" {
		runs = must(strconv.Atoi(text))
	}
	needProcesses(t)
	for seed := range runs {
		ctx, clientsGone := context.WithCancel(t.Context())
		var verdict error
		err := mpi.Local(2, func(world *mpi.Comm) error {
			port := must(world.Session().OpenPort())
			if world.Rank() == 0 {
				clients := []launch.Program{{Ranks: 3, Path: testBinary(), Args: play("falter", port, strconv.Itoa(seed))}}
				go func() {
					defer clientsGone()
					verdict = launch.Run(ctx, launch.Job{Programs: clients, Env: []string{"TUTTI_SURVIVE=on"}, Timeout: time.Minute})
				}()
			}
			inter, err := world.WithContext(ctx).Accept(port, 0)
			partAnyway(inter, err, seed%2 == 0)
			return nil
		})
		if <-ctx.Done(); err != nil || verdict != nil {
			t.Fatalf("seed %d: the server ended with %v, and the clients with %v", seed, err, verdict)
		}
	}
}

// dupUnevenly leaves one rank without a duplicate that all others have.
func dupUnevenly(inter *mpi.Comm, without bool) {
	if without {
		for other := range inter.RemoteSize() {
			hear[bool](inter, other)
		}
		ok(inter.Session().World().Barrier())
		ok(inter.Revoke())
		fails(errOf(inter.Dup()), mpi.ErrRevoked)
	} else if ok(must(inter.Dup()).Free()); inter.Session().Parent() != nil {
		ok(mpi.SendValue(inter, true, 0, 0))
	} else {
		ok(inter.Session().World().Barrier())
	}
	ok(inter.Disconnect())
}

func init() {
	roles["uneven"] = func(_, parent *mpi.Comm, _ []string) { dupUnevenly(parent, false) }
}

func TestFinalizeAfterAnUnevenDup(t *testing.T) {
	runParents(t, 2, func(world *mpi.Comm) { dupUnevenly(spawn(world, 1, "uneven"), world.Rank() == 0) })
}
