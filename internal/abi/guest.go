package abi

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/callsite"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/rank"
	"github.com/tutti-mpi/tutti/internal/resident"
)

// guestRecord is struct guest, which the library's C side shares with this one.
type guestRecord struct {
	selfOffset  uintptr
	environment *address

	// Functions.
	self, runFunction, combine, writeLines, flush, openSignals, blockSignals address

	mpich       uintptr // not 0 if the program has MPICH's ABI
	bindings    [4]struct{ start, size uintptr }
	findProgram address

	startChecker, unwind address

	phase   atomic.Uint64 // of the world model
	answers answers
	windows [64]mappedWindow
}

// thread is the start of struct thread: a thread of the program that has made a call.
type thread struct {
	resident.Thread
	current    *Call // the innermost
	isResident uintptr
	signCount  int
	signs      [16]sign
}

var (
	guest *guestRecord
	// callC calls a function through cgo. It takes integers or pointers.
	callC func(function uintptr, arguments [6]uintptr) uintptr
)

// headroom is never touched, and so takes no memory. It lets garbage reach that size between two collections,
// each of which costs a millisecond of switching between threads on the rank's core.
var headroom []byte

// Load is called once, before any other function, with the address of struct guest.
func Load(record uintptr, call func(function uintptr, arguments [6]uintptr) uintptr) {
	guest, callC = at[guestRecord](address(record)), call
	callsite.Foreign, resident.Serve, rank.AroundFork = sites{}, serve, withProgramsSignals
	errs.CalledFromC, errs.OnFault = true, dieOfFault
	if guest.mpich != 0 {
		extendForMPICH()
	}
	headroom = make([]byte, 8<<20)
	runtime.KeepAlive(headroom)
}

// Attach readies the goroutine of a thread for signal handlers. If the thread is resident, it serves its calls until it exits.
func Attach(record uintptr) {
	resident.ReserveStack()
	debug.SetPanicOnFault(true) // so that a bad pointer is blamed on its call
	if t := at[thread](address(record)); t.isResident != 0 {
		t.yield()
	}
}

// yield serves the thread's calls until it has no more. Only one that fails pays for a recover.
func (t *thread) yield() {
	for t.yieldUntilFailure() {
	}
}

func (t *thread) yieldUntilFailure() (failed bool) {
	defer func() {
		if panicked := recover(); panicked != nil {
			t.Result, failed = uintptr(t.current.recovered(panicked)), true
		}
	}()
	resident.Yield(&t.Thread)
	return false
}

// callingThread returns nil on a thread of Go's own.
func callingThread() *thread {
	if resident.Supported {
		return at[thread](address(resident.LoadLocal(guest.selfOffset)))
	}
	return at[thread](address(guest.self.callDirectly()))
}

func (function address) callDirectly() uintptr { return callC(uintptr(function), [6]uintptr{}) }

// call runs code of the program, which may make MPI calls itself. It gets the thread's own stack.
func (function address) call(a, b, c, d, e, f uintptr) uintptr {
	t := callingThread()
	if t == nil {
		return callC(uintptr(function), [6]uintptr{a, b, c, d, e, f})
	}
	to := &t.Arguments
	t.Function, to[0], to[1], to[2], to[3], to[4], to[5] = uintptr(function), a, b, c, d, e, f
	if t.isResident != 0 {
		t.yield()
	} else {
		callC(uintptr(guest.runFunction), [6]uintptr{addressOf(t)})
	}
	return t.Result
}

// withProgramsSignals lends a locked thread of Go's the program's mask, for a child to inherit.
func withProgramsSignals(fork func()) {
	resident.ReserveStack()
	guest.openSignals.callDirectly()
	defer guest.blockSignals.callDirectly()
	fork()
}

// readEnvironment brings Go's copy up to date, which is that of the process's start.
func readEnvironment() {
	now := map[string]string{}
	for _, entry := range guest.environment.texts() {
		name, value, valid := strings.Cut(entry, "=")
		if _, repeated := now[name]; valid && !repeated {
			now[name] = value
		}
	}
	// Each of these changes C's environment too, to what it holds already. They fail only for an empty name.
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if _, kept := now[name]; !kept {
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range now {
		if old, known := os.LookupEnv(name); !known || old != value {
			_ = os.Setenv(name, value)
		}
	}
}
