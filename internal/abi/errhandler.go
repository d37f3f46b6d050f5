package abi

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/dynamic"
	"github.com/tutti-mpi/tutti/internal/errs"
)

type errhandler struct {
	handle   handle
	kind     kind    // of the objects that it suits, unless it is predefined
	function address // 0 if it is predefined
}

var (
	errorsAreFatal = &errhandler{handle: mpiErrorsAreFatal}
	errorsReturn   = &errhandler{handle: mpiErrorsReturn}
	errhandlers    = table[errhandler]{kind: errhandlerKind, predefined: [maxPredefined]*errhandler{
		mpiErrorsAreFatal: errorsAreFatal, mpiErrorsReturn: errorsReturn, mpiErrorsAbort: {handle: mpiErrorsAbort},
	}}
)

// errhandler lets null pass, as the constructors that take a handler do.
func (*Call) errhandler(h handle) *errhandler {
	if h == mpiErrhandlerNull {
		return nil
	}
	return errhandlers.get(h)
}

func (o *object) errhandler() *errhandler {
	if o.kind == fileKind {
		return cmp.Or(o.handler.Load(), errorsReturn)
	}
	if h := o.handler.Load(); h != nil {
		return h
	}
	if o.kind == winKind {
		return errorsAreFatal
	}
	return initialErrhandler()
}

// initialErrhandler is the one that the rank was spawned with.
func initialErrhandler() *errhandler {
	if p := joined.process.Load(); p != nil {
		switch strings.ToLower(p.SpawnHints()[dynamic.ErrhandlerHint]) {
		case "mpi_errors_return":
			return errorsReturn
		case "mpi_errors_abort":
			return errhandlers.get(mpiErrorsAbort)
		}
	}
	return errorsAreFatal
}

func (h *errhandler) suiting(k kind) *errhandler {
	if h != nil && h.function != 0 && h.kind != k {
		fail(errs.Errhandler, "the error handler is for a %v, and not for a %v", h.kind, k)
	}
	return h
}

// raise gives an error to the handler of an object, or else to that of the call's subject.
func (c *Call) raise(on *object, code int, err error) {
	if on == nil {
		on = c.subject()
	}
	rememberError(code, err)
	switch h := on.errhandler(); {
	case h.function != 0:
		c.handler, c.object, c.code = h.function, on.handle, code
	case h != errorsReturn && h.handle != mpichErrorsThrow:
		c.die(code, err)
	}
}

func (*Call) die(code int, err error) {
	guest.flush.callDirectly()
	err, code = fmt.Errorf("%w (at %v)", err, callsite.Here()), max(code&0xff, 1)
	if p := joined.process.Load(); joined.active.Load() {
		p.Fatal(err, code)
	}
	fmt.Fprintf(os.Stderr, "tutti: %v\n", err)
	endJob(code)
}

// dieOfFault is for one in the background, where no call is to blame.
func dieOfFault(at uintptr) {
	if p := joined.process.Load(); p != nil {
		p.Fatal(fmt.Errorf("rank %d: a pending operation needs the memory at %#x, which is not mapped, or is read-only; "+
			"its count is wrong, or its buffer was freed before it completed", ownRank(), at), int(errs.Buffer))
	}
}

func (c *Call) subject() *object {
	s := functions[c.function].subject
	var h handle
	if s.kind != noKind && s.index >= 0 {
		if h = handle(c.arguments[s.index]); s.indirect && h >= firstPage {
			h = address(h).handle()
		}
	}
	switch {
	case s.kind == fileKind:
		return &cmp.Or(files.find(h), &nullFile).object
	case s.kind == commKind && comms.find(h) != nil:
		return &comms.find(h).object
	case s.kind == winKind && windows.find(h) != nil:
		return &windows.find(h).object
	case s.kind == sessionKind && sessions.find(h) != nil:
		return &sessions.find(h).object
	case s.kind == errhandlerKind && errhandlers.find(h) != nil:
		unmade := &object{handle: mpiCommNull}
		if unmade.handler.Store(errhandlers.find(h)); errhandlers.find(h).kind == sessionKind {
			unmade.handle = mpiSessionNull
		}
		return unmade
	}
	return fallback()
}

// fallback is MPI_COMM_SELF. Programs for MPI 3 set a handler only on MPI_COMM_WORLD, which then serves.
func fallback() *object {
	for _, h := range []handle{mpiCommSelf, mpiCommWorld} {
		if c := comms.find(h); c != nil && c.handler.Load() != nil {
			return &c.object
		}
	}
	return new(object)
}

func (*Call) createErrhandler(k kind, function, result address) {
	h := &errhandler{kind: k, function: need(uintptr(function))}
	result.set(errhandlers.share(&h.handle, h))
}

func (*Call) setErrhandler(on holder, h *errhandler) {
	if h == nil {
		errhandlers.refuse(mpiErrhandlerNull)
	}
	on.base().handler.Store(h.suiting(on.base().kind))
}

func (*Call) getErrhandler(on holder, result address) {
	h := on.base().errhandler()
	result.set(errhandlers.share(&h.handle, h))
}

func (c *Call) callErrhandler(on holder, code int) {
	c.raise(on.base(), code, errs.In(c.name(), ownRank(), fmt.Errorf("%s", describeError(code))))
}

func (*Call) freeErrhandler(p address) {
	errhandlers.release(&errhandlers.get(p.handle()).handle)
	p.set(mpiErrhandlerNull)
}
