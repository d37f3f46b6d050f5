//go:build linux && (amd64 || arm64)

package libfabric

import (
	"maps"
	"testing"
)

func TestVariables(t *testing.T) {
	usual := map[string]string{
		"FI_PSM3_UUID": "ab000000-0000-0000-0000-000000000001", "FI_OPX_UUID": "ab000000000000000000000000000001",
		"PSM3_NO_CPUAFFINITY": "1", "FI_PSM3_CONN_TIMEOUT": "60", "FI_EFA_ENABLE_SHM_TRANSFER": "0", "FI_CXI_RX_MATCH_MODE": "hybrid",
	}
	uncached := map[string]string{
		"FI_MR_CACHE_MONITOR": "", "FI_MR_CACHE_MAX_COUNT": "0", "FI_EFA_MR_CACHE_ENABLE": "0", "FI_OPX_TID_DISABLE": "1", "FI_OPX_EXPECTED_RECEIVE_ENABLE": "0",
	}
	for name, c := range map[string]struct {
		size       int
		kernel     string
		user, more map[string]string
		cached     bool
	}{
		"usual":            {kernel: "6.1.0-18-amd64"},
		"first safe fork":  {kernel: "5.13.0"},
		"old kernel":       {kernel: "4.18.0-553.el8_10.x86_64", more: map[string]string{"RDMAV_FORK_SAFE": "1", "CXI_FORK_SAFE": "1"}},
		"many ranks":       {size: 2000, kernel: "6.1", more: map[string]string{"FI_UNIVERSE_SIZE": "2000"}},
		"user's own":       {size: 2000, kernel: "6.1", user: map[string]string{"FI_UNIVERSE_SIZE": "7"}},
		"blind monitor":    {kernel: "6.1", user: map[string]string{"FI_MR_CACHE_MONITOR": "memhooks", "FI_MR_CACHE_MAX_COUNT": "9"}},
		"kernel's monitor": {kernel: "6.1", user: map[string]string{"FI_MR_CACHE_MONITOR": "userfaultfd"}, cached: true},
	} {
		job := Job{[16]byte{0: 0xab, 15: 1}, c.size}
		want := maps.Clone(usual)
		if maps.Copy(want, c.more); !c.cached {
			maps.Copy(want, uncached)
		}
		if got := variables(job, c.kernel, func(name string) string { return c.user[name] }); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
