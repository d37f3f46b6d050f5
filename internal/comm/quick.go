package comm

import (
	"runtime"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// These try the engine's quick paths, for a standard send or a receive of
// contiguous bytes. They decline whatever is unusual, errors included.

func (c *Comm) quick(rank, tag int) bool {
	return c != nil && c.state != nil && c.ctx == nil && !c.state.observed && uint(rank) < uint(len(c.state.targets)) && uint(tag) <= MaxTag &&
		!c.session.finalized.Load() && !c.state.freed.Load()
}

// SendQuick reports whether it has sent the data.
func (c *Comm) SendQuick(data []byte, dest, tag int) bool {
	if !c.quick(dest, tag) {
		return false
	}
	s := c.state
	return s.engine.SendQuick(s.targets[dest], match.Key{Context: s.context, Source: int32(s.party.Rank), Tag: int32(tag)}, data)
}

// IsendQuick returns the null request if it has not sent the data.
func (c *Comm) IsendQuick(data []byte, dest, tag int) engine.Handle {
	if !c.quick(dest, tag) {
		return engine.Handle{}
	}
	s := c.state
	return s.engine.IsendQuick(s.targets[dest], match.Key{Context: s.context, Source: int32(s.party.Rank), Tag: int32(tag)}, data)
}

// IrecvQuick returns the null request if it has not posted the receive.
func (c *Comm) IrecvQuick(call string, into []byte, unit, source, tag int) engine.Handle {
	if !c.quick(source, tag) {
		return engine.Handle{}
	}
	s := c.state
	h := s.engine.IrecvQuick(call, s.party.Rank, s.targets[source], match.Key{Context: s.context, Source: int32(source), Tag: int32(tag)}, into, unit)
	runtime.KeepAlive(s)
	return h
}

// RecvQuick reports whether it has received a message, and its length.
func (c *Comm) RecvQuick(into []byte, source, tag int) (n int, received bool) {
	if !c.quick(source, tag) {
		return 0, false
	}
	s := c.state
	return s.engine.RecvQuick(s.targets[source], match.Key{Context: s.context, Source: int32(source), Tag: int32(tag)}, into)
}
