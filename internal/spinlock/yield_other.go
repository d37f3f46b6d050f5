//go:build !linux

package spinlock

import "runtime"

// YieldCore lets another goroutine run.
func YieldCore() { runtime.Gosched() }
