package trace

import (
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
)

type waits struct {
	calls []string
	open  []uint64
}

func (w *waits) add(of label, phase Phase, r record) {
	if phase == Unfinished {
		w.open = append(w.open, r.opening)
		return
	}
	w.calls, w.open = append(w.calls, of.call), slices.DeleteFunc(w.open, func(n uint64) bool { return n == r.opening })
}

func TestAWaitCountsOnce(t *testing.T) {
	// In a script +a starts to wait for a, -a stops, and !a completes it.
	for script, want := range map[string]string{
		"+a !a -a":                         "a",
		"+a !a -a +b !b -b":                "a b", // Waitall
		"+a +b +c !b -a -b -c":             "b",   // Waitany
		"+a +b !b !a -a -b":                "a",   // Sendrecv
		"+a +b !c -a -b +a +b !a -a -b":    "b a", // Waitany, woken by a stranger
		"+a +b !b -b +c !c -c !a -a":       "b c a",
		"+a +a !a -a -a":                   "a", // two goroutines, one request
		"+a +b !a -a -b +b +c !c !b -b -c": "a b",
	} {
		got := new(waits)
		r, ops := &recorder{clock: newClock(), sink: got}, map[string]*operation{}
		for _, name := range []string{"a", "b", "c"} {
			ops[name] = &operation{recorder: r, label: label{call: name, category: Send}}
		}
		for step := range strings.FieldsSeq(script) {
			if op := ops[step[1:]]; step[0] == '!' {
				op.Completed(new(engine.Status))
			} else {
				op.Waiting(step[0] == '+')
			}
		}
		if !slices.Equal(got.calls, strings.Fields(want)) || len(got.open) > 0 {
			t.Errorf("%s: got the waits %+v, want %s", script, got, want)
		}
	}
}
