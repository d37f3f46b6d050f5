package mpi

import (
	"context"
	"log/slog"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/session"
)

// Special values of ranks and tags.
const (
	// AnySource lets a receive match a message from any rank.
	AnySource = comm.AnySource
	// AnyTag lets a receive match a message with any tag.
	AnyTag = comm.AnyTag
	// ProcNull is a rank with which every send and receive completes at once, moving nothing.
	ProcNull = comm.ProcNull
	// Undefined stands for no rank, index or count.
	Undefined = comm.Undefined
	// MaxTag is the largest tag. The smallest is 0.
	MaxTag = comm.MaxTag
)

// Comm is a communicator: a set of ranks, with a space of messages of its own
// (MPI 5.0, chapter 7).
type Comm comm.Comm

func (c *Comm) core() *comm.Comm { return (*comm.Comm)(c) }

// Rank returns the caller's number in c, from 0 to Size()-1.
func (c *Comm) Rank() int { return c.core().Rank() }

// Size returns the number of ranks in c.
func (c *Comm) Size() int { return c.core().Size() }

// LogValue makes [log/slog] show c as a group of its name, the caller's rank and its size.
func (c *Comm) LogValue() slog.Value {
	if c.Size() == 0 {
		return slog.AnyValue(nil)
	}
	return slog.GroupValue(slog.String("name", c.core().Title()), slog.Int("rank", c.Rank()), slog.Int("size", c.Size()))
}

// Session returns the session from which c derives.
func (c *Comm) Session() *Session { return (*Session)(session.Of(c.core())) }

// WithContext returns the same communicator, whose calls and requests end when
// ctx does. Communicators that are made from it do not inherit ctx.
//
// Only an operation that has not matched is withdrawn, and its error matches
// ctx.Err(); a matched one finishes. Ending a collective revokes the
// communicator, so that no peer is left waiting.
func (c *Comm) WithContext(ctx context.Context) *Comm { return (*Comm)(c.core().WithContext(ctx)) }

// Revoke makes every operation on c that has not matched, and every later one,
// fail with [ErrRevoked] on all its ranks. One rank's call is enough.
func (c *Comm) Revoke() error { return c.core().Revoke("Revoke") }

// Abort ends the whole job with the exit code, and does not return. Under
// [Local] it ends the calling goroutine instead of the process.
func (c *Comm) Abort(code int) { panic(c.core().Explain("Abort", session.Abort(c.core(), code))) }
