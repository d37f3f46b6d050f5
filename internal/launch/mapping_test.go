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
		if got, err := mapRanks(c.hosts, len(c.want), c.mapping, nil); strings.Join(got, "") != c.want {
			t.Errorf("%v by mapping %d: got %v, %v; want %s", c.hosts, c.mapping, got, err, c.want)
		}
	}
}

func TestHostNames(t *testing.T) {
	a, b := hostfile.Host{Name: "a", Slots: 2}, hostfile.Host{Name: "b", Slots: 2}
	hosts := []hostfile.Host{a, b}
	for _, c := range []struct {
		job  Job
		want string
	}{
		{Job{Programs: []Program{{Ranks: 1}, {Ranks: 3}}}, "aabb"},
		{Job{Programs: []Program{{Ranks: 2}, {Ranks: 2, Hosts: hosts[:1]}}}, "bbaa"},
		{Job{Programs: []Program{{Ranks: 5, Hosts: hosts[:1]}, {Ranks: 8}}}, "aaaaabbbbabba"},
		{Job{Programs: []Program{{Ranks: 3}}, Mapping: MapByHost, Ranking: RankBySlot}, "aab"},
		{Job{Programs: []Program{{Ranks: 4}}, Ranking: RankByHost}, "abab"},
	} {
		c.job.Hosts = hosts
		if got, err := c.job.hostNames(); strings.Join(got, "") != c.want {
			t.Errorf("got %v, %v; want %s", got, err, c.want)
		}
	}
}
