package launch

import (
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// HelperCommand is the argument on which a program that names [Job.Hosts] must call [ServeHost].
const HelperCommand = "serve-host"

// HostfileVariables may name a hostfile, as they do under Kubeflow.
var HostfileVariables = []string{"OMPI_MCA_orte_default_hostfile", "PRTE_MCA_prte_default_hostfile", "HYDRA_HOST_FILE", "I_MPI_HYDRA_HOST_FILE"}

// Self is a first word of [Remote.Command] that stands for the executable of the process that runs it.
const Self = "{tutti}"

// Remote says how to reach other hosts. It means the same on any host.
type Remote struct {
	Command        []string      // takes a host and a line for its shell, as ssh does
	Everywhere     bool          // the launcher's own host is reached by Command too
	OnlyHere       bool          // Command works on the launcher's host alone, so helpers cannot start others
	ConnectTimeout time.Duration // how long to keep trying a host
	Preload        bool          // copy this executable and the programs to each host
}

// isDirect reports whether ranks on the named host are the launcher's own children.
func (r Remote) isDirect(name string) bool { return name == "" || !r.Everywhere && IsThisHost(name) }

// IsThisHost reports whether ranks on the named host need no ssh.
func IsThisHost(name string) bool {
	name, own := strings.ToLower(name), ownName()
	if slices.Contains([]string{"", "localhost", "127.0.0.1", "::1", own}, name) {
		return true
	}
	if hostfile.ShortName(name) != hostfile.ShortName(own) {
		return false
	}
	// Kubernetes names a pod by its service before that name resolves, and perhaps not to the pod.
	if strings.Contains(name+".", ".svc.") {
		return true
	}
	verdict, _ := namesakes.LoadOrStore(name, sync.OnceValue(func() bool { return !resolvesElsewhere(name) }))
	return verdict.(func() bool)()
}

var ownName = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	return strings.ToLower(name)
})

// namesakes holds, for this host's name in each other domain, a function that says whether it means this host.
var namesakes sync.Map

func resolvesElsewhere(name string) bool {
	addresses, err := net.LookupIP(name)
	own, _ := net.InterfaceAddrs()
	return err == nil && !slices.ContainsFunc(addresses, func(ip net.IP) bool {
		return ip.IsLoopback() || slices.ContainsFunc(own, func(a net.Addr) bool {
			network, ok := a.(*net.IPNet)
			return ok && network.IP.Equal(ip)
		})
	})
}
