package hang

import (
	"strings"
	"testing"
)

func receiverOf(peer, tag int) State {
	return State{Waits: []wait{{"Recv", "a.go:1", []operation{{Call: "Recv", Context: 128, Comm: "a\nb", Tag: tag, Peers: []int{peer}}}}}}
}

func TestTableStaysShortAndKeepsTheOddOneOut(t *testing.T) {
	states := make([]State, 1000)
	for rank := range states {
		states[rank] = receiverOf(0, rank)
	}
	states[990] = State{Doing: "computing"}
	table := Table(states)
	for _, want := range []string{
		"  rank 7: in Recv at a.go:1\n    waiting for a message from rank 0 with tag 7 on \"a\\nb\"\n",
		"  rank 990: computing\n",
		"  ranks 8-989, 991-999: as some of those above",
	} {
		if !strings.Contains(table, want) || strings.Count(table, "\n") > 20 {
			t.Fatalf("the table is long, or lacks %q:\n%s", want, table)
		}
	}
}

func TestParseDump(t *testing.T) {
	all := parseDump(`goroutine 1 [chan receive, 3 minutes, locked to thread]:
solver.step[...]({0x1, 0x2}, 0x3)
	/a b/step.go:12 +0x1d
...7 frames elided...
runtime.main()
	/go/proc.go:9 +0x2

goroutine 34 [sync.WaitGroup.Wait]:
sync.(*WaitGroup).Wait(...)
	/go/waitgroup.go:5
created by main.run in goroutine 1
	/a/main.go:3 +0x4
`)
	if len(all) != 2 {
		t.Fatalf("got %+v", all)
	}
	if g := all[0]; g.id != 1 || g.status != "chan receive" || len(g.frames) != 1 || g.frames[0] != (frame{"solver.step[...]", "/a b/step.go:12"}) {
		t.Errorf("the first goroutine is %+v", g)
	}
	if g := all[1]; g.id != 34 || g.parent != 1 || g.creator != "main.run" || !g.isIn("(*WaitGroup).Wait") {
		t.Errorf("the second goroutine is %+v", g)
	}
}
