package mpi_test

import (
	"context"
	"strings"
	"testing"
	"time"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestWaitallNamesARevocationOnceWithItsRankAndCause(t *testing.T) {
	expired, cancel := context.WithDeadline(context.Background(), time.Time{})
	defer cancel()
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	Run(t, 3, func(world *mpi.Comm) {
		for _, cause := range []struct {
			words  string
			revoke func(*mpi.Comm) error
		}{
			{"rank 2 called Revoke", (*mpi.Comm).Revoke},
			{"rank 2 cancelled a collective", func(c *mpi.Comm) error { return c.WithContext(cancelled).Barrier() }},
			{"rank 2 reached its deadline in a collective", func(c *mpi.Comm) error { return c.WithContext(expired).Barrier() }},
		} {
			c := Must(world.Dup())
			var requests []mpi.Request
			for tag := range 15 {
				requests = append(requests, mpi.Irecv(c, []int{0}, 2, tag), mpi.Issend(c, []int{0}, 2, 15+tag))
			}
			if world.Rank() == 2 {
				_ = cause.revoke(c) // its error is the cause
			}
			err := mpi.Waitall(requests...)
			Fails(err, mpi.ErrRevoked, cause.words)
			Expect(!strings.Contains(err.Error(), "\n"), "more than one error: %v", err)
		}
	})
}

func TestARevocationThatComesFirstKeepsItsCause(t *testing.T) {
	Goroutines(t, 2, func(world *mpi.Comm) {
		if world.Rank() == 0 {
			OK(Must(world.Dup()).Revoke())
			OK(mpi.Send(world, []int{}, 1, 0))
			return
		}
		Must(mpi.Recv(world, []int{}, 0, 0))
		Fails(Must(world.Dup()).Barrier(), mpi.ErrRevoked, "rank 0 called Revoke")
	})
}
