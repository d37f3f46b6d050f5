package rank

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// protocolVersion changes whenever ranks of two builds could no longer talk.
const protocolVersion = 1

// card is what a rank says of itself.
type card struct {
	Host  string   // equal on ranks that can share memory
	Door  string   // where it would hand out the host's memory
	Cores *big.Int // the set that it may run on
}

// directory is what every rank knows of the job. Rank 0 condenses the cards
// into it, so that the launcher answers a few questions a rank, not one a pair.
type directory struct {
	Hosts  []hostEntry
	HostOf []int // by rank
}

type hostEntry struct {
	Door  string // of its first rank
	Cores int    // that its ranks may run on, together
}

// members returns the ranks on a host.
func (d *directory) members(host int) (ranks []int) {
	for rank, h := range d.HostOf {
		if h == host {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

// meet is called by all ranks at once.
func meet(client *pmi.Client, mine card) (*directory, error) {
	if err := put(client, cardKey(client.Rank()), mine); err != nil {
		return nil, err
	}
	if err := client.Barrier(); err != nil {
		return nil, err
	}
	if client.Rank() == 0 {
		d, err := condense(client)
		if err == nil {
			err = put(client, directoryKey, d)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := client.Barrier(); err != nil {
		return nil, err
	}
	return get[directory](client, directoryKey)
}

const directoryKey = "tutti-directory"

func cardKey(rank int) string { return "tutti-card-" + strconv.Itoa(rank) }

func condense(client *pmi.Client) (*directory, error) {
	d := &directory{HostOf: make([]int, client.Size())}
	hosts := map[string]int{}
	var cores []*big.Int
	for rank := range d.HostOf {
		c, err := get[card](client, cardKey(rank))
		if err != nil {
			return nil, fmt.Errorf("reading the address of rank %d: %w", rank, err)
		}
		host, known := hosts[c.Host]
		if !known {
			host = len(d.Hosts)
			hosts[c.Host] = host
			d.Hosts, cores = append(d.Hosts, hostEntry{Door: c.Door}), append(cores, new(big.Int))
		}
		d.HostOf[rank] = host
		cores[host].Or(cores[host], c.Cores)
	}
	for host, set := range cores {
		for _, word := range set.Bits() {
			d.Hosts[host].Cores += bits.OnesCount(uint(word))
		}
	}
	return d, nil
}

func put[T any](client *pmi.Client, key string, value T) error {
	encoded := bytes.NewBuffer([]byte{protocolVersion})
	if err := gob.NewEncoder(encoded).Encode(value); err != nil {
		return err
	}
	return client.Put(key, encoded.Bytes())
}

func get[T any](client *pmi.Client, key string) (*T, error) {
	encoded, err := client.Get(key)
	if err != nil {
		return nil, err
	}
	if len(encoded) == 0 || encoded[0] != protocolVersion {
		return nil, fmt.Errorf("the ranks were built with different versions of Tutti: this one speaks protocol %d", protocolVersion)
	}
	value := new(T)
	return value, gob.NewDecoder(bytes.NewReader(encoded[1:])).Decode(value)
}
