//go:build linux && (amd64 || arm64)

package libfabric

import (
	"maps"
	"testing"
)

func TestVariables(t *testing.T) {
	job := [16]byte{0: 0xab, 15: 1}
	usual := map[string]string{
		"FI_PSM3_UUID": "ab000000-0000-0000-0000-000000000001", "FI_OPX_UUID": "ab000000000000000000000000000001",
		"PSM3_NO_CPUAFFINITY": "1", "FI_EFA_ENABLE_SHM_TRANSFER": "0",
		"FI_MR_CACHE_MONITOR": "disabled", "FI_MR_CACHE_MAX_COUNT": "0", "FI_EFA_MR_CACHE_ENABLE": "0",
	}
	uncached := map[string]string{"FI_MR_CACHE_MONITOR": "", "FI_MR_CACHE_MAX_COUNT": "", "FI_EFA_MR_CACHE_ENABLE": ""}
	for name, c := range map[string]struct {
		kernel        string
		user, changes map[string]string
	}{
		"usual":            {kernel: "6.1.0-18-amd64"},
		"first safe fork":  {kernel: "5.13.0"},
		"old kernel":       {kernel: "4.18.0-553.el8_10.x86_64", changes: map[string]string{"RDMAV_FORK_SAFE": "1", "CXI_FORK_SAFE": "1"}},
		"user's own":       {"6.1", map[string]string{"FI_OPX_UUID": "7"}, map[string]string{"FI_OPX_UUID": ""}},
		"blind monitor":    {"6.1", map[string]string{"FI_MR_CACHE_MONITOR": "memhooks", "FI_MR_CACHE_MAX_COUNT": "9"}, nil},
		"kernel's monitor": {"6.1", map[string]string{"FI_MR_CACHE_MONITOR": "userfaultfd"}, uncached},
	} {
		want := maps.Clone(usual)
		maps.Copy(want, c.changes)
		maps.DeleteFunc(want, func(_, value string) bool { return value == "" })
		if got := variables(job, c.kernel, func(name string) string { return c.user[name] }); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
