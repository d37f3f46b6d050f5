// Package resident lets a thread of a C program keep a goroutine, and switch to it for each call.
//
// A cgo callback sets up and takes down its goroutine's frames each time, which costs more than a short
// message. So a thread makes one callback, on a stack of its own, that lasts until the thread exits. Between
// calls that goroutine is in a system call as far as the runtime knows, while the thread runs the program.
package resident

// Thread is what such a thread shares with its goroutine. It is the start of struct thread in the C library.
type Thread struct {
	// The goroutine stores its registers, and jumps to leave. The thread loads them, and jumps to resume with 0 in AX.
	sp, bp, g, resume, leave uintptr //nolint:unused // assembly uses them

	// Call is what the thread wants served. If that is 0, its Function has returned, or else the thread is exiting.
	Call uintptr
	// Result is that of a Call, or of a Function.
	Result uintptr
	// Function, unless 0, is what the goroutine wants the thread to call, with the Arguments.
	Function  uintptr
	Arguments [6]uintptr
}

// Serve carries out a Call. It is set before any Yield, which its panic ends.
var Serve func(call uintptr) int

// ReserveStack grows the caller's stack by a MiB, and touches none of that. A signal handler that
// was installed without SA_ONSTACK then has room below the goroutine's frames, if stacks never shrink.
func ReserveStack()
