package file

import (
	"io"
	"slices"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// Pointer says where an access starts.
type Pointer uint8

// The ways of positioning.
const (
	Explicit Pointer = iota
	Individual
	Shared
)

// Way is a kind of access. A collective one on the shared pointer is ordered.
type Way struct {
	Write      bool
	Pointer    Pointer
	Collective bool
}

// Access is the arguments of a read or a write.
type Access struct {
	Way
	Call   string
	Offset int64 // in etypes, if Explicit
	Buf    datatype.Buffer
	Unit   int // the bytes that count as one in the status
	// Refusal is a fault that the caller has found in the arguments. A
	// collective still takes part, so that it fails on all ranks.
	Refusal error
}

// access is an Access that has begun.
type access struct {
	Access
	view   *view
	hints  hints
	memory memory
	atomic bool
	size   int   // in bytes; 0 once refused
	start  int64 // in the view's stream, once known

	running                   *sync.WaitGroup
	collectiveTurn, claimTurn ticket
	mustClaim                 bool // claimTurn is a ticket still to be served
	background                bool
}

// admit checks an access under the lock. Begin must follow, even if it is refused.
func (f *File) admit(a *access) {
	a.view, a.hints, a.atomic = f.view, f.hints, f.atomic
	a.memory, a.size = memory{a.Buf, f.view.external}, a.Buf.Size()
	if a.Refusal == nil {
		a.Refusal = f.locate(a)
	}
	if a.Refusal != nil {
		a.size = 0
	}
}

// begin does the rest of what cannot wait, and releases the lock. Run must follow.
func (f *File) begin(a *access) {
	a.running = f.running.begin()
	if a.Collective {
		a.collectiveTurn, _ = f.collectives.take()
	}
	claimNow := false
	if a.Pointer == Shared && (a.Collective || a.size > 0) {
		a.claimTurn, claimNow = f.claims.take()
		a.mustClaim = true
		if a.Collective {
			f.orderedPending.Add(1)
		}
	}
	// With no ordered call ahead, the claims ahead need no other rank's call.
	claimNow = a.mustClaim && !a.Collective && (claimNow || f.orderedPending.Load() == 0)
	f.mu.Unlock()
	if claimNow {
		f.claim(a, nil)
	}
}

// locate checks an access, and finds its start unless that is the shared pointer.
func (f *File) locate(a *access) (err error) {
	if err := f.mode.checkAccess(a.Write); err != nil {
		return err
	}
	if etype := a.view.Etype; a.size%etype.Size() != 0 {
		return errs.New(errs.Type, "%d bytes are no whole number of the view's etype %v", a.size, etype)
	}
	if a.Pointer == Shared {
		if a.view.differs {
			return errViewsDiffer
		}
		_, err = a.view.start(0, a.size)
		return err
	}
	if err := f.mode.checkSeekable(); err != nil {
		return err
	}
	if a.Pointer == Individual {
		a.Offset = f.position
	}
	if a.start, err = a.view.start(a.Offset, a.size); err == nil && a.Pointer == Individual {
		f.position += a.view.etypes(a.size)
	}
	return err
}

// claim takes an independent access's range of the shared pointer. It waits in e, as in line.await.
func (f *File) claim(a *access, e *engine.Engine) {
	f.claims.await(a.claimTurn, e)
	defer f.claims.leave()
	a.mustClaim = false
	f.followView(a)
	if a.Refusal != nil {
		return
	}
	offset, err := f.words.apply(sharedPointer, add, a.view.etypes(a.size))
	if err == nil {
		a.start, err = a.view.start(offset, a.size)
	}
	a.Refusal = err
}

// followView admits an access on the shared pointer again, in its turn, if another
// goroutine's SetView was ahead of it in the line. The pointer counts in the new view.
func (f *File) followView(a *access) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if a.view != f.view {
		f.admit(a)
	}
}

// run finishes an access that has begun.
func (f *File) run(a *access, status *engine.Status) {
	var n int
	var err error
	var waitIn *engine.Engine
	if !a.background {
		waitIn = f.comm.Engine()
	}
	if a.Collective {
		f.collectives.await(a.collectiveTurn, waitIn)
		if a.Pointer == Shared {
			n, err = f.runOrdered(a)
		} else {
			n, err = f.runCollective(a)
		}
		f.collectives.leave()
	} else {
		if a.mustClaim {
			f.claim(a, waitIn)
		}
		if err = a.Refusal; err == nil {
			n, err = f.independent(a)
		}
	}
	a.running.Done()
	status.Clear()
	if status.Bytes = n; a.Unit > 0 {
		status.Count = n / a.Unit
	}
	if status.Err = f.explain(a.Call, err); err == nil && n < a.size {
		status.Err = io.EOF
	}
}

// Do is a blocking access. A read that the end of the file cuts short gives io.EOF.
func (f *File) Do(args *Access, status *engine.Status) {
	if err := f.lock(); err != nil {
		f.Comm().Finished(args.Call, err).WaitInto(status)
		return
	}
	a := access{Access: *args}
	f.admit(&a)
	watch := f.observe(&a, blocking)
	f.begin(&a)
	if f.run(&a, status); status.Bytes < a.size && a.Pointer == Individual {
		f.giveBack(&a, status.Bytes)
	}
	f.comm.Finish(watch)
}

// giveBack leaves the individual pointer after the last whole etype that was
// moved, unless another call has moved it on.
func (f *File) giveBack(a *access, moved int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.view == a.view && f.position == a.Offset+a.view.etypes(a.size) {
		f.position = a.Offset + a.view.etypes(moved)
	}
}

// Start is a nonblocking access.
func (f *File) Start(args *Access) engine.Handle {
	if err := f.lock(); err != nil {
		return f.Comm().Finished(args.Call, err)
	}
	a := &access{Access: *args}
	f.admit(a)
	x := &engine.External{Buf: args.Buf, Watch: f.observe(a, nonblocking)}
	h := f.comm.Engine().StartExternal(x)
	if len(f.requests) == cap(f.requests) {
		f.requests = slices.DeleteFunc(f.requests, delivered)
		f.requests = slices.Grow(f.requests, len(f.requests))
	}
	f.requests = append(f.requests, h)
	f.launch(a, x)
	return h
}

// launch is begin, and then run on a goroutine, unless starting one would take longer than the access.
func (f *File) launch(a *access, x *engine.External) {
	f.begin(a)
	finish := func() {
		var status engine.Status
		f.run(a, &status)
		x.Complete(&status)
	}
	a.background = !f.immediate(a)
	if a.background {
		go func() {
			defer errs.Guard()()
			finish()
		}()
	} else {
		finish()
	}
}

// maxImmediate is the most bytes of the file that a nonblocking access may span and be done within its call.
const maxImmediate = 64 << 10

// immediate reports whether an access is short, and would wait neither for another nor for a disk or a server.
func (f *File) immediate(a *access) bool {
	if a.Collective || a.mustClaim || a.atomic || a.view.overlaps || !f.storage.local {
		return false
	}
	if a.Refusal != nil || a.size == 0 {
		return true
	}
	lo, hi := a.view.reach(a.start, a.size)
	return hi-lo <= maxImmediate && (a.Write || f.storage.raw.isCached(hi-1))
}
