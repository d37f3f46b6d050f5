package rank

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// lossGrace lets the launcher, or the program's own error, end the job first: they know the exit code.
const lossGrace = 2 * time.Second

// pmiLauncher is the launcher of a rank that is a process.
type pmiLauncher struct {
	client    *pmi.Client
	directory *directory
	leaving   atomic.Bool  // from Leaving until Resume
	finalized *atomic.Bool // from Finalize until Resume
	ending    sync.Once    // the first loss starts the timer
}

func (l *pmiLauncher) Resume() error {
	l.leaving.Store(false)
	l.finalized.Store(false)
	return l.client.Reopen()
}

func (l *pmiLauncher) Leaving() { l.leaving.Store(true) }

func (l *pmiLauncher) Failing() {
	l.client.FlushProfiles()
	l.client.AwaitOutput()
}

// Finalize first waits for the others where a death may leave them in need of this rank's answer.
func (l *pmiLauncher) Finalize() error {
	if l.client.Survives() {
		if err := l.client.Barrier(); err != nil {
			return err
		}
	}
	l.finalized.Store(true)
	return l.client.Finalize()
}

func (l *pmiLauncher) Abort(code int) {
	saveTraceOfAbort(l.client.Rank(), code)
	l.client.Abort(code)
	os.Exit(exitCode(code))
}

// failToJoin ends the job, unless the launcher will when this rank exits: the others wait in its barrier.
func failToJoin(client *pmi.Client, cause error) error {
	err := fmt.Errorf("rank %d: %w", client.Rank(), ulimit.Explain(cause))
	if !client.Watched() {
		fmt.Fprintln(os.Stderr, "tutti: joining the job:", err)
		client.Abort(1)
		os.Exit(1)
	}
	return err
}

// failRank returns what ends a rank with a fault of its own, which no call can return and no peer is to blame for.
func failRank(client *pmi.Client) func(error) {
	var first sync.Once
	return func(cause error) {
		first.Do(func() {
			fmt.Fprintf(os.Stderr, "tutti: rank %d: %v\n", client.Rank(), cause)
			if !client.Watched() {
				client.Abort(1)
			}
			os.Exit(1)
		})
	}
}

// lost ends a job that cannot outlive a rank, which not every launcher would, and none can for a cut link.
func (l *pmiLauncher) lost(peer int, cause error) {
	if l.leaving.Load() { // peers may exit now
		return
	}
	if l.client.Survives() {
		l.client.Lost(peer)
		return
	}
	l.ending.Do(func() {
		time.AfterFunc(lossGrace, func() {
			if l.client.Reprieved() { // this rank may be saving, as the peer has
				return
			}
			self := l.client.Rank()
			loss := fmt.Errorf("%s lost %s: %w", l.directory.describe(self), l.directory.describe(peer), cause)
			fmt.Fprintln(os.Stderr, "tutti:", loss)
			SaveTrace(loss)
			l.Abort(1)
		})
	})
	l.client.Lost(peer) // after the timer has started, since the launcher may be out of reach too
}

func (d *directory) describe(rank int) string {
	return fmt.Sprintf("rank %d on %s", rank, d.Hosts[d.hostOf(rank)].Name)
}
