package recovery

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// An agreement gives all surviving ranks one decision, whichever others die and when.
//
// The lowest rank that lives is the coordinator. It asks every other for its vote,
// merges them, and announces the decision. If it dies, the next one starts over,
// but keeps a decision that any rank has got already; and a rank that has heard
// from a later coordinator ignores all earlier ones. That is safe because a rank is
// taken for dead only when it is. A rank returns with the decision, yet answers
// until the coordinator says that all have it.
// Cost: the coordinator exchanges five messages with each rank, of which a call waits for three.

// vote is one rank's, or the merger of all.
type vote struct {
	flags       [2]int64 // of each side, see roll
	dead, acked *big.Int // sets of ranks
}

func (v *vote) merge(other vote) {
	v.flags[0] &= other.flags[0]
	v.flags[1] &= other.flags[1]
	v.dead, v.acked = new(big.Int).Or(v.dead, other.dead), new(big.Int).And(v.acked, other.acked)
}

// The kinds of message.
const (
	askVote  = iota // from the coordinator
	castVote        // to it
	announce        // the decision, from the coordinator or to it
	confirm         // to the coordinator: this rank has the decision
	release         // from the coordinator: all have
)

// message is one about an agreement.
type message struct {
	id         uint64
	kind, rank int
	vote
}

func (m *message) encode() []byte {
	dead := m.dead.Bytes()
	b := make([]byte, 0, messageHead+2*len(dead))
	for _, word := range [...]uint64{m.id, uint64(m.kind), uint64(m.rank), uint64(len(dead)), uint64(m.flags[0]), uint64(m.flags[1])} {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return slices.Concat(b, dead, m.acked.Bytes())
}

const messageHead = 6 * 8

func decodeMessage(b []byte) (m message, ok bool) {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
	if len(b) < messageHead || word(3) > uint64(len(b)-messageHead) {
		return m, false
	}
	sets := b[messageHead:]
	dead, acked := new(big.Int).SetBytes(sets[:word(3)]), new(big.Int).SetBytes(sets[word(3):])
	return message{word(0), int(word(1)), int(word(2)), vote{[2]int64{int64(word(4)), int64(word(5))}, dead, acked}}, true
}

// agreement is one rank's part. Until the rank has voted, it knows only who has asked.
// The mutex of the rank's agreements guards it.
type agreement struct {
	id      uint64
	members []int // peer numbers; nil until the rank has voted
	rank    int
	vote    vote                   // its own, with those that it has merged; or the decision
	decided bool                   // vote is the decision, and never changes again
	deliver func(e *engine.Engine) // gives the decision to the call that waits

	coordinator, coordinatorPeer int          // the latest that it has heard from; the peer is NoPeer before any
	awaited                      map[int]bool // not nil once this rank is the coordinator: the ranks whose answer is due
	announced                    bool         // this rank, as the coordinator, has sent the decision
}

// table is the agreements that a rank takes part in, by id.
type table map[uint64]*agreement

func (all table) find(id uint64) *agreement {
	if all[id] == nil {
		all[id] = &agreement{id: id, coordinatorPeer: engine.NoPeer}
	}
	return all[id]
}

func (a *agreement) send(e *engine.Engine, peer, kind int) {
	e.Ask(peer, engine.RecoveryContext, (&message{a.id, kind, a.rank, a.vote}).encode())
}

func (a *agreement) answer(e *engine.Engine) {
	switch {
	case a.members == nil || a.coordinatorPeer == engine.NoPeer:
	case a.decided:
		a.send(e, a.coordinatorPeer, announce)
	default:
		a.send(e, a.coordinatorPeer, castVote)
	}
}

func (a *agreement) decide(e *engine.Engine, decision vote) {
	if a.decided {
		return
	}
	a.vote, a.decided = decision, true
	for rank, peer := range a.members {
		if decision.dead.Bit(rank) != 0 {
			e.Bury(peer, errReportedDead)
		}
	}
	a.deliver(e)
}

var errReportedDead = errs.New(errs.Other, "another rank has seen it die")

// handle takes a message, or news of a death.
func (all table) handle(e *engine.Engine, from int, request []byte) {
	m, ok := decodeMessage(request)
	if !ok { // news of a death
		for _, a := range all {
			all.coordinate(e, a)
		}
		return
	}
	a := all[m.id]
	switch {
	case m.kind == release:
		delete(all, m.id)
	case m.kind == askVote:
		a = all.find(m.id)
		if m.rank >= a.coordinator {
			a.coordinator, a.coordinatorPeer = m.rank, from
			a.answer(e)
		}
	case a == nil || a.members == nil:
		if m.kind == announce { // from a new coordinator, to a rank that the old one had let go
			e.Ask(from, engine.RecoveryContext, (&message{m.id, confirm, 0, m.vote}).encode())
		}
	case a.awaited != nil:
		all.count(e, a, from, &m)
	case m.kind == announce && m.rank >= a.coordinator:
		a.coordinator, a.coordinatorPeer = m.rank, from
		a.decide(e, m.vote)
		a.send(e, from, confirm)
	}
}

// count takes an answer to the coordinator.
func (all table) count(e *engine.Engine, a *agreement, from int, m *message) {
	if !a.awaited[from] || a.announced != (m.kind == confirm) {
		return
	}
	delete(a.awaited, from)
	if m.kind == announce {
		a.decide(e, m.vote)
	} else if !a.decided {
		a.vote.merge(m.vote)
	}
	if len(a.awaited) == 0 {
		all.coordinate(e, a)
	}
}

// coordinate does what is due, if this rank is the coordinator.
func (all table) coordinate(e *engine.Engine, a *agreement) {
	if a.members == nil || slices.ContainsFunc(a.members[:a.rank], func(peer int) bool { return !e.IsLost(peer) }) {
		return
	}
	if a.awaited == nil {
		a.awaited = map[int]bool{}
		if !a.decided {
			a.sendToAll(e, askVote)
		}
	}
	for peer := range a.awaited {
		if e.IsLost(peer) {
			delete(a.awaited, peer)
		}
	}
	if len(a.awaited) == 0 && !a.announced {
		decision := a.vote
		decision.dead = new(big.Int).Or(decision.dead, a.lost(e))
		a.decide(e, decision)
		a.announced = true
		a.sendToAll(e, announce)
	}
	if len(a.awaited) == 0 {
		a.sendToAll(e, release)
		delete(all, a.id)
	}
}

func (a *agreement) sendToAll(e *engine.Engine, kind int) {
	for _, peer := range a.members[a.rank+1:] {
		if !e.IsLost(peer) {
			a.awaited[peer] = true
			a.send(e, peer, kind)
		}
	}
}

func (a *agreement) lost(e *engine.Engine) *big.Int {
	set := new(big.Int)
	for rank, peer := range a.members {
		if e.IsLost(peer) {
			set.SetBit(set, rank, 1)
		}
	}
	return set
}
