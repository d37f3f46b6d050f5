//go:build unix

package launch

import (
	"fmt"
	"testing"
)

func TestPlace(t *testing.T) {
	cores := [][]int{{0, 4}, {1, 5}, {2, 6}, {3, 7}}
	for _, c := range []struct {
		cores        [][]int
		limit, ranks int
		binding      Binding
		want         string // {cpus GOMAXPROCS} of each rank
	}{
		{cores, 8, 1, BindShare, "[{[0 4 1 5 2 6 3 7] 0}]"},
		{cores, 8, 2, BindShare, "[{[0 4 1 5] 0} {[2 6 3 7] 0}]"},
		{cores, 8, 3, BindShare, "[{[0 4] 0} {[1 5] 0} {[2 6 3 7] 0}]"},
		{cores[:2], 4, 3, BindShare, "[{[0] 0} {[4] 0} {[1 5] 0}]"},
		{cores[:1], 2, 3, BindShare, "[{[] 1} {[] 1} {[] 1}]"},
		{cores, 4, 2, BindShare, "[{[] 2} {[] 2}]"},
		{cores, 2, 3, BindShare, "[{[] 1} {[] 1} {[] 1}]"},
		{cores, 8, 2, BindCore, "[{[0 4] 0} {[1 5] 0}]"},
		{cores, 6, 1, BindCore, "[{[0 4] 2}]"},
		{cores[:1], 2, 3, BindCore, "[{[0] 1} {[4] 1} {[0] 1}]"},
		{cores, 8, 2, BindNone, "[{[] 0} {[] 0}]"},
		{cores[:1], 2, 3, BindNone, "[{[] 1} {[] 1} {[] 1}]"},
	} {
		if got := fmt.Sprint(machine{c.cores, c.limit}.place(c.ranks, c.binding)); got != c.want {
			t.Errorf("%d ranks by %s on %v, limit %d: %s, want %s", c.ranks, bindingNames[c.binding], c.cores, c.limit, got, c.want)
		}
	}
}
