//go:build unix

package launch

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// threadStates returns the kernel's letter for each thread of a process, or none where there is no /proc.
func threadStates(pid int) string {
	var states []byte
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid)) // the pattern is well formed
	for _, thread := range threads {
		stat, _ := os.ReadFile(thread) // it may have exited since
		// The state follows the name, which is in parentheses and may hold any.
		if i := bytes.LastIndex(stat, []byte(") ")); i >= 0 && i+2 < len(stat) {
			states = append(states, stat[i+2])
		}
	}
	return string(states)
}

func isRunnable(pid int) bool { return strings.Contains(threadStates(pid), "R") }

// hasEnded is also true of a process that only waits to be reaped.
func hasEnded(pid int) bool { return strings.Trim(threadStates(pid), "ZX") == "" }
