package recovery

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// An agreement gives all surviving ranks one decision, whichever others die and when.
//
// The lowest rank that lives is the coordinator, and the root of a tree of the ranks above it. It sends
// three waves down: one that asks for the votes, one that announces the decision, and one that says that
// all have it. A rank answers the first two once its children have, and takes on the children of one that dies.
//
// If the coordinator dies, the next one starts over, but keeps a decision that any rank has got already;
// and a rank that has heard from a later coordinator ignores all earlier ones. That is safe because a rank
// is taken for dead only when it is. A rank returns with the decision, yet takes part until the last wave.
// Cost: five messages on each edge of the tree, of which a call waits for three.

const fanOut = 4

// network is what an agreement needs of its rank's engine.
type network interface {
	Ask(peer int, context uint64, request []byte)
	IsLost(peer int) bool
	Bury(peer int, cause error)
}

// agreement is one rank's part. The mutex of the rank's agreements guards it.
type agreement struct {
	id      uint64
	members []int // peer numbers, by place; nil until the rank has voted
	place   int
	vote    vote   // its own, with those that it has merged; or the decision
	deliver func() // gives the decision to the call that waits

	wave    wave  // the latest that it has heard
	parent  int   // the place that sent it: its own if it is the coordinator, or noParent
	awaited []int // the places whose answers to the wave are due
	owes    bool  // its own answer is
}

const noParent = -1

// table is the agreements that a rank takes part in, by id.
type table map[uint64]*agreement

func (all table) find(id uint64) *agreement {
	if all[id] == nil {
		all[id] = &agreement{id: id, parent: noParent}
	}
	return all[id]
}

// join follows the setting of a's members, place, vote and deliver.
func (all table) join(n network, a *agreement) {
	if a.parent != noParent {
		a.spread(n)
	}
	all.advance(n, a)
}

// handle takes a message, or news of a death.
func (all table) handle(n network, from int, request []byte) {
	m, ok := decodeMessage(request)
	if !ok { // news of a death
		for _, a := range all {
			all.advance(n, a)
		}
		return
	}
	a := all[m.id]
	switch {
	case m.answers:
		if a != nil && a.wave == m.wave && slices.Contains(a.awaited, m.sender) {
			a.awaited = slices.DeleteFunc(a.awaited, func(place int) bool { return place == m.sender })
			a.vote.merge(m.vote)
			all.advance(n, a)
		}
	case m.wave.kind == ask || a != nil && a.members != nil:
		all.hear(n, all.find(m.id), &m)
	case m.wave.kind == announce: // from a new coordinator, to a rank that the old one had let go
		m.answers, m.sender, m.receiver = true, m.receiver, m.sender
		n.Ask(from, engine.RecoveryContext, m.encode())
	}
}

// hear takes a wave. The same one comes again, from a lower place, when the parent has died.
func (all table) hear(n network, a *agreement, m *message) {
	order := cmp.Or(m.wave.coordinator-a.wave.coordinator, int(m.wave.kind-a.wave.kind))
	if a.parent == noParent {
		order = 1
	}
	if order < 0 || order == 0 && m.sender > a.parent {
		return
	}
	a.wave, a.parent, a.owes = m.wave, m.sender, true
	if a.members == nil {
		return
	}
	if order > 0 {
		if m.wave.kind != ask {
			a.vote.merge(m.vote)
		}
		a.spread(n)
	}
	all.advance(n, a)
}

// spread passes the wave on to the children.
func (a *agreement) spread(n network) {
	a.awaited, a.owes = a.awaited[:0], true
	a.takeOnChildren(n, a.place)
}

func (a *agreement) takeOnChildren(n network, of int) {
	first := a.wave.coordinator + fanOut*(of-a.wave.coordinator) + 1
	for child := first; child < min(first+fanOut, len(a.members)); child++ {
		if n.IsLost(a.members[child]) {
			a.replace(n, child)
		} else {
			a.awaited = append(a.awaited, child)
			a.send(n, child, false)
		}
	}
}

func (a *agreement) replace(n network, dead int) {
	if !a.vote.decided {
		a.vote.dead = new(big.Int).SetBit(a.vote.dead, dead, 1)
	}
	a.takeOnChildren(n, dead)
}

func (a *agreement) send(n network, to int, answers bool) {
	n.Ask(a.members[to], engine.RecoveryContext, (&message{a.id, a.wave, answers, a.place, to, a.vote}).encode())
}

// advance does all that is due. The call returns last, as the rank may then exit.
func (all table) advance(n network, a *agreement) {
	if a.members == nil {
		return
	}
	if a.parent != a.place && !slices.ContainsFunc(a.members[:a.place], func(peer int) bool { return !n.IsLost(peer) }) {
		a.wave, a.parent = wave{a.place, ask}, a.place
		if a.vote.decided {
			a.wave.kind = announce
		}
		a.spread(n)
	}
	for i := len(a.awaited) - 1; i >= 0; i-- {
		if child := a.awaited[i]; n.IsLost(a.members[child]) {
			a.awaited = slices.Delete(a.awaited, i, i+1)
			a.replace(n, child)
		}
	}
	for a.parent == a.place && len(a.awaited) == 0 && a.wave.kind != release {
		if !a.vote.decided {
			a.vote.dead, a.vote.decided = new(big.Int).Or(a.vote.dead, a.lost(n)), true
		}
		a.wave.kind++
		a.spread(n)
	}
	if a.wave.kind == release {
		delete(all, a.id)
	} else if a.owes && len(a.awaited) == 0 {
		a.owes = false
		a.send(n, a.parent, true)
	}
	if a.vote.decided && a.deliver != nil {
		a.conclude(n)
	}
}

var errReportedDead = errs.New(errs.Other, "another rank has seen it die")

func (a *agreement) conclude(n network) {
	for place := range a.vote.dead.BitLen() {
		if a.vote.dead.Bit(place) != 0 {
			n.Bury(a.members[place], errReportedDead)
		}
	}
	a.deliver()
	a.deliver = nil
}

func (a *agreement) lost(n network) *big.Int {
	set := new(big.Int)
	for place, peer := range a.members {
		if n.IsLost(peer) {
			set.SetBit(set, place, 1)
		}
	}
	return set
}
