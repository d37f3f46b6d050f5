package mpi_test

import (
	"cmp"
	"errors"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// outlast runs work again on the ranks that are left, until none has died during it.
// Any other failure of work, on any rank, is an error on all.
func outlast(c *mpi.Comm, work func(*mpi.Comm) error) error {
	const finished, faultless = 1, 2
	for {
		failure := work(c)
		flags := finished | faultless
		if failure != nil {
			flags = 0
			if errors.Is(failure, mpi.ErrProcFailed) || errors.Is(failure, mpi.ErrRevoked) {
				flags = faultless
			}
			failure = errors.Join(failure, c.Revoke())
		}
		flags, err := c.Agree(flags)
		if err == nil && flags&finished != 0 {
			return nil
		}
		if flags&faultless == 0 || !errors.Is(err, mpi.ErrProcFailed) {
			return cmp.Or(failure, errors.Join(errors.New("the work failed on another rank"), err))
		}
		if c, err = c.Shrink(); err != nil {
			return err
		}
	}
}

func TestThePageHasTheLoopThatIsTested(t *testing.T) {
	read := func(name string) string { return strings.ReplaceAll(string(Must(os.ReadFile(name))), "\r", "") }
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(read("../docs/failures.md"))[1]
	if !strings.Contains(code, "func outlast(") || !strings.Contains(read("recovery_loop_test.go"), code) {
		t.Fatalf("the loop of docs/failures.md is not the one in this file:\n%s", code)
	}
}

func TestTheLoopOutlastsDeaths(t *testing.T) {
	Survive(t, 4, []int{0, 2}, func(world *mpi.Comm, die func()) {
		sum := 0
		OK(outlast(world, func(c *mpi.Comm) (err error) {
			if world.Rank() == 0 {
				die()
			}
			sum, err = mpi.AllreduceOne(c, world.Rank(), mpi.Sum)
			if world.Rank() == 2 && c.Size() == 3 {
				die()
			}
			return err
		}))
		Equal(sum, 1+3)
	})
}

func TestTheLoopReportsAnErrorOnAllRanks(t *testing.T) {
	// Rank 1 fails once, while the others wait for it or when they need it no more.
	failOnce := func(world *mpi.Comm, waitedFor bool) {
		rounds := 0
		err := outlast(world, func(c *mpi.Comm) error {
			rounds++
			if world.Rank() == 1 && rounds == 1 {
				return os.ErrPermission
			}
			if waitedFor {
				return c.Barrier()
			}
			return nil
		})
		Expect(err != nil && errors.Is(err, os.ErrPermission) == (world.Rank() == 1), "got %v", err)
	}
	for name, waitedFor := range map[string]bool{"waited for": true, "alone": false} {
		t.Run(name, func(t *testing.T) { Run(t, 3, func(world *mpi.Comm) { failOnce(world, waitedFor) }) })
		t.Run(name+" beside a death", func(t *testing.T) {
			Survive(t, 4, []int{3}, func(world *mpi.Comm, die func()) {
				if world.Rank() == 3 {
					die()
				}
				failOnce(world, waitedFor)
			})
		})
	}
}

func TestLocalOutlivesAFailureAndReturnsIt(t *testing.T) {
	for name, c := range map[string]struct {
		end  func() error
		want error
	}{
		"error": {func() error { return os.ErrPermission }, os.ErrPermission},
		"panic": {func() error { panic(os.ErrInvalid) }, os.ErrInvalid},
		"death": {func() error { runtime.Goexit(); return nil }, nil},
	} {
		var wentOn atomic.Int32
		err := mpi.Local(3, func(world *mpi.Comm) error {
			if world.Rank() == 0 {
				return c.end()
			}
			OK(outlast(world, (*mpi.Comm).Barrier))
			wentOn.Add(1)
			return nil
		}, mpi.WithInfo(mpi.Info{"tutti_survive": "on"}))
		if !errors.Is(err, c.want) || wentOn.Load() != 2 {
			t.Errorf("%s: %d ranks went on, and Local returned %v", name, wentOn.Load(), err)
		}
	}
}
