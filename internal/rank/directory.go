package rank

import (
	"bytes"
	"crypto/rand"
	"encoding/gob"
	"fmt"
	"math/big"
	"math/bits"
	"net/netip"
	"slices"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// card is what a rank says of itself.
type card struct {
	Host      string // equal on ranks that can share memory
	Name      string // of the host, for messages
	Door      string // where it would hand out shared memory
	Device    string // of a fast network, or empty
	Choices   choices
	Cores     *big.Int // the set that it may run on
	Transport string
	TLS       bool
	Check     string
	Traced    bool
}

// directory is what every rank knows of the job.
type directory struct {
	Secret   [tcp.SecretSize]byte
	Hosts    []hostEntry
	Islands  []islandEntry
	IslandOf []int  // by rank
	Tuning   string // the table that rank 0 has read, or empty
}

type hostEntry struct {
	Name, Device string
	Ranks, Cores int // the cores that its ranks may run on, together
}

// An island is the ranks that share memory: those of a host, unless TUTTI_TRANSPORT says otherwise.
type islandEntry struct {
	Host int
	Door string // of its first rank
}

// members returns the ranks of an island.
func (d *directory) members(island int) (ranks []int) {
	for rank, i := range d.IslandOf {
		if i == island {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

func (d *directory) hostOf(rank int) int { return d.Islands[d.IslandOf[rank]].Host }

// hostsForCollectives is comm.Process.HostOf.
func (d *directory) hostsForCollectives() []int {
	if len(d.Islands) == 1 {
		return nil
	}
	return d.IslandOf
}

// islandSize is the most ranks that share memory under a transport.
func islandSize(transport string, ranks int) int {
	switch transport {
	case "tcp", "ofi":
		return 1
	case "mixed":
		return 2
	}
	return ranks
}

func newDirectory(cards []card) (*directory, error) {
	d := new(directory)
	_, _ = rand.Read(d.Secret[:]) // never fails
	type tally struct {
		host, island int
		cores        big.Int
	}
	hosts := map[string]*tally{}
	for rank, c := range cards {
		if c.Transport != cards[0].Transport || c.TLS != cards[0].TLS {
			return nil, fmt.Errorf("TUTTI_TRANSPORT or TUTTI_TLS differs between rank 0 and rank %d on %s", rank, c.Name)
		}
		if c.Check != cards[0].Check {
			return nil, fmt.Errorf("TUTTI_CHECK is %s on rank 0 and %s on rank %d on %s; all ranks need the same", cards[0].Check, c.Check, rank, c.Name)
		}
		if c.Traced != cards[0].Traced {
			return nil, fmt.Errorf("TUTTI_TRACE is set on only one of rank 0 and rank %d on %s; all ranks need it", rank, c.Name)
		}
		t := hosts[c.Host]
		if t == nil {
			t = &tally{host: len(d.Hosts)}
			hosts[c.Host], d.Hosts = t, append(d.Hosts, hostEntry{Name: c.Name, Device: c.Device})
		}
		if c.Door == "" || d.Hosts[t.host].Ranks%islandSize(c.Transport, len(cards)) == 0 {
			t.island, d.Islands = len(d.Islands), append(d.Islands, islandEntry{t.host, c.Door})
		}
		d.Hosts[t.host].Ranks++
		d.IslandOf = append(d.IslandOf, t.island)
		if c.Cores != nil {
			t.cores.Or(&t.cores, c.Cores)
		}
	}
	for _, t := range hosts {
		for _, word := range t.cores.Bits() {
			d.Hosts[t.host].Cores += bits.OnesCount(uint(word))
		}
	}
	if cards[0].Transport == "shm" && len(d.Islands) > 1 {
		return nil, fmt.Errorf("TUTTI_TRANSPORT is shm, and the ranks on %s and %s cannot share memory", d.Hosts[0].Name, d.Hosts[d.Islands[1].Host].Name)
	}
	return d, nil
}

// port is where a rank listens.
type port struct {
	Addresses []netip.Addr
	Number    uint16
	// Its place on the fabric, if the job has one.
	Provider string
	OnFabric []byte
}

// portList is where all ranks do. Those of a host mostly share a list of addresses, but each may name its own interface.
type portList struct {
	Lists    [][]netip.Addr
	ListOf   []int    // by rank
	Numbers  []uint16 // by rank
	OnFabric [][]byte // by rank, or empty
}

func newPortList(ports []port) (*portList, error) {
	l, index := new(portList), map[string]int{}
	for rank, p := range ports {
		if p.Provider != ports[0].Provider {
			return nil, fmt.Errorf("libfabric has chosen the provider %s on rank 0 and %s on rank %d; FI_PROVIDER can name one for all", ports[0].Provider, p.Provider, rank)
		}
		if p.Provider != "" {
			l.OnFabric = append(l.OnFabric, p.OnFabric)
		}
		key := fmt.Sprint(p.Addresses)
		if _, known := index[key]; !known {
			index[key], l.Lists = len(l.Lists), append(l.Lists, p.Addresses)
		}
		l.ListOf, l.Numbers = append(l.ListOf, index[key]), append(l.Numbers, p.Number)
	}
	return l, nil
}

// routes returns where self should call peer.
func (l *portList) routes(self, peer int) []netip.AddrPort {
	// An address that this host has too, such as a container bridge's, most likely leads back here.
	var distinct, shared []netip.AddrPort
	for _, a := range l.Lists[l.ListOf[peer]] {
		if at := netip.AddrPortFrom(a, l.Numbers[peer]); slices.Contains(l.Lists[l.ListOf[self]], a) {
			shared = append(shared, at)
		} else {
			distinct = append(distinct, at)
		}
	}
	if len(distinct) > 0 {
		return distinct
	}
	return shared
}

// meet is called by all ranks at once. Rank 0 condenses their parts into a whole, which all get.
func meet[Part, Whole any](client *pmi.Client, topic string, mine Part, condense func([]Part) (*Whole, error)) (*Whole, error) {
	part, err := encode(mine)
	if err != nil {
		return nil, err
	}
	encoded, err := client.Meet("tutti-"+topic, part, func(encoded [][]byte) ([]byte, error) {
		parts := make([]Part, len(encoded))
		for rank := range parts {
			if err := decode(encoded[rank], &parts[rank]); err != nil {
				return nil, fmt.Errorf("hearing from rank %d: %w", rank, err)
			}
		}
		whole, err := condense(parts)
		if err != nil {
			return nil, err
		}
		return encode(whole)
	})
	if err != nil {
		return nil, err
	}
	whole := new(Whole)
	return whole, decode(encoded, whole)
}

func encode[T any](value T) ([]byte, error) {
	encoded := bytes.NewBuffer([]byte{tcp.Version})
	err := gob.NewEncoder(encoded).Encode(value)
	return encoded.Bytes(), err
}

func decode[T any](encoded []byte, value *T) error {
	if len(encoded) == 0 || encoded[0] != tcp.Version {
		return fmt.Errorf("the ranks were built with different releases of Tutti: this one speaks version %d of its protocol", tcp.Version)
	}
	return gob.NewDecoder(bytes.NewReader(encoded[1:])).Decode(value)
}
