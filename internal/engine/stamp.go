package engine

import (
	"fmt"
	"math"

	"github.com/tutti-mpi/tutti/internal/match"
)

// Stamp is a value on which the sender and the receiver of a message must agree, as
// they must on its length. It takes the place of the source in the envelope, where it is
// told from a rank by being negative. The receiver's Key has the sender's peer number there.
type Stamp int32

// NewStamp returns the stamp with the low 31 bits of value.
func NewStamp(value uint32) Stamp { return Stamp(value) | math.MinInt32 }

// Value undoes NewStamp.
func (s Stamp) Value() uint32 { return uint32(s & math.MaxInt32) }

// unstamp turns an envelope from a peer into the one that is matched. The stamp is 0 if there is none.
func unstamp(envelope match.Key, from int) (match.Key, Stamp) {
	if envelope.Source >= 0 {
		return envelope, 0
	}
	return match.Key{Context: envelope.Context, Source: int32(from), Tag: envelope.Tag}, Stamp(envelope.Source)
}

// Mismatch is the error of a stamped receive whose message has another stamp or length. Nothing is written.
type Mismatch struct {
	Peer       int
	Got, Want  Stamp
	Size, Room int
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("process %d sent %d bytes stamped %#x, for %d stamped %#x", m.Peer, m.Size, m.Got.Value(), m.Room, m.Want.Value())
}
