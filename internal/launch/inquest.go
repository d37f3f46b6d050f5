//go:build unix

package launch

import (
	"fmt"
	"slices"
	"time"

	"github.com/tutti-mpi/tutti/internal/observe/hang"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// answerPatience is how long the ranks have to say what they do.
const answerPatience = 2 * time.Second

// explained adds to the reason for ending the job what each rank is doing. It
// adds nothing if the job is ending anyway, or if none of its ranks can be asked.
func (c *coordinator) explained(reason *Failure) *Failure {
	if c.stage != running {
		return reason
	}
	asked := make([]bool, len(c.processes))
	for rank := range asked {
		b, own := c.broodOf(rank)
		asked[rank] = !b.abandoned && b.server.AskToDescribe(own)
	}
	if !slices.Contains(asked, true) {
		return reason
	}
	c.awaitAnswers(asked)
	slices.Sort(c.departed)
	states := make([]hang.State, len(asked))
	for rank := range states {
		states[rank] = c.stateOf(rank, asked[rank])
	}
	reason.Err = fmt.Errorf("%w\n%s", reason.Err, hang.Table(states[:c.broods[0].size]))
	for _, b := range c.broods[1:] {
		if end := b.first + b.size; end <= len(asked) && slices.Contains(asked[b.first:end], true) {
			reason.Err = fmt.Errorf("%w\nspawned job %d:\n%s", reason.Err, b.number, hang.Table(states[b.first:end]))
		}
	}
	return reason
}

// awaitAnswers serves the job meanwhile. A signal waits in its channel.
func (c *coordinator) awaitAnswers(asked []bool) {
	deadline := time.After(answerPatience)
	for rank := 0; rank < len(asked) && c.stage == running; {
		b, own := c.broodOf(rank)
		if _, answered := b.server.Description(own); !asked[rank] || answered || b.server.Buried(own) || slices.Contains(c.departed, rank) {
			rank++
			continue
		}
		select {
		case handle := <-c.reports.queue:
			handle()
		case <-deadline:
			return
		}
	}
}

func (c *coordinator) stateOf(rank int, asked bool) hang.State {
	b, own := c.broodOf(rank)
	text, answered := b.server.Description(own)
	_, departed := slices.BinarySearch(c.departed, rank)
	doing := "runs another MPI library"
	switch phase := c.phaseOf(rank); {
	case b.server.Buried(own):
		return hang.State{Dead: true, Doing: "was lost, and the job went on without it"}
	case departed:
		doing = "has exited"
	case phase == pmi.Silent:
		doing = "has not called Init"
	case phase == pmi.Finalized:
		doing = "has returned from Finalize"
	case !asked:
	case !answered:
		doing = "does not answer: it is stopped, or out of reach"
	case len(text) == 0:
		doing = "in Init"
	default:
		if state, err := hang.Decode(text); err == nil {
			return state
		}
		doing = "runs another version of Tutti"
	}
	return hang.State{Doing: doing}
}
