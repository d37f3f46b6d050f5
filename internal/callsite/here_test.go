package callsite_test

import (
	"runtime"
	"testing"

	"github.com/tutti-mpi/tutti/internal/callsite"
)

func TestHereRemembersEachLineApart(t *testing.T) {
	check := func(site *callsite.Site) {
		if _, file, line, _ := runtime.Caller(1); site.File != file || site.Line != line {
			t.Errorf("line %d is taken for %v", line, site)
		}
	}
	var descend func(depth int)
	descend = func(depth int) {
		check(callsite.Here())
		if depth > 0 { // far enough to move the stack
			descend(depth - 1)
		}
		check(callsite.Here())
	}
	done := make(chan bool)
	for range 2 {
		go func() {
			defer func() { done <- true }()
			descend(500)
			check(callsite.Here())
		}()
		<-done
	}
}
