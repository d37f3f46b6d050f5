package resident

import _ "unsafe" // for linkname

// Supported says whether Yield and LoadLocal exist.
const Supported = true

// The runtime keeps these two open to other packages, with their signatures.

//go:linkname entersyscall runtime.entersyscall
func entersyscall()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()

// Assembly calls them as values, since a call by name would pass through a frame that is gone when they need it.
var enter, exit = entersyscall, exitsyscall //nolint:unused // assembly uses them

// Yield lets the thread go on in C, and serves its calls until one is 0. The caller is that thread's goroutine.
func Yield(t *Thread)

// LoadLocal returns the running thread's word at an offset from its thread pointer.
func LoadLocal(offset uintptr) uintptr

// markResume stores where it returns to in the Thread at AX.
func markResume() //nolint:unused // assembly calls it
