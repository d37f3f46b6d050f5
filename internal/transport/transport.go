// Package transport defines how frames travel between two ranks: whole, once
// and in order. What a frame means is the engine's business.
//
// The engine calls a transport and its links under one lock, and they never
// block. A transport calls its Sink only from within Poll.
package transport

import "github.com/tutti-mpi/tutti/internal/datatype"

// MaxKind is the largest Kind of a frame. That one is not the engine's: transports keep it for their own frames.
const MaxKind = 63

// Header precedes a frame's payload. Kind, A and B belong to the engine.
type Header struct {
	Kind uint8
	A, B uint64
	Size int // of the payload, in bytes
}

// Frame is an outgoing frame. Its payload is Size packed bytes of Body, from Offset on.
type Frame struct {
	Header
	Body   datatype.Buffer
	Offset int
	// Followed promises another Push at once, so a Batching link may keep the frame for that one to send.
	Followed bool

	// Begun and Sent record how far a link has got, and start at zero.
	Begun bool
	Sent  int
}

// Link carries frames to one peer.
type Link interface {
	// Push takes as much of f as there is room for, and reports whether that
	// was all. Once f has Begun, it or a copy of it must be pushed to its end
	// before any other frame. The link keeps no reference to f or its Body.
	Push(f *Frame) bool
	// EagerLimit is the largest message worth sending before its receive is known.
	EagerLimit() int
}

// Batching is a Link over a network. A write costs so much that short frames had better share
// one, and it may take far more of them than the peer has read.
type Batching interface {
	Link
	// BatchLimit is the longest payload of which that is true.
	BatchLimit() int
}

// Mortal is a Link that can be told of its peer's death.
type Mortal interface {
	Link
	// Bury lets go of the peer now, and calls the Sink as Poll would.
	Bury(cause error)
}

// Transport connects a rank with some of its peers.
type Transport interface {
	// Name is what a tuning table calls it: shm, tcp or ofi.
	Name() string
	// Attach names the receiver of frames, before any other call. Wake may be
	// called from any goroutine, and does not block.
	Attach(sink Sink, wake func())
	// Link returns the link to a peer, or nil if this transport does not serve
	// it. The engine asks once for each peer.
	Link(peer int) Link
	// Poll delivers frames that have arrived, and reports whether it did any work. If
	// that is cheap, it looks for one up to so many times, which take a nanosecond or so each.
	Poll(looks int) bool
	// Arm asks for a call of wake when a frame arrives, or when a link that
	// refuses a Push gets room. What happened before Arm needs no call: the
	// engine polls and pushes once more. After a call it must arm again.
	Arm()
	// Disarm spares the peers the cost of waking a rank that polls.
	Disarm()
	// Close releases the transport. It is called without the lock, after every other call.
	Close() error
}

// Crowd is a Transport that sees which ranks of its host are awake.
type Crowd interface {
	Transport
	// Polling counts the ranks that are not armed: those before this one, and all.
	Polling() (before, all int)
	// Yielding says that this rank gives up its core, or has it back.
	Yielding(starts bool)
}

// Sign is a word and a value that it holds until something happens.
type Sign struct {
	Word  *uint32
	Value uint32
}

// Signed is a Transport whose every frame first changes a word of memory.
type Signed interface {
	Transport
	// Signs appends words of which one changes for good, or for long, before Poll finds anything. It returns nil if
	// it sees a frame waiting, or if they do not fit in the capacity.
	Signs(to []Sign) []Sign
}

// Neighbor is a Link of a Crowd.
type Neighbor interface {
	Link
	// OnCore reports whether the peer is awake, and has not given up its core. It is a hint.
	OnCore() bool
}

// Sink receives frames.
type Sink interface {
	// Deliver takes a whole frame, whose payload is valid only during the call.
	// It returns false if further frames from this peer had better wait for the next Poll.
	Deliver(peer int, h *Header, payload []byte) (more bool)
	// Begin announces a frame that comes in pieces, and returns where they go.
	Begin(peer int, h *Header) Landing
	// End says that the frame last begun by this peer has landed. Its result is as for Deliver.
	End(peer int) (more bool)
	// Lost says that nothing more will come from the peer or reach it.
	Lost(peer int, cause error)
}

// Landing is the destination of a payload: Room packed bytes of Buf, from
// Offset on. Whatever comes beyond them is dropped.
type Landing struct {
	Buf          datatype.Buffer
	Offset, Room int
}

// Fill stores the next piece of the payload.
func (l *Landing) Fill(piece []byte) {
	n := min(len(piece), l.Room)
	if n > 0 {
		l.Buf.Unpack(piece[:n], l.Offset)
		l.Offset += n
		l.Room -= n
	}
}

// Region names contiguous memory of a rank to a peer. The zero Region names none.
type Region struct {
	Address uint64 // in the owner's process
	Shared  uint64 // in memory that the peer can map, or 0; on a Fabric, its key
}

// Direct is a Link that can also copy to and from the peer's memory.
type Direct interface {
	Link
	// Expose names mem to the peer, or returns the zero Region if it cannot
	// reach it. The caller keeps mem alive until the peer is done.
	Expose(mem []byte) Region
	// Read fills dst from the peer's region at offset. After an error the bytes must come in frames.
	Read(dst []byte, from Region, offset int) error
	// Write copies src to the peer's region at offset, and fails as Read does.
	Write(src []byte, to Region, offset int) error

	// Offer puts up a share of an incoming copy for whichever side is free
	// first. The id is not 0. It returns the ticket, or 0 if none is left.
	Offer(id uint64) (ticket int)
	// Retract takes back this side's offer, unless the peer has accepted it.
	Retract(ticket int, id uint64) bool
	// Accept takes the peer's offer, unless it has been retracted.
	Accept(ticket int, id uint64) bool
}
