//go:build linux && (amd64 || arm64)

package libfabric

import "testing"

func TestFaultsOfProvidersAreKnown(t *testing.T) {
	for _, c := range []struct {
		provider       string
		major, minor   uint32
		atomics, sends bool
	}{
		{"shm", 1, 17, true, false}, {"shm", 2, 4, true, false}, {"shm", 2, 5, false, false},
		{"udp;ofi_rxd", 1, 17, true, true}, {"udp;ofi_rxd", 2, 3, true, true}, {"udp;ofi_rxd", 2, 4, true, false},
		{"udp;ofi_rxd", 2, 6, true, false}, {"tcp;ofi_rxm", 1, 17, false, false},
	} {
		release := c.major<<16 | c.minor
		if atomics, sends := hasBrokenAtomics(c.provider, release), dropsSendsWhenFull(c.provider, release); atomics != c.atomics || sends != c.sends {
			t.Errorf("%+v: got %v and %v", c, atomics, sends)
		}
	}
}
