package trace

import (
	"slices"
	"strings"
	"testing"
)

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
		tracer, ops := &Tracer{clock: newClock()}, map[string]*operation{}
		for _, name := range []string{"a", "b", "c"} {
			ops[name] = &operation{tracer: tracer, label: label{call: name, category: Send}}
		}
		for step := range strings.FieldsSeq(script) {
			if op := ops[step[1:]]; step[0] == '!' {
				op.Completed(nil)
			} else {
				op.Waiting(step[0] == '+')
			}
		}
		var got []string
		for reader := (&logReader{bytes: tracer.log.bytes}); len(reader.bytes) > 0; {
			_, name, _ := strings.Cut(reader.next(new(record)).head, "wait: ")
			got = append(got, name[:1])
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got waits for %q, want %s", script, got, want)
		}
	}
}
