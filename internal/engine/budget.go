package engine

import "unsafe"

// A rank charges each unexpected message to its accounts. While one is over its limit, the
// senders of further such messages are told to use rendezvous, so that a blocking call of theirs
// waits for its receive. Offers always pass, so receives and probes see every send that has started.

// accounts is a set of them, as bits.
type accounts uint8

const (
	// budgetAccount has all messages.
	budgetAccount = iota
	// leadAccount has those of collectives, so that no rank runs far ahead of another.
	leadAccount
	accountCount
)

const (
	// maxLead lets a rank be some 30,000 short collectives ahead.
	maxLead = 4 << 20
	// envelopeCost is a message's record, and its share of the matcher's tables.
	envelopeCost = messageSize + 32
	// recordCost is that of a context which this rank has yet to open.
	recordCost = int(unsafe.Sizeof(Context{})) + 128
	// offerCost is an offer's share of its peer's table of them.
	offerCost = 48
)

// accountsFor returns to how many of them, from the first on, a message on a context is charged. Recovery must never wait for room.
func accountsFor(context uint64) int {
	switch context % Lanes {
	case MessageLane:
		return budgetAccount + 1
	case RecoveryLane:
		return 0
	}
	return accountCount
}

type account struct {
	held, limit int
	throttled   []*peer
}

func (a *arrival) cost() int {
	_, room := sizeClass(a.stored())
	if a.offered() {
		room += offerCost
	}
	if a.shape&earlyFlag != 0 {
		room += recordCost
	}
	return envelopeCost + room
}

// charge accounts for a message from p. What p has in flight when it is throttled still arrives.
func (e *Engine) charge(p *peer, m *message) {
	cost := m.Value.cost()
	for i := range accountsFor(m.Key.Context) {
		a := &e.accounts[i]
		a.held += cost
		if a.held > a.limit && p.throttled>>i&1 == 0 {
			p.throttled |= 1 << i
			a.throttled = append(a.throttled, p)
			e.tellBudget(p)
		}
	}
}

func (e *Engine) refund(m *message) {
	cost := m.Value.cost()
	for i := range accountsFor(m.Key.Context) {
		a := &e.accounts[i]
		a.held -= cost
		for len(a.throttled) > 0 && a.held <= a.limit/2 {
			p := takeLast(&a.throttled)
			p.throttled &^= 1 << i
			e.tellBudget(p)
		}
	}
}

// tellBudget overtakes the parcels that wait for p: while they drain, p would go on sending, and
// a send may wait for p to answer a mark. The frame takes its value as it leaves, so the last one is right.
func (e *Engine) tellBudget(p *peer) {
	e.post(p, e.newParcel(parcelBudget))
	switch n := p.outbox.size; {
	case n < 2 || (*p.outbox.at(n - 1)).kind != parcelBudget:
	case (*p.outbox.at(0)).kind == parcelSend:
		p.outbox.lastTo(0)
	default: // the first may have begun
		p.outbox.lastTo(1)
	}
}

// takesEager reports whether p wants a message before its receive is known.
func (p *peer) takesEager(context uint64, size int) bool {
	return size <= p.eagerLimit && (p.throttlesUs == 0 || p.throttlesUs&(1<<accountsFor(context)-1) == 0)
}

// A rank that only sends polls after messages that cost pollEvery bytes, to hear of a peer's budget.
const pollEvery = 256 << 10

func (e *Engine) countSent(size int) {
	e.unpolled += size + envelopeCost
	if e.unpolled > pollEvery {
		e.pollForNews()
	}
}

//go:noinline
func (e *Engine) pollForNews() { e.poll(1) }
