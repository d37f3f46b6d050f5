package rank

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/settings"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// checkFabric refuses at once what could only fail later.
func (r *recipe) checkFabric() error {
	switch {
	case !settings.WantsFabric(r.Transport):
	case r.TLS:
		return errs.New(errs.Arg, "TUTTI_TLS is on, and the transport %s cannot encrypt", r.Transport)
	case transport.OpenFabric == nil:
		return errs.New(errs.Arg, `the transport %s needs this line in the program: import _ "github.com/tutti-mpi/tutti/ofi"`, r.Transport)
	}
	return nil
}

// openFabric fills in a port that has its addresses. The place is nil if the job wants no fabric.
func (r *recipe) openFabric(self int, d *directory, own *port) (transport.FabricPlace, error) {
	if !settings.WantsFabric(r.Transport) {
		return nil, nil
	}
	job := sha256.Sum256(append([]byte("fabric"), d.Secret[:]...)) // which gives nothing of the secret away
	place, err := transport.OpenFabric(transport.FabricConfig{
		Self: self, Size: len(d.IslandOf), Job: [16]byte(job[:]), Addresses: own.Addresses, Sealed: r.Survive, Finalized: r.finalized.Load,
	})
	if err != nil {
		return nil, err
	}
	own.Provider, own.OnFabric = place.Provider(), place.Address()
	return place, nil
}

// softwareProviders run over the kernel's sockets.
var softwareProviders = []string{"tcp", "net", "udp", "sockets"}

// slowNetworkNotice returns what to tell a user whose job is slower than they may think, or "".
func (r *recipe) slowNetworkNotice(d *directory, provider string) string {
	core, _, _ := strings.Cut(provider, ";")
	if slices.Contains(softwareProviders, core) && os.Getenv("FI_PROVIDER") == "" {
		return fmt.Sprintf("libfabric has found no fast network, and uses its provider %s; FI_PROVIDER=%s says that you mean that", provider, core)
	}
	equipped := slices.DeleteFunc(slices.Clone(d.Hosts), func(h hostEntry) bool { return h.Device == "" })
	if r.Transport != "auto" || r.TLS || len(equipped) < 2 {
		return ""
	}
	return fmt.Sprintf("this job uses TCP between hosts that have a faster network (%s on %s); --transport shm+ofi uses that", equipped[0].Device, equipped[0].Name)
}

// fastDevice names a network device that libfabric could use, or returns "". Sys is where sysfs is.
func fastDevice(sys string) string {
	states, _ := filepath.Glob(sys + "/class/infiniband/*/ports/*/state") // also of EFA, Omni-Path and RoCE
	for _, path := range states {
		if state, _ := os.ReadFile(path); strings.Contains(string(state), "ACTIVE") {
			return filepath.Base(filepath.Join(path, "../../.."))
		}
	}
	if slingshots, _ := filepath.Glob(sys + "/class/cxi/*"); len(slingshots) > 0 {
		return filepath.Base(slingshots[0])
	}
	return ""
}
