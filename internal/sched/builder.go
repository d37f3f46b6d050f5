// Package sched describes a collective as a list of steps, and runs such lists.
//
// Steps start in order. A send or receive stays pending while later steps
// start; a copy or reduction finishes before the next step. A fence waits for
// everything before it, and so does the end of the list. Messages between two
// ranks match in the order of their steps.
package sched

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Action says what a Step does.
type Action uint8

// The actions, each added by the Builder method of the same name.
const (
	Send Action = iota
	Recv
	Copy
	Reduce
	Fence
	Set
	Verify
	Divide
)

// Step is one entry of a schedule.
type Step struct {
	Action Action
	Last   bool            // of a Recv: only others follow it before the next fence
	Word   uint32          // what a Set stores, the divisor of a Divide, or the engine.Stamp of a message
	Peer   int             // of a Send or Recv
	Buf    datatype.Buffer // what a Send reads, and every other action writes
	Left   datatype.Buffer // the source of a Copy, and the left operand of a Reduce
	Right  datatype.Buffer // the right operand of a Reduce
}

// remote marks a peer as a member of the other group of an intercommunicator.
const remote = 1 << 30

// Remote returns the peer number of a rank in the remote group. A plain rank
// means the local group.
func Remote(rank int) int { return rank | remote }

// SplitPeer is the inverse of Remote.
func SplitPeer(peer int) (rank int, isRemote bool) { return peer &^ remote, peer&remote != 0 }

// Builder collects the steps of one rank. Its zero value is empty. A schedule
// may run many times, so it must not count on what its scratch buffers hold.
type Builder struct {
	// Op is the operation of every Reduce step.
	Op reduce.Kernel

	steps   []Step
	scratch scratch
	length  int
	stamp   engine.Stamp // 0 unless there is a length to agree on
}

// Steps returns the steps so far.
func (b *Builder) Steps() []Step { return b.steps }

// Send starts sending buf to peer.
func (b *Builder) Send(buf datatype.Buffer, peer int) {
	s := b.add(Send)
	s.Buf, s.Peer = buf, peer
	s.Word = uint32(b.stampOf(s))
}

// Recv starts receiving from peer into buf.
func (b *Builder) Recv(buf datatype.Buffer, peer int) {
	s := b.add(Recv)
	s.Buf, s.Peer = buf, peer
	s.Word = uint32(b.stampOf(s))
}

// Copy moves the data of src into dst, whose layout may differ.
func (b *Builder) Copy(dst, src datatype.Buffer) {
	s := b.add(Copy)
	s.Buf, s.Left = dst, src
}

// Reduce sets dst to left Op right. Dst may be either operand; the other one is only read.
func (b *Builder) Reduce(dst, left, right datatype.Buffer) {
	s := b.add(Reduce)
	s.Buf, s.Left, s.Right = dst, left, right
}

// Divide divides the numbers of buf, which turns a sum of so many terms into their average.
func (b *Builder) Divide(buf datatype.Buffer, terms int) {
	s := b.add(Divide)
	s.Buf, s.Word = buf, uint32(terms)
}

// Set stores a word in the four bytes of buf.
func (b *Builder) Set(buf datatype.Buffer, word uint32) {
	s := b.add(Set)
	s.Buf, s.Word = buf, word
}

// Verify skips all later steps, and fails the call for its counts, unless buf is all zeros.
func (b *Builder) Verify(buf datatype.Buffer) { b.add(Verify).Buf = buf }

// Fence holds later steps back until all earlier ones are complete.
func (b *Builder) Fence() {
	if n := len(b.steps); n > 0 && b.steps[n-1].Action != Fence {
		b.add(Fence)
	}
}

// Scratch returns room for count items of t that lives as long as the schedule.
func (b *Builder) Scratch(count int, t *datatype.Type) datatype.Buffer {
	return b.scratch.buffer(count, t)
}

// Reset empties the builder and keeps its memory for the next schedule.
func (b *Builder) Reset() {
	clear(b.steps)
	b.steps = b.steps[:0]
	b.Op, b.stamp = reduce.Kernel{}, 0
	b.scratch.release()
}

// add relies on the steps past the length being zero, which Reset keeps true.
func (b *Builder) add(a Action) *Step {
	n := len(b.steps)
	if n < cap(b.steps) {
		b.steps = b.steps[:n+1]
	} else {
		b.steps = append(b.steps, Step{})
	}
	s := &b.steps[n]
	s.Action = a
	return s
}
