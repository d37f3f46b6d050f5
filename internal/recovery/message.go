package recovery

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
)

// vote is one rank's, or the merger of several.
type vote struct {
	flags       [2]int64 // of each side, see roll
	dead, acked *big.Int // sets of places, which are replaced and never changed
	fault       []byte   // the least in the order of bytes, or empty; see Resilient
	decided     bool     // it is the decision, which outweighs all votes
}

func (v *vote) merge(other vote) {
	switch {
	case v.decided:
	case other.decided:
		*v = other
	default:
		v.flags[0] &= other.flags[0]
		v.flags[1] &= other.flags[1]
		v.dead, v.acked = new(big.Int).Or(v.dead, other.dead), new(big.Int).And(v.acked, other.acked)
		if len(v.fault) == 0 || len(other.fault) > 0 && bytes.Compare(other.fault, v.fault) < 0 {
			v.fault = other.fault
		}
	}
}

// kind is that of a wave. A coordinator sends them in this order.
type kind int

const (
	ask      kind = iota // for the votes of a subtree
	announce             // the decision
	release              // all have it
)

// wave is one kind of message from one coordinator, on its way down the tree.
type wave struct {
	coordinator int
	kind        kind
}

// message is one about an agreement.
type message struct {
	id      uint64
	wave    wave
	answers bool // it goes up, and speaks for the sender's whole subtree

	sender, receiver int // places
	vote
}

const messageWords = 11

func (m *message) encode() []byte {
	dead := m.dead.Bytes()
	b := make([]byte, 0, 8*messageWords+2*len(dead))
	for _, word := range [messageWords]uint64{
		m.id, uint64(m.wave.coordinator), uint64(m.wave.kind), bit(m.answers), uint64(m.sender), uint64(m.receiver),
		uint64(m.flags[0]), uint64(m.flags[1]), bit(m.decided), uint64(len(dead)), uint64(len(m.fault)),
	} {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return slices.Concat(b, m.fault, dead, m.acked.Bytes())
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

func decodeMessage(b []byte) (m message, ok bool) {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
	if len(b) < 8*messageWords {
		return m, false
	}
	rest := b[8*messageWords:]
	if word(10) > uint64(len(rest)) || word(9) > uint64(len(rest))-word(10) {
		return m, false
	}
	fault, sets := bytes.Clone(rest[:word(10)]), rest[word(10):]
	dead, acked := new(big.Int).SetBytes(sets[:word(9)]), new(big.Int).SetBytes(sets[word(9):])
	return message{
		word(0), wave{int(word(1)), kind(word(2))}, word(3) != 0, int(word(4)), int(word(5)),
		vote{[2]int64{int64(word(6)), int64(word(7))}, dead, acked, fault, word(8) != 0},
	}, true
}
