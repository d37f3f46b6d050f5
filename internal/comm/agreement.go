package comm

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// An agreement gives all surviving ranks one verdict, whichever others die and when.
//
// The lowest rank that lives is the chair. It asks every other for its vote,
// merges them, and announces the verdict. If it dies, the next one starts over,
// but keeps a verdict that any rank has got already; and a rank that has heard
// from a later chair ignores all earlier ones. That is safe because a rank is
// taken for dead only when it is. A rank returns with the verdict, yet answers
// until the chair says that all have it.
// Cost: the chair exchanges five messages with each rank, of which a call waits for three.

// vote is one rank's, or the merger of all.
type vote struct {
	flag        int64
	dead, acked *big.Int // sets of ranks
}

func (v *vote) merge(other vote) {
	v.flag &= other.flag
	v.dead, v.acked = new(big.Int).Or(v.dead, other.dead), new(big.Int).And(v.acked, other.acked)
}

// The kinds of motion.
const (
	askVote  = iota // from the chair
	castVote        // to it
	announce        // the verdict, from the chair or to it
	confirm         // to the chair: this rank has the verdict
	adjourn         // from the chair: all have
)

// motion is a message about an agreement.
type motion struct {
	id         uint64
	kind, rank int
	vote
}

func (m *motion) encode() []byte {
	dead := m.dead.Bytes()
	b := make([]byte, 0, motionHead+2*len(dead))
	for _, word := range [...]uint64{m.id, uint64(m.kind), uint64(m.rank), uint64(m.flag), uint64(len(dead))} {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return slices.Concat(b, dead, m.acked.Bytes())
}

const motionHead = 5 * 8

func decodeMotion(b []byte) (m motion, ok bool) {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
	if len(b) < motionHead || word(4) > uint64(len(b)-motionHead) {
		return m, false
	}
	sets := b[motionHead:]
	dead, acked := new(big.Int).SetBytes(sets[:word(4)]), new(big.Int).SetBytes(sets[word(4):])
	return motion{word(0), int(word(1)), int(word(2)), vote{int64(word(3)), dead, acked}}, true
}

// agreement is one rank's part. Until the rank has voted, it knows only who has asked.
type agreement struct {
	id      uint64
	members []int // peer numbers
	rank    int
	vote    vote // its own, with those that it has merged; or the verdict
	decided bool
	deliver func(e *engine.Engine)

	chair, chairPeer int          // the latest that it has heard from; the peer is NoPeer before any
	awaited          map[int]bool // not nil once this rank is the chair: the ranks whose answer is due
	announced        bool
}

// assembly is the agreements of a rank, by id. Process.agreeing guards it.
type assembly map[uint64]*agreement

func (all assembly) find(id uint64) *agreement {
	if all[id] == nil {
		all[id] = &agreement{id: id, chairPeer: engine.NoPeer}
	}
	return all[id]
}

func (a *agreement) send(e *engine.Engine, peer, kind int) {
	e.Ask(peer, engine.RecoveryContext, (&motion{a.id, kind, a.rank, a.vote}).encode())
}

func (a *agreement) answer(e *engine.Engine) {
	switch {
	case a.members == nil || a.chairPeer == engine.NoPeer:
	case a.decided:
		a.send(e, a.chairPeer, announce)
	default:
		a.send(e, a.chairPeer, castVote)
	}
}

func (a *agreement) decide(e *engine.Engine, verdict vote) {
	if a.decided {
		return
	}
	a.vote, a.decided = verdict, true
	for rank, peer := range a.members {
		if verdict.dead.Bit(rank) != 0 {
			e.Bury(peer, errReportedDead)
		}
	}
	a.deliver(e)
}

var errReportedDead = errs.New(errs.Other, "another rank has seen it die")

// hear takes a motion, or news of a death.
func (all assembly) hear(e *engine.Engine, from int, request []byte) {
	m, ok := decodeMotion(request)
	if !ok { // news of a death
		for _, a := range all {
			all.preside(e, a)
		}
		return
	}
	a := all[m.id]
	switch {
	case m.kind == adjourn:
		delete(all, m.id)
	case m.kind == askVote:
		if a = all.find(m.id); m.rank >= a.chair {
			a.chair, a.chairPeer = m.rank, from
			a.answer(e)
		}
	case a == nil || a.members == nil:
		if m.kind == announce { // from a new chair, to a rank that the old one had let go
			e.Ask(from, engine.RecoveryContext, (&motion{m.id, confirm, 0, m.vote}).encode())
		}
	case a.awaited != nil:
		all.count(e, a, from, &m)
	case m.kind == announce && m.rank >= a.chair:
		a.chair, a.chairPeer = m.rank, from
		a.decide(e, m.vote)
		a.send(e, from, confirm)
	}
}

// count takes an answer to the chair.
func (all assembly) count(e *engine.Engine, a *agreement, from int, m *motion) {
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
		all.preside(e, a)
	}
}

// preside does what is due, if this rank is the chair.
func (all assembly) preside(e *engine.Engine, a *agreement) {
	if a.members == nil || slices.ContainsFunc(a.members[:a.rank], func(peer int) bool { return !e.IsLost(peer) }) {
		return
	}
	if a.awaited == nil {
		if a.awaited = map[int]bool{}; !a.decided {
			a.sendToAll(e, askVote)
		}
	}
	for peer := range a.awaited {
		if e.IsLost(peer) {
			delete(a.awaited, peer)
		}
	}
	if len(a.awaited) == 0 && !a.announced {
		verdict := a.vote
		verdict.dead = new(big.Int).Or(verdict.dead, a.lost(e))
		a.decide(e, verdict)
		a.announced = true
		a.sendToAll(e, announce)
	}
	if len(a.awaited) == 0 {
		a.sendToAll(e, adjourn)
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
