//go:build unix

package launch

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/launch/allocation"
)

// twoSockets has two cores on each, and two hardware threads on each of those.
func twoSockets() (cpus []cpu) {
	for core := range 4 {
		for _, id := range []int{core, core + 4} {
			cpus = append(cpus, cpu{id: id, core: core, cache: core / 2, numa: core / 2, socket: core / 2})
		}
	}
	return cpus
}

func TestPlace(t *testing.T) {
	for _, c := range []struct {
		cores, limit, ranks int
		binding             Binding
		want                string // the CPUs and GOMAXPROCS of each rank, or the error
	}{
		{4, 8, 1, Binding{}, "[0 4 1 5 2 6 3 7]0"},
		{4, 8, 2, Binding{}, "[0 4 1 5]0 [2 6 3 7]0"},
		{4, 8, 3, Binding{}, "[0 4]0 [1 5]0 [2 6 3 7]0"},
		{2, 4, 3, Binding{}, "[0]0 [4]0 [1 5]0"},
		{1, 2, 3, Binding{}, "[]1 []1 []1"},
		{4, 4, 2, Binding{}, "[]2 []2"},
		{4, 2, 3, Binding{}, "[]1 []1 []1"},
		{4, 8, 2, Binding{To: BindCore}, "[0 4]0 [1 5]0"},
		{4, 6, 1, Binding{To: BindCore}, "[0 4]2"},
		{1, 2, 3, Binding{To: BindCore}, "[0]1 [4]1 [0]1"},
		{4, 8, 2, Binding{To: BindNone}, "[]0 []0"},
		{1, 2, 3, Binding{To: BindNone}, "[]1 []1 []1"},
		{4, 8, 3, Binding{To: BindThread}, "[0]0 [4]0 [1]0"},
		{4, 8, 3, Binding{To: BindThread, Across: BindCore}, "[0]0 [1]0 [2]0"},
		{4, 8, 3, Binding{To: BindCore, Across: BindThread}, "[0 4]0 [0 4]0 [1 5]0"},
		{4, 8, 2, Binding{Across: BindCore}, "[0 4]0 [1 5]0"},
		{4, 8, 3, Binding{To: BindSocket}, "[0 4 1 5]0 [2 6 3 7]0 [0 4 1 5]0"},
		{4, 8, 2, Binding{Across: BindNUMA}, "[0 4 1 5]0 [2 6 3 7]0"},
		{4, 8, 2, Binding{To: BindSocket, Across: BindCore}, "[0 4 1 5]0 [0 4 1 5]0"},
		{4, 8, 3, Binding{To: BindCore, Across: BindSocket}, "[0 4]0 [2 6]0 [1 5]0"},
		{4, 8, 3, Binding{To: BindCore, Across: BindSocket, InOrder: true}, "[0 4]0 [1 5]0 [2 6]0"},
		{4, 8, 2, Binding{To: BindCore, Across: BindSocket, InOrder: true, PerUnit: 2}, "[0 4]0 [1 5]0"},
		{4, 8, 3, Binding{Across: BindSocket, InOrder: true, PerUnit: 1}, "3 ranks are too many"},
		{4, 8, 1, Binding{Width: 3}, "[0 4 1 5 2 6]0"},
		{4, 8, 2, Binding{Width: 3, Threads: true}, "[0 4 1]0 [5 2 6]0"},
		{4, 8, 2, Binding{Width: 1, Across: BindSocket}, "[0 4]0 [2 6]0"},
		{4, 8, 2, Binding{Width: 3}, "2 ranks of 3 cores each do not fit on the 4 cores"},
	} {
		placements, err := machine{cpus: twoSockets()[:2*c.cores], limit: c.limit}.place(c.ranks, c.binding)
		var got []string
		for _, p := range placements {
			got = append(got, fmt.Sprintf("%v%d", p.cpus, p.maxProcs))
		}
		if strings.Join(got, " ") != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%d ranks by %s on %d cores, limit %d: %s, %v; want %s", c.ranks, c.binding, c.cores, c.limit, got, err, c.want)
		}
	}
}

func TestAFullSocketIsPassedOver(t *testing.T) {
	placements, err := machine{cpus: twoSockets()[2:], limit: 6}.place(3, Binding{To: BindCore, Across: BindSocket})
	if got := fmt.Sprint(placements[0].cpus, placements[1].cpus, placements[2].cpus); got != "[1 5] [2 6] [3 7]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestUnboundRanksKeepToNamedCores(t *testing.T) {
	threads := threadsOf(twoSockets(), []allocation.Core{{Socket: 0, Core: 1}, {Socket: 1, Core: 0}})
	placements, err := machine{cpus: twoSockets()[2:6], limit: 4, unfenced: true}.place(1, Binding{To: BindNone})
	if got := fmt.Sprint(threads, placements[0].cpus); got != "[1 5 2 6] [1 5 2 6]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestBindingTravels(t *testing.T) {
	want := Binding{To: BindCore, Across: BindSocket, Width: 2, Report: true, Given: allocation.Grant{CPUs: []int{1, 3}}}
	if got, err := ParseBinding(want.String()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
