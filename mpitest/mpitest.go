// Package mpitest runs a test on several ranks under go test, with no launcher.
//
//	func TestSum(t *testing.T) {
//		mpitest.Run(t, 4, func(t testing.TB, world *mpi.Comm) {
//			sum := []int{world.Rank()}
//			if err := mpi.Allreduce(world, sum, sum, mpi.Sum); err != nil || sum[0] != 6 {
//				t.Fatal(sum, err)
//			}
//		})
//	}
//
// [Run] makes the ranks goroutines, and [Processes] makes them processes.
// [Explore] runs them many times, in different orders that MPI allows. In all
// three the checker is on, unless TUTTI_CHECK says otherwise, and a mistake
// that it finds fails the test. [Kill] has the same three lose ranks at seeded moments.
//
// Each rank has a testing.TB of its own, which names the rank in its messages.
// Fatal, Skip and a panic end the job: the calls of the other ranks return
// mpi.ErrProcAborted, their Context is cancelled, and what they report from
// then on is dropped. A rank's Cleanup functions run when its function has
// returned, and may still communicate.
package mpitest

import (
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/observe/explore"
	"github.com/tutti-mpi/tutti/internal/observe/hang"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// stragglerLimit is how long ranks get to return once their job has ended. It cannot unblock one that waits outside MPI.
const stragglerLimit = 10 * time.Second

// Run runs f on n ranks that are goroutines, and returns when all have finished.
func Run(t *testing.T, n int, f func(t testing.TB, world *mpi.Comm)) {
	t.Helper()
	if testjob.InRank() {
		return
	}
	j := newJob(t, t.Output())
	if err := j.runLocal(n, nil, f); err != nil {
		t.Fatal(err)
	}
	j.outcome().apply(t)
}

// Dir returns an empty folder that all ranks of a job share, given the
// testing.TB of one. It is removed when the test ends. TempDir, by contrast,
// gives each rank another.
func Dir(t testing.TB) string {
	t.Helper()
	r, ok := t.(*rankT)
	if !ok {
		t.Fatal("mpitest.Dir needs the testing.TB that was passed to a rank")
	}
	return r.job.dir()
}

// checkSetting returns the value of TUTTI_CHECK for a test's ranks.
func checkSetting() string {
	if setting := os.Getenv("TUTTI_CHECK"); setting != "" {
		return setting
	}
	return "on"
}

// runLocal returns the failure of the job, unless a rank has reported that itself. The director may be nil.
func (j *job) runLocal(n int, director *explore.Director, f func(t testing.TB, world *mpi.Comm)) error {
	defer j.close()
	result := make(chan error, 1)
	var stage rank.Stage
	if director != nil {
		stage = director
	}
	info := map[string]string{"tutti_check": checkSetting()}
	var prepare func(p *comm.Process, kill func())
	if j.plot != nil {
		info["tutti_survive"] = "on"
		prepare = func(p *comm.Process, kill func()) { j.doom(p, kill, director) }
	}
	go func() {
		result <- rank.LocalMortal(stage, prepare, n, info, func(world *comm.Comm) error {
			defer j.plot.leave(world.Rank())
			j.play((*mpi.Comm)(world), f)
			return nil
		})
	}()
	var err error
	select {
	case err = <-result:
	case <-j.ctx.Done():
		select {
		case err = <-result:
		case <-time.After(stragglerLimit):
			return fmt.Errorf("the job has ended, but after %v the ranks %v have not returned; one that waits outside MPI should also wait for t.Context()",
				stragglerLimit, j.stragglers())
		}
	}
	if j.outcome().ended && errors.Is(err, mpi.ErrProcAborted) {
		return nil
	}
	return err
}

// doom attaches the job's plot to a rank that is a goroutine. If it dies, it stands still until the survivors have returned.
func (j *job) doom(p *comm.Process, kill func(), director *explore.Director) {
	rank := p.Engine.Self()
	j.plot.attach(p, func(news string) {
		j.report(fmt.Appendf(nil, "rank %d: %s\n", rank, news), outcome{})
		kill()
		if director != nil {
			director.Retire(rank)
		}
	}, func() { hang.Park(j.plot.over) })
}
