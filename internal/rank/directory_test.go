package rank

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func cardsOn(transport string, hosts ...string) (cards []card) {
	for _, host := range hosts {
		cards = append(cards, card{Host: host, Name: host, Door: "door", Transport: transport})
	}
	return cards
}

func TestIslands(t *testing.T) {
	secrets := map[[32]byte]bool{{}: true}
	for transport, want := range map[string][]int{"auto": {0, 1, 0, 0, 1}, "mixed": {0, 1, 0, 2, 1}, "tcp": {0, 1, 2, 3, 4}} {
		d, err := newDirectory(cardsOn(transport, "a", "b", "a", "a", "b"))
		if err != nil || !slices.Equal(d.IslandOf, want) || d.describe(4) != "rank 4 on b" || secrets[d.Secret] {
			t.Fatalf("%s: got %+v, %v; want the islands %v and a new secret", transport, d, err, want)
		}
		secrets[d.Secret] = true
	}
}

func TestSettingsThatCannotWork(t *testing.T) {
	for want, cards := range map[string][]card{
		"ranks on a and b cannot share memory":   cardsOn("shm", "a", "a", "b"),
		"differs between rank 0 and rank 1 on b": append(cardsOn("auto", "a"), cardsOn("tcp", "b")...),
		"differs between rank 0 and rank 1 on c": append(cardsOn("auto", "a"), card{Name: "c", Transport: "auto", TLS: true}),
	} {
		if _, err := newDirectory(cards); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// Ranks 0 and 1 share a host, and have each named an interface. The other hosts have the same bridge.
func TestEachRankIsCalledWhereItListens(t *testing.T) {
	var ports []port
	for rank, addresses := range []string{"192.0.2.1", "198.51.100.1", "172.17.0.1 192.0.2.2", "172.17.0.1 192.0.2.2", "172.17.0.1 192.0.2.3"} {
		p := port{Number: uint16(1000 + rank)}
		for a := range strings.FieldsSeq(addresses) {
			p.Addresses = append(p.Addresses, netip.MustParseAddr(a))
		}
		ports = append(ports, p)
	}
	list, err := newPortList(ports)
	if err != nil || len(list.Lists) != 4 {
		t.Fatalf("got %v, %v; want each list of addresses once", list, err)
	}
	for peer, want := range map[int]string{
		0: "[192.0.2.1:1000]", 1: "[198.51.100.1:1001]", 3: "[172.17.0.1:1003 192.0.2.2:1003]", 4: "[192.0.2.3:1004]",
	} {
		if got := fmt.Sprint(list.routes(2, peer)); got != want {
			t.Errorf("rank 2 calls rank %d at %s, want %s", peer, got, want)
		}
	}
}
