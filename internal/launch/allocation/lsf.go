package allocation

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

func readLSF() (*Allocation, error) {
	hosts, err := lsfHosts()
	if hosts == nil || err != nil {
		return nil, err
	}
	a := &Allocation{Hosts: hosts, Grants: countSlots(hosts), Starter: findStarter(os.Getenv("LSF_BINDIR"), "blaunch")}
	if os.Getenv("LSB_AFFINITY_HOSTFILE") != "" {
		names := map[string]string{}
		for _, h := range hosts {
			names[hostfile.ShortName(h.Name)] = h.Name
		}
		// The file is empty if the job asked for no affinity.
		err = readFields("LSB_AFFINITY_HOSTFILE", func(fields []string) error {
			return a.addLSFTask(names[hostfile.ShortName(fields[0])], fields)
		})
	}
	return a, err
}

// lsfHosts reads "HOST SLOTS HOST SLOTS", which a large job may lack, or else the file.
func lsfHosts() ([]hostfile.Host, error) {
	words := strings.Fields(os.Getenv("LSB_MCPU_HOSTS"))
	if len(words) == 0 && os.Getenv("LSB_DJOB_HOSTFILE") != "" {
		return readSlotFile("LSB_DJOB_HOSTFILE")
	}
	var all hostfile.Roster
	for pair := range slices.Chunk(words, 2) {
		if len(pair) < 2 {
			return nil, fmt.Errorf("LSB_MCPU_HOSTS: %s has no number of slots", pair[0])
		}
		if err := all.AddCounted(pair[0], pair[1]); err != nil {
			return nil, fmt.Errorf("LSB_MCPU_HOSTS: %w", err)
		}
	}
	return all.Hosts, nil
}

// addLSFTask reads a task's host and CPUs, which its NUMA nodes and memory policy may follow.
func (a *Allocation) addLSFTask(host string, fields []string) error {
	switch {
	case len(fields) < 2:
		return errors.New("want a host and its CPUs, as in node1 0,1")
	case host == "":
		return fmt.Errorf("%q is not one of the job's hosts", fields[0])
	}
	grant := a.Grants[host]
	for text := range strings.SplitSeq(fields[1], ",") {
		id, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return fmt.Errorf("%q is not a list of CPUs, such as 0,1", fields[1])
		}
		if !slices.Contains(grant.CPUs, int(id)) {
			grant.CPUs = append(grant.CPUs, int(id))
		}
	}
	grant.Count = len(grant.CPUs)
	a.Grants[host] = grant
	return nil
}
