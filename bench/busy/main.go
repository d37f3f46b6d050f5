// Busy keeps one core busy until its standard input ends, so that it cannot outlive the benchmark.
package main

import (
	"io"
	"os"
	"sync/atomic"
)

func main() {
	var ended atomic.Bool
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error ends it too
		ended.Store(true)
	}()
	for !ended.Load() {
	}
}
