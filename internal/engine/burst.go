package engine

// A few nonblocking sends in a row, as in a halo exchange, each leave at once. Those that follow
// them wait in the outbox, so that a Batching link writes them together. They stay
// pending, so the next wait or test sends them, and so does the background goroutine once it gets a processor.
const (
	promptSends = 8
	maxGathered = 256
)

// burst counts the short nonblocking sends to a peer since the last poll.
type burst struct {
	polls uint64
	sends int
}

// gatherBurst comes before a nonblocking send.
func (e *Engine) gatherBurst(op *Op) {
	if op.Peer >= len(e.peers) || e.peers[op.Peer] == nil || e.peers[op.Peer].batchLimit == 0 {
		return
	}
	p := e.peers[op.Peer]
	if p.burst.polls != e.polls {
		p.burst = burst{polls: e.polls}
	}
	switch p.burst.sends++; {
	case p.burst.sends <= promptSends || e.halted != nil || p.lost != nil:
	case op.Buf.Size() > p.batchLimit || p.burst.sends%maxGathered == 0:
		e.flushBacklog()
	case !p.inBacklog:
		p.inBacklog, e.backlog = true, append(e.backlog, p)
		e.wake()
	}
}
