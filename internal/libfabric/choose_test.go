//go:build linux && (amd64 || arm64)

package libfabric

import "testing"

func TestBrokenAtomicsAreKnown(t *testing.T) {
	for _, c := range []struct {
		provider     string
		major, minor uint32
		broken       bool
	}{
		{"shm", 1, 17, true}, {"shm", 2, 4, true}, {"shm", 2, 5, false},
		{"udp;ofi_rxd", 2, 6, true}, {"tcp;ofi_rxm", 1, 17, false},
	} {
		if got := hasBrokenAtomics(c.provider, c.major<<16|c.minor); got != c.broken {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
