package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// revocation is the error of the operations on a revoked context. It never changes.
type revocation struct {
	reason reason
	peer   int    // the one that the reason is about
	name   string // of that peer
}

// reason is why a context is revoked. The numbers are part of the protocol.
type reason uint8

const (
	passedOn reason = iota // the first cause cannot be named here
	calledRevoke
	cancelledCollective
	missedDeadline
	failedCollective
	failedAttempt
	diedInAttempt
)

var reasonTexts = map[reason]string{
	passedOn:            "passed on the word",
	calledRevoke:        "called Revoke",
	cancelledCollective: "cancelled a collective",
	missedDeadline:      "reached its deadline in a collective",
	failedCollective:    "failed in a collective",
	failedAttempt:       "failed in the work of Resilient",
	diedInAttempt:       "died in the work of Resilient",
}

// forgottenRevocation stands in where only the fact has been kept.
var forgottenRevocation = &revocation{reason: passedOn, peer: NoPeer, name: "a rank"}

func (r *revocation) Error() string {
	return fmt.Sprintf("%v: %s %s", errs.Revoked, r.name, reasonTexts[r.reason])
}

func (*revocation) Unwrap() error { return errs.Revoked }

// reasonFor is that of a rank which gives up a collective with cause.
func reasonFor(cause error) reason {
	switch {
	case errors.Is(cause, context.DeadlineExceeded):
		return missedDeadline
	case errors.Is(cause, context.Canceled):
		return cancelledCollective
	}
	return failedCollective
}

func (e *Engine) newRevocation(why reason, peer int) *revocation {
	name := fmt.Sprint("rank ", peer)
	if e.inOtherJob(peer) && e.otherJobs.Describe != nil {
		name = e.otherJobs.Describe(peer)
	}
	return &revocation{why, peer, name}
}

// revocationWord encodes r for a peer, in 56 bits. Only the ranks of one job share
// their numbers, so for any other a word can name nobody but its sender.
func (e *Engine) revocationWord(r *revocation, to int) uint64 {
	switch {
	case r.peer == e.config.Self:
		return uint64(r.reason)
	case r.peer == NoPeer || e.inOtherJob(r.peer) || e.inOtherJob(to):
		return uint64(passedOn)
	}
	return uint64(r.peer+1)<<8 | uint64(r.reason)
}

// revocationIn decodes a peer's word about c, unless that has a revocation already.
func (e *Engine) revocationIn(word uint64, from int, c *Context) *revocation {
	if c.revoked.Load() {
		return c.revocation
	}
	if word>>8 != 0 {
		from = int(word>>8) - 1
	}
	return e.newRevocation(reason(word), from)
}

// earlyRevocations has those of the latest contexts that were revoked before their opening.
type earlyRevocations struct {
	entries [16]earlyRevocation
	added   uint
}

type earlyRevocation struct {
	context    uint64
	revocation *revocation
}

func (all *earlyRevocations) add(c *Context) {
	all.entries[all.added%uint(len(all.entries))] = earlyRevocation{c.id, c.revocation}
	all.added++
}

func (all *earlyRevocations) of(context uint64) *revocation {
	for _, entry := range all.entries {
		if entry.context == context && entry.revocation != nil {
			return entry.revocation
		}
	}
	return forgottenRevocation
}
