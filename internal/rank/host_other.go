//go:build !linux

package rank

import (
	"math/big"
	"runtime"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// host has no door here, so every rank is an island and talks TCP.
type host struct{}

// openHost also fills in the card.
func openHost(c *card) (host, error) {
	c.Host, c.Cores = c.Name, new(big.Int)
	for core := range runtime.NumCPU() {
		c.Cores.SetBit(c.Cores, core, 1)
	}
	return host{}, nil
}

func (host) close()                                  {}
func (host) join(*recipe, *pmi.Client, *links) error { return nil }
