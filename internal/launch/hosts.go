package launch

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// HelperCommand is the argument on which a program that names [Job.Hosts] must call [ServeHost].
const HelperCommand = "serve-host"

// HostfileVariables may name a hostfile, as they do under Kubeflow.
var HostfileVariables = []string{"OMPI_MCA_orte_default_hostfile", "HYDRA_HOST_FILE"}

// Self, as the first word of [Remote.Command], stands for the executable of the process that runs it.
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

// Mapping says in which order ranks take the hosts' slots.
type Mapping int

// The mappings. The zero value is the default.
const (
	MapBySlot Mapping = iota // fill a host's slots, and go on to the next
	MapByHost                // one rank to each host in turn
)

// ParseMapping returns the mapping called name.
func ParseMapping(name string) (Mapping, error) {
	switch strings.ToLower(name) {
	case "slot":
		return MapBySlot, nil
	case "host", "node":
		return MapByHost, nil
	}
	return 0, errs.New(errs.Arg, "unknown mapping %q: use slot or host", name)
}

// Slots returns how many ranks fill hosts once.
func Slots(hosts []hostfile.Host) (slots int) {
	for _, h := range hosts {
		slots += h.Slots
	}
	return slots
}

// hostNames returns the name of each rank's host, which is empty if the job names none.
func (job Job) hostNames() ([]string, error) {
	ranks := 0
	for _, p := range job.Programs {
		ranks += p.Ranks
	}
	if len(job.Hosts) == 0 {
		return make([]string, ranks), nil
	}
	return mapRanks(job.Hosts, ranks, job.Mapping)
}

// mapRanks returns the name of each rank's host. When all slots are taken it
// goes round again, passing over the hosts that have reached their maximum.
func mapRanks(hosts []hostfile.Host, ranks int, mapping Mapping) ([]string, error) {
	names := make([]string, 0, ranks)
	taken := make([]int, len(hosts))
	for round := 1; len(names) < ranks; round++ {
		before := len(names)
		for progress := true; progress; {
			progress = false
			for i, h := range hosts {
				free := min(round*h.Slots-taken[i], ranks-len(names))
				if h.MaxSlots > 0 {
					free = min(free, h.MaxSlots-taken[i])
				}
				if mapping == MapByHost {
					free = min(free, 1)
				}
				names = append(names, slices.Repeat([]string{h.Name}, free)...)
				taken[i] += free
				progress = progress || free > 0
			}
		}
		if len(names) == before {
			return nil, errs.New(errs.Arg, "%d ranks are too many: the hosts' max_slots allow %d", ranks, before)
		}
	}
	return names, nil
}

// IsThisHost reports whether ranks on the named host need no ssh.
func IsThisHost(name string) bool {
	own, _ := os.Hostname()
	return slices.Contains([]string{"", "localhost", "127.0.0.1", "::1", strings.ToLower(own)}, strings.ToLower(name))
}
