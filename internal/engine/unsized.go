package engine

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// A receive of unknown length is posted like any other, and gets its buffer when a message matches it.

// Room returns a buffer of so many bytes. It runs under the lock.
type Room func(bytes int) datatype.Buffer

// Unsized is what a receive of unknown length has in place of a buffer.
type Unsized struct {
	Room Room
	// Finish runs without the lock once a message has arrived whole, and before the receive completes with its error.
	Finish func(message *Status) error
	// CallsProgram says that Finish may run the program's code, and so must run where an op would.
	CallsProgram bool
}

func (e *Engine) startUnsized(r *Request, room Room) {
	r.claims, r.needRare().room = true, room
	e.startReceive(r)
}

// makeRoom gives a receive that claims its buffer, and reports whether it is one that has a Room.
func (r *Request) makeRoom(size int) bool {
	if r.rare == nil || r.rare.room == nil {
		return false
	}
	r.buf, r.claims = r.rare.room(size), false
	return true
}

// RecvUnsized is Recv for a message with any stamp and length.
func (r *Request) RecvUnsized(key match.Key, peer int, room Room) {
	key.Source = int32(peer)
	r.engine.startUnsized(r.ownChild(key, peer, datatype.Buffer{}), room)
}

// IrecvUnsized starts a receive for which op has no buffer.
func (e *Engine) IrecvUnsized(op *Op, into Unsized) Handle {
	e.mu.Lock()
	x := &unsizedReceive{Unsized: into, key: op.Key, peer: op.Peer}
	r := e.newRequest()
	r.origin, r.peer, r.task, r.stage = op.Origin, NoPeer, x, stepping
	if r.origin.Watch = bothWatches(op); op.Watch != nil {
		r.origin.Watch.Site = op.Watch.Site
	}
	r.entry.Key.Context, r.left = RecoveryContext, 1 // as in step
	e.track(r, e.own)
	h, child := r.handle(), r.child(op)
	child.reports, x.child = true, child.handle()
	e.startUnsized(child, into.Room)
	r.left--
	e.step(r)
	e.leftPending(r)
	e.mu.Unlock()
	return h
}

// unsizedReceive is the task whose one child takes the message.
type unsizedReceive struct {
	Unsized
	child Handle
	key   match.Key
	peer  int
}

func (x *unsizedReceive) Step(r *Request) (over bool) {
	if r.status.Err != nil || r.status.Cancelled {
		return true
	}
	var err error
	message := r.status
	finish := func() { err = x.Finish(&message) }
	switch {
	case !x.CallsProgram:
		r.Unlocked(finish)
	case r.MayRunOp(Threads{}):
		r.RunOp(finish, func(how string) { r.Fail(errs.New(errs.Type, "a method of the value did not return: %s", how)) })
	default:
		return false
	}
	r.Fail(err)
	return true
}

func (x *unsizedReceive) Cancel(r *Request, cause error) error {
	if x.child.pending() {
		r.engine.withdraw(x.child.request, cause)
	}
	return nil
}

func (*unsizedReceive) Buffers(func(datatype.Buffer)) {}

// describe shows it as the receive that it is to the program.
func (x *unsizedReceive) describe(op *Operation) { op.Key, op.Peer = x.key, x.peer }
