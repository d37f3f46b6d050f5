package engine

import (
	"time"

	"github.com/tutti-mpi/tutti/internal/progress"
)

// A few nonblocking sends in a row, as in a halo exchange, each leave at once. Those that follow
// them closely wait in the outbox, so that a Batching link writes them together. They stay
// pending, so the next wait or test sends them, and so does the background goroutine once it gets a processor.
const (
	promptSends = 8
	// burstGap is several writes long. A program that sends more slowly computes in between, and gains nothing.
	burstGap = 50 * time.Microsecond
	// maxHold bounds the wait of a send while the burst goes on.
	maxHold = 200 * time.Microsecond
)

// burst counts the nonblocking sends to a peer that came close together, with no poll between them.
type burst struct {
	polls           uint64
	sends           int
	last, heldSince time.Duration
}

// gatherBurst comes before a nonblocking send.
func (e *Engine) gatherBurst(p *peer, size int) {
	if p.batchLimit == 0 {
		return
	}
	now := progress.Now()
	b := &p.burst
	if b.polls != e.mu.Polls || now-b.last > burstGap {
		if b.polls == e.mu.Polls && b.sends > promptSends && e.halted == nil {
			e.flushBacklog()
		}
		*b = burst{polls: e.mu.Polls}
	}
	b.last = now
	b.sends++
	switch {
	case b.sends <= promptSends || e.halted != nil || p.lost != nil:
	case size > p.batchLimit || p.inBacklog && now-b.heldSince > maxHold:
		e.flushBacklog()
		b.last = progress.Now() // a long write is no gap
		b.heldSince = b.last
	case !p.inBacklog:
		p.inBacklog, e.backlog, b.heldSince = true, append(e.backlog, p), now
		e.mu.Wake()
	}
}
