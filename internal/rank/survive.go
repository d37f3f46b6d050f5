package rank

import (
	"errors"
	"fmt"
	"os"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

var errDied = errors.New("it has died")

// errGoexit is how a rank that is a goroutine is killed.
var errGoexit = errors.New("its goroutine exited without returning")

func bury(e *engine.Engine, peer int) {
	e.Bury(peer, errDied)
}

// lose makes a rank that has failed dead to the others, unless it is the last. It reports whether it has.
func (j *localJob) lose(rank int, cause error) bool {
	if !j.ranks[rank].Survives || errors.Is(cause, errs.ProcAborted) || int(j.lost.Add(1)) == len(j.ranks) {
		return false
	}
	if !errors.Is(cause, errGoexit) {
		j.outlived.CompareAndSwap(nil, new(fmt.Errorf("rank %d: %w", rank, cause)))
	}
	fmt.Fprintf(os.Stderr, "tutti: rank %d failed, and the job goes on without it: %v\n", rank, cause)
	j.bury(rank)
	return true
}

func (j *localJob) kill(rank int) {
	j.killed.Store(rank, nil)
	j.lost.Add(1)
	j.bury(rank)
}

func (j *localJob) isKilled(rank int) bool {
	_, killed := j.killed.Load(rank)
	return killed
}

// bury fails the rank's operations last, as stop does: when no peer can be copying their buffers.
func (j *localJob) bury(rank int) {
	dead := j.ranks[rank].Engine
	dead.Halt(errs.New(errs.ProcAborted, "this rank has failed"))
	for _, p := range j.ranks {
		bury(p.Engine, rank)
	}
	dead.FailAll()
}
