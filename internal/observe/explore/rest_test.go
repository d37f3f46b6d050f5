package explore

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/mpi"
)

// The op of a nonblocking reduction gets a goroutine of its own, from the director or from the background goroutine.
func TestNoRankHasATurnWhileAnOpRuns(t *testing.T) {
	for name, meanwhile := range map[string]func(r mpi.Request, began *atomic.Bool){
		"tests": func(r mpi.Request, _ *atomic.Bool) {
			for done := false; !done; _, done, _ = r.Test() {
			}
		},
		"selects": func(r mpi.Request, _ *atomic.Bool) { <-r.Done() },
		"computes": func(_ mpi.Request, began *atomic.Bool) {
			for !began.Load() {
				runtime.Gosched()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := New(1, new(sync.Map))
			if turns := turnsDuringOp(t, d, meanwhile); turns != 0 && !d.Hurried() {
				t.Errorf("the other rank had %d turns", turns)
			}
		})
	}
}

// turnsDuringOp counts rank 1's polls while rank 0's op runs, whose operands are both there when the reduction starts.
func turnsDuringOp(t *testing.T, d *Director, meanwhile func(mpi.Request, *atomic.Bool)) (turns int64) {
	var polls atomic.Int64
	var began, ended atomic.Bool
	op := mpi.NewOp(func(_, _ []int32) {
		before := polls.Load()
		began.Store(true)
		time.Sleep(20 * time.Millisecond)
		turns = polls.Load() - before
		ended.Store(true)
	}, true)
	err := rank.LocalOn(d, 2, nil, func(core *comm.Comm) error {
		w, operand := (*mpi.Comm)(core), []int32{1}
		if w.Rank() == 0 {
			if _, err := mpi.Recv(w, operand, 1, 0); err != nil {
				return err
			}
			r := mpi.Ireduce(w, operand, []int32{0}, op, 0)
			meanwhile(r, &began)
			_, err := r.Wait()
			return err
		}
		_, err := mpi.Ireduce(w, operand, nil, op, 0).Wait()
		for err = errors.Join(err, mpi.Send(w, operand, 0, 0)); err == nil && !ended.Load(); polls.Add(1) {
			_, _, err = w.Iprobe(0, 0)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return turns
}

func TestGoroutinesCreatedElsewhereDoNotStallAJob(t *testing.T) {
	var over atomic.Bool
	var stranger sync.WaitGroup
	stranger.Go(func() {
		for !over.Load() {
			var child sync.WaitGroup
			child.Go(func() {})
			child.Wait()
			runtime.Gosched()
		}
	})
	err := rank.LocalOn(New(1, new(sync.Map)), 3, nil, func(core *comm.Comm) error { return (*mpi.Comm)(core).Barrier() })
	over.Store(true)
	stranger.Wait()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStallOfTheProcessUsesUpNoPatience(t *testing.T) {
	now := time.Now()
	watch := stopwatch{last: now}
	now = now.Add(time.Minute)
	stalled := watch.read(now)
	if stalled > sleepPatience/2 {
		t.Errorf("one gap counts as %v", stalled)
	}
	for want := stalled; want < 2*runPatience; {
		step := max(censusDelay, want/8) // as in awaitRest
		now, want = now.Add(step), want+step
		if got := watch.read(now); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
