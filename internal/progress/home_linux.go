package progress

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// goHome moves the running thread to its turn among its cores, if the polling ranks
// outnumber them, and leaves it free to move on. Ranks that yield all look busy, so
// the kernel does not spread them evenly, and the fullest core sets the pace.
func goHome(turn, polling int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed, home unix.CPUSet
	var current uint32
	_, _, errno := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	if errno != 0 || unix.SchedGetaffinity(0, &allowed) != nil || polling <= allowed.Count() {
		return
	}
	core := -1
	for turn %= allowed.Count(); turn >= 0; {
		if core++; allowed.IsSet(core) {
			turn--
		}
	}
	if home.Set(core); core != int(current) && unix.SchedSetaffinity(0, &home) == nil {
		_ = unix.SchedSetaffinity(0, &allowed) // it has just been in force
	}
}
