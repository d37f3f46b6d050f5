package tune

import (
	"fmt"
	"os"
	"syscall"
	"time"
)

// watchQueue returns what tells how long the calling thread has since waited for a core, or 0 if that is unknown.
func watchQueue() (waited func() time.Duration) {
	path := fmt.Sprintf("/proc/self/task/%d/schedstat", syscall.Gettid())
	read := func() (queued time.Duration, ok bool) {
		text, _ := os.ReadFile(path) // not every kernel has it
		var running int64
		_, err := fmt.Sscan(string(text), &running, &queued)
		return queued, err == nil
	}
	before, known := read()
	return func() time.Duration {
		if after, ok := read(); ok && known {
			return after - before
		}
		return 0
	}
}
