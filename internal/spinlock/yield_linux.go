package spinlock

import "golang.org/x/sys/unix"

// YieldCore lets another process have this core. The call is raw: it returns
// at once if there is none, and the runtime need not find the processor other work.
func YieldCore() { unix.RawSyscallNoError(unix.SYS_SCHED_YIELD, 0, 0, 0) }
