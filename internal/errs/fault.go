package errs

import "runtime/debug"

// OnFault ends the job when memory that a pending operation needs is gone. Only C can take memory away, so its library sets this.
var OnFault func(address uintptr)

// Guard is for a goroutine that touches the program's buffers outside any call. That must defer the result.
func Guard() func() {
	if OnFault == nil {
		return func() {}
	}
	debug.SetPanicOnFault(true)
	return func() {
		panicked := recover()
		if fault, ok := panicked.(interface{ Addr() uintptr }); ok {
			OnFault(fault.Addr())
		}
		if panicked != nil {
			panic(panicked)
		}
	}
}
