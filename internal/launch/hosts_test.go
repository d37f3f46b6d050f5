package launch

import (
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

func TestMapRanks(t *testing.T) {
	open := []hostfile.Host{{Name: "a", Slots: 3}, {Name: "b", Slots: 1}, {Name: "c", Slots: 2}}
	capped := []hostfile.Host{{Name: "a", Slots: 2, MaxSlots: 3}, {Name: "b", Slots: 1}}
	for _, c := range []struct {
		hosts   []hostfile.Host
		mapping Mapping
		want    string
	}{
		{open, MapBySlot, "aa"},
		{open, MapBySlot, "aaabccaaab"},
		{open, MapByHost, "abcacaabc"},
		{capped, MapBySlot, "aababbb"},
		{capped, MapByHost, "abaabbb"},
	} {
		if got, err := mapRanks(c.hosts, len(c.want), c.mapping); strings.Join(got, "") != c.want {
			t.Errorf("%v by mapping %d: got %v, %v; want %s", c.hosts, c.mapping, got, err, c.want)
		}
	}
}
