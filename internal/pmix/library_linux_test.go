package pmix

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// The loader keeps its reason for the thread that has called it. Collections move goroutines to other threads.
func TestTheLoadersReasonIsKept(t *testing.T) {
	t.Setenv(libraryVariable, "/none.so")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for i := range 1000 {
				if _, err := load(0); !strings.Contains(fmt.Sprint(err), "/none.so") {
					t.Errorf("got %v", err)
					return
				}
				if i%100 == 0 {
					runtime.GC()
				}
			}
		})
	}
	all.Wait()
}
