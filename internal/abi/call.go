// Package abi serves the calls of the standard ABI on Tutti's core. It adds what
// only C needs: handles, error handlers, callbacks and the predefined datatypes.
//
// A method of Call serves each function, as the table in cmd/libmpi/gen says.
// It fails by panicking with a failure, which Serve hands to the error handler.
package abi

import (
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/resident"
)

// Call is one call of the program. It lies on the C stack, as struct call in guest.h, so it holds no Go pointer.
type Call struct {
	function  uintptr // its number in the table
	caller    uintptr // the return address
	arguments *arguments

	// C calls handler with the object and the code once Serve has returned, unless it is 0.
	handler address
	object  handle
	code    int

	form   form
	made   address // where its request goes
	status address // may be 0
	// scratch is for the results of callbacks, which cannot go on a Go stack.
	scratch [4]uintptr
}

// arguments has as many valid words as the function has parameters.
type arguments [13]uintptr

// form says how an operation is to be delivered.
type form uintptr

const (
	blocking form = iota
	nonblocking
	persistent
	split
)

type function struct {
	name    string
	large   bool
	subject subject
	fortran bool // it is there for the Fortran bindings
}

// subject is the argument whose handler gets a function's errors. The zero value is none.
type subject struct {
	kind     kind
	index    int // negative for the kind's default
	indirect bool
}

// failure ends a call. Its error goes to the handler of on, or else to that of the function's subject.
type failure struct {
	err error
	on  *object
}

// Serve carries out the Call at an address, and returns its error code.
func Serve(call uintptr) int { return catching(resident.Serve, call) }

// catching hands a failure of serve to the error handler.
func catching(serve func(uintptr) int, call uintptr) (code int) {
	defer func() {
		if panicked := recover(); panicked != nil {
			code = at[Call](address(call)).recovered(panicked)
		}
	}()
	return serve(call)
}

// serve is Serve that leaves a failure to its caller.
func serve(call uintptr) int {
	c := at[Call](address(call))
	c.form, c.status = blocking, 0
	methods[c.function](c, c.arguments)
	return mpiSuccess
}

func (c *Call) recovered(panicked any) int {
	if fault, ok := panicked.(interface{ Addr() uintptr }); ok { // the call is half done, so no handler can go on from it
		err := errs.New(errs.Buffer, "the memory at %#x is not mapped, or is read-only; a pointer or a count is wrong, or a buffer was freed while in use", fault.Addr())
		c.die(int(errs.Buffer), errs.In(c.name(), ownRank(), err))
	}
	f, ours := panicked.(failure)
	if !ours {
		panic(panicked)
	}
	f.err = c.namingArgument(f.err)
	if !strings.HasPrefix(f.err.Error(), "MPI_") {
		f.err = errs.In(c.name(), ownRank(), f.err)
	}
	code := int(errs.ClassOf(f.err))
	if !strings.HasPrefix(c.name(), "MPI_T_") {
		c.raise(f.on, code, f.err)
	}
	return code
}

func (c *Call) name() string { return functions[c.function].name }

func (c *Call) large() bool { return functions[c.function].large }

func (c *Call) fromFortran() bool { return functions[c.function].fortran }

func fail(class errs.Class, format string, args ...any) {
	panic(failure{err: errs.New(class, format, args...)})
}

func check(err error) {
	if err != nil {
		panic(failure{err: err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// attempt returns the failure of f, so that a collective can take part all the same and spread it.
func attempt(f func()) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			failed, ours := panicked.(failure)
			if !ours {
				panic(panicked)
			}
			err = failed.err
		}
	}()
	f()
	return nil
}

// attemptIf reads the arguments that count only on a root or leader. If it fails, the call
// goes on with empty ones, which the core refuses on every rank.
func attemptIf(leads bool, read func()) error {
	if !leads {
		return nil
	}
	return attempt(read)
}

// invoke runs a callback, and returns its code as an error.
func invoke(function address, arguments ...uintptr) error {
	var words [6]uintptr
	copy(words[:], arguments)
	if code := int32(function.call(words[0], words[1], words[2], words[3], words[4], words[5])); code != mpiSuccess {
		return errs.New(errs.Class(code), "a callback of the program returned %d", code)
	}
	return nil
}
