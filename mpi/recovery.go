package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/recovery"
)

// Resilient runs work, and again on the survivors each time that a rank dies. It returns the communicator
// on which all succeeded. Any other error of any rank ends it on all, with that error. Ranks die without
// ending the job only under "tutti run --survive". All ranks of c that live must call it.
//
// Each run gets a new communicator with c's context: a duplicate of c, or else its survivors in their order.
// A death or an error revokes that, along with the communicators, files and windows that were made from
// it, so no rank is left waiting. Work should then return its error, and start the next run from a state
// that the ranks share, such as a checkpoint. It must not communicate on c itself, which is never revoked.
//
// A rank whose work has failed returns its own error, unless that only tells of the revocation. The others
// get that of the lowest such rank, which [errors.Is] still matches. A panic goes on once they have heard of it.
// Like [Comm.Agree], Resilient waits for the other ranks whatever becomes of the context.
func Resilient(c *Comm, work func(c *Comm) error) (*Comm, error) {
	if work == nil {
		return nil, c.core().Explain("Resilient", errs.New(errs.Arg, "the work is nil"))
	}
	last, err := recovery.Resilient(c.core(), "Resilient", func(c *comm.Comm) error { return work((*Comm)(c)) })
	return (*Comm)(last), err
}

// Failed returns the ranks of c that this rank knows to have died, in the order
// in which it learnt of it. Ranks die without ending the job only under "tutti run --survive".
//
// A call that needs a dead rank returns [ErrProcFailed]. So does every collective
// on its communicators, though one that was under way may succeed on some ranks.
func (c *Comm) Failed() (Group, error) {
	g, err := recovery.Failed(c.core(), "Failed")
	return Group(g), err
}

// AckFailed acknowledges the first n ranks of [Comm.Failed], or all if there
// are fewer, and returns how many are acknowledged by now. While a death is not,
// a receive or probe from [AnySource] that finds no message fails with [ErrProcFailed].
func (c *Comm) AckFailed(n int) (acked int, err error) {
	return recovery.AckFailed(c.core(), "AckFailed", n)
}

// StayPending has an [Irecv] or [RecvInit] from [AnySource] outlast a member's death, as in ULFM. While
// that is not acknowledged and no message has matched, a wait or a test returns [ErrProcFailedPending] at once, and
// [Request.Done] is closed. The request keeps its place and its buffer: wait again after [Comm.AckFailed], or cancel it.
func StayPending() Option { return Option(option.NewFlag(option.StayPending)) }

// Revoked reports whether word of a [Comm.Revoke] has reached this rank.
func (c *Comm) Revoked() bool { return c.core().Revoked() }

// Agree returns the bitwise and of the flags of the ranks that live, and perhaps
// of some that died during the call. All survivors get the same result and the
// same error: [ErrProcFailed], beside a valid result, if a rank has died and any of them had not acknowledged that.
//
// It works on a revoked communicator, and ignores c's context. Calls of Agree
// and [Comm.Shrink] match in their own order. On an intercommunicator
// the result is that of the remote group's flags, and both groups get the same error.
func (c *Comm) Agree(flag int) (int, error) {
	err := recovery.Iagree(c.core(), "Agree", &flag).Wait().Err
	return flag, err
}

// Iagree is [Comm.Agree] that returns at once. The flag holds the result when the request has completed.
func (c *Comm) Iagree(flag *int) Request { return Request(recovery.Iagree(c.core(), "Iagree", flag)) }

// Shrink returns a communicator of the ranks of c that live, in their order.
// All survivors call it, and get the same members: none that any of them knew
// to be dead, but perhaps one that has just died. [Comm.Revoke] does not
// make it fail, and neither does a death under "tutti run --survive".
//
// An intercommunicator gives another, or [ErrComm] if none of its remote group lives.
func (c *Comm) Shrink(opts ...Option) (*Comm, error) {
	return c.construct("Shrink", opts, func(call string, info Info) (*comm.Comm, error) { return recovery.Shrink(c.core(), call, info) })
}

// Ishrink is [Comm.Shrink] that returns at once. Leave the communicator alone
// until the request has completed. If that fails, it acts as a nil one.
func (c *Comm) Ishrink(opts ...Option) (*Comm, Request) {
	set, err := option.Parse(opts, option.WithInfo)
	if err != nil {
		return nil, Request(c.core().Finished("Ishrink", err))
	}
	made, h := recovery.Ishrink(c.core(), "Ishrink", set.Info)
	return (*Comm)(made), Request(h)
}
