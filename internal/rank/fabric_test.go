package rank

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/transport"
)

func TestAFabricNeedsItsImport(t *testing.T) {
	defer func(open func(transport.FabricConfig) (transport.FabricPlace, error)) { transport.OpenFabric = open }(transport.OpenFabric)
	transport.OpenFabric = nil
	for _, name := range []string{"ofi", "SHM+OFI"} {
		_, err := loadRecipe(map[string]string{"tutti_transport": name, "tutti_tls": "off"})
		if err == nil || !strings.Contains(err.Error(), `import _ "github.com/tutti-mpi/tutti/ofi"`) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRanksNeedOneProvider(t *testing.T) {
	_, err := newPortList([]port{{Provider: "cxi"}, {Provider: "cxi"}, {Provider: "tcp"}})
	if err == nil || !strings.Contains(err.Error(), "cxi on rank 0 and tcp on rank 2") {
		t.Errorf("got %v", err)
	}
}

func TestFastDevice(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"":       {"infiniband/mlx5_0/ports/1/state": "1: DOWN\n", "net/eth0/mtu": "1500\n"},
		"mlx5_1": {"infiniband/mlx5_0/ports/1/state": "1: DOWN\n", "infiniband/mlx5_1/ports/1/state": "4: ACTIVE\n"},
		"cxi0":   {"cxi/cxi0/uevent": ""},
	} {
		sys := t.TempDir()
		for name, text := range files {
			path := filepath.Join(sys, "class", name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				t.Fatal("cannot write", path)
			}
		}
		if got := fastDevice(sys); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSlowNetworkNotice(t *testing.T) {
	equipped := []hostEntry{{Name: "a"}, {Name: "b", Device: "hfi1_0"}, {Name: "c", Device: "hfi1_0"}}
	for _, c := range []struct {
		settings.Settings
		hosts                  []hostEntry
		provider, chosen, want string
	}{
		{settings.Settings{Transport: "auto"}, equipped, "", "", "(hfi1_0 on b); --transport shm+ofi"},
		{settings.Settings{Transport: "auto"}, equipped[:2], "", "", ""},
		{settings.Settings{Transport: "auto", TLS: true}, equipped, "", "", ""},
		{settings.Settings{Transport: "tcp"}, equipped, "", "", ""},
		{settings.Settings{Transport: "shm+ofi"}, equipped, "verbs;ofi_rxm", "", ""},
		{settings.Settings{Transport: "shm+ofi"}, equipped, "tcp;ofi_rxm", "", "no fast network"},
		{settings.Settings{Transport: "shm+ofi"}, equipped, "tcp;ofi_rxm", "tcp", ""},
	} {
		t.Setenv("FI_PROVIDER", c.chosen)
		r := recipe{Settings: c.Settings}
		if got := r.slowNetworkNotice(&directory{Hosts: c.hosts}, c.provider); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s on %s: got %q, want %q", c.Transport, c.provider, got, c.want)
		}
	}
}
