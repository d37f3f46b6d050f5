package recovery

import (
	"errors"
	"fmt"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// Resilient runs work in attempts, until one has ended with no death or with an error that no death explains.
//
// One agreement before each attempt, and one after the last, settles who lives and who has failed. They
// are held on c, which the work never has: so they stay in step wherever the ranks have left that.
func Resilient(c *comm.Comm, call string, work func(*comm.Comm) error) (*comm.Comm, error) {
	r := &series{c: c, call: call}
	last, err := r.agree(nil)
	for err == nil {
		var attempt *comm.Comm
		if attempt, err = last.survivors(c, nil); err != nil {
			return nil, c.Explain(call, err)
		}
		attempt = attempt.WithContext(c.Origin("").Ctx)
		var again bool
		if last, again, err = r.try(attempt, last, work); err == nil && !again {
			return attempt, nil
		}
	}
	return nil, err
}

// series is one rank's call of Resilient.
type series struct {
	c    *comm.Comm
	call string
}

// agree returns the task of the next agreement, once that has its decision.
func (r *series) agree(own error) (decided *task, err error) {
	var b ballot
	if own != nil {
		b.fault = encodeFault(own, rollOf(r.c).place)
	}
	h := start(r.c, r.call, b, func(t *task) error {
		decided = t
		return nil
	})
	err = h.Wait().Err
	return decided, err
}

// try runs work on the survivors of the agreement before, and returns the agreement after.
func (r *series) try(attempt *comm.Comm, before *task, work func(*comm.Comm) error) (after *task, again bool, err error) {
	attempt.Record().BeginAttempt(attempt.Peers())
	returned := false
	defer func() {
		if returned {
			return
		}
		// A goroutine that exits stands for a kill, and has no vote.
		if p := recover(); p != nil {
			_, _, _ = r.settle(attempt, before, fmt.Errorf("panic: %v", p)) // the panic says it all
			panic(p)
		}
	}()
	var own error
	if before.decision.dead.Sign() == 0 {
		own = r.c.Explain(r.call, attempt.TakeAfter(r.c))
	}
	if own == nil {
		own = work(attempt)
	}
	returned = true
	return r.settle(attempt, before, own)
}

// settle ends an attempt in which this rank's work has ended with own.
func (r *series) settle(attempt *comm.Comm, before *task, own error) (after *task, again bool, err error) {
	attempt.Record().LeaveAttempt(own != nil)
	if after, err = r.agree(own); err != nil {
		if own != nil && gradeOf(own) != aftermath {
			err = own
		}
		discard(attempt)
		return nil, false, err
	}
	worst := fault(after.decision.fault)
	again = after.decision.dead.Cmp(before.decision.dead) != 0 && !worst.is(original)
	switch {
	case again:
	case len(worst) == 0:
		attempt.Record().EndAttempt()
		return after, false, nil
	case own != nil && !worst.is(aftermath) && worst.is(gradeOf(own)), worst.place() == after.roll.place:
		err = own
	default:
		err = r.c.Explain(r.call, fmt.Errorf("%s failed: %w", after.roll.name(worst.place()), worst.decode()))
	}
	discard(attempt)
	return after, again, err
}

// discard frees an attempt that has failed. It returns when none of the operations
// that the work has left behind can touch a buffer, which the next attempt may use again.
func discard(attempt *comm.Comm) {
	attempt.Record().LeaveAttempt(true)
	for _, context := range append(attempt.Record().EndAttempt(), attempt.Context()) {
		attempt.Engine().Drain(context)
	}
	if attempt.Usable() { // the work may have freed it
		attempt.Untie()
		_ = errors.Join(attempt.DiscardAttributes(), attempt.Free("")) // the attempt's own error is the one to tell
	}
}
