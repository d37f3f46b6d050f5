package mpitest

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"
	"testing"
)

// job gathers what the ranks of one run report, as far as they are in this process.
type job struct {
	t      *testing.T
	dir    func() string
	ctx    context.Context // done once the job has ended
	cancel context.CancelFunc
	board  board // empty unless the ranks are processes
	plot   *plot // nil unless the job outlives its ranks

	mu      sync.Mutex
	out     io.Writer
	so      outcome // far
	closed  bool    // t may have completed, and must not hear from a straggler
	playing map[int]bool
}

// outcome is what ranks have done to their test.
type outcome struct {
	failed, skipped bool
	ended           bool // one has ended the job
}

func newJob(t *testing.T, out io.Writer) *job {
	j := &job{t: t, out: out, dir: sync.OnceValue(t.TempDir), playing: map[int]bool{}}
	j.ctx, j.cancel = context.WithCancel(t.Context())
	return j
}

// fateOf returns nil if the job has no plot.
func (j *job) fateOf(rank int) *fate {
	if j.plot == nil {
		return nil
	}
	return &j.plot.fates[rank]
}

func (j *job) outcome() outcome {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.so
}

// report records what a rank says, unless the job has ended: it would then only be of the consequences.
func (j *job) report(text []byte, o outcome) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.so.ended || j.closed || j.board.read().ended {
		return
	}
	_, _ = j.out.Write(text) // as in the testing package
	if j.board != "" {
		j.board.post(o)
	}
	j.so = outcome{j.so.failed || o.failed, o.skipped, o.ended}
}

func (j *job) setPlaying(rank int, playing bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.playing[rank] = true
	if !playing {
		delete(j.playing, rank)
	}
}

func (j *job) stragglers() []int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Sorted(maps.Keys(j.playing))
}

func (j *job) close() {
	j.cancel()
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closed = true
}

// apply does to the test what its ranks did.
func (o outcome) apply(t *testing.T) {
	if o.failed {
		t.Fail()
	}
	if o.skipped {
		t.SkipNow()
	} else if o.ended {
		t.FailNow()
	}
}
