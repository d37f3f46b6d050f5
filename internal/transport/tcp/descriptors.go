package tcp

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/tutti-mpi/tutti/internal/ulimit"
)

// A process that is out of descriptors may soon close some. If it does not, the
// fault is its own, and must not pass for the death or the silence of a peer.

// shortage is a run of calls that have failed for want of a descriptor.
type shortage struct{ tries int }

// wait pauses before another try. It returns false if the run is too long, or ctx has ended.
func (s *shortage) wait(ctx context.Context, limits limits) bool {
	s.tries++
	return s.tries <= limits.fileTries && sleep(ctx, stagger)
}

// sleep reports whether ctx has outlived the pause.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// withDescriptor repeats a call that opens a descriptor, while there is hope of one.
func withDescriptor[T any](ctx context.Context, t *Transport, doing string, open func() (T, error)) (T, error) {
	var short shortage
	for {
		result, err := open()
		if !ulimit.OutOfFiles(err) {
			return result, err
		}
		if short.wait(ctx, t.limits) {
			continue
		}
		if ctx.Err() == nil {
			t.config.OutOfFiles(fileError(doing, err))
		}
		return result, ulimit.Explain(err)
	}
}

func fileError(doing string, cause error) error {
	return ulimit.Explain(fmt.Errorf("cannot %s: %w", doing, cause))
}

func complain(err error) { fmt.Fprintln(os.Stderr, "tutti:", err) }
