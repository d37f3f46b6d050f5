package engine

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// A rank cannot throttle what is on its way already, and a network holds many megabytes for each sender. So a sender
// puts a mark before each further stride of eager messages, but not until the mark before that has been answered.
// The answer is a frameThrottle, so only two strides can pass a budget. A stride's last message may overrun it.

const (
	minStride = 2 << 10
	maxStride = 1 << 20
)

// flight is the state of those marks between this rank and a peer.
type flight struct {
	room       int    // what is left of the stride
	unanswered bool   // our latest mark is
	ours       uint64 // the number of that one
	theirs     uint64 // and of the peer's latest
}

// flightCost is the most that a receiver charges for a message, but for rounding.
func flightCost(size int) int { return size + envelopeCost + recordCost }

// stride is endless on a link that is no network, as that is full soon enough.
func (e *Engine) stride(p *peer) int {
	if p.batchLimit == 0 {
		return math.MaxInt
	}
	return min(max(e.config.Budget/4, minStride), maxStride)
}

// mark begins a stride, ahead of the send that is first in p's outbox.
func (e *Engine) mark(p *peer) {
	p.room, p.unanswered = e.stride(p), true
	p.ours++
	item := e.newParcel(parcelControl)
	item.frame = transport.Frame{Header: transport.Header{Kind: frameMark, A: p.ours}}
	p.outbox.push(item)
	p.outbox.lastTo(0)
}

func (e *Engine) onMark(p *peer, number uint64) {
	p.theirs = number
	e.tellBudget(p)
}

func (e *Engine) onThrottle(p *peer, over accounts, answered uint64) {
	p.throttlesUs = over
	if p.unanswered && answered == p.ours {
		p.unanswered = false
		if p.inBacklog {
			e.mu.Need() // the poll that brought this may not flush
		}
	}
}
