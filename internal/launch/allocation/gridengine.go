package allocation

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
)

// readGridEngine reads lines of a host, its slots, a queue and perhaps cores. A host has one for each of its queues.
func readGridEngine() (*Allocation, error) {
	var all hostfile.Roster
	cores := map[string][]Core{}
	err := readFields("PE_HOSTFILE", func(fields []string) error {
		if len(fields) < 2 {
			return errors.New("want a host, its slots and its queue")
		}
		// The column may also hold UNDEFINED, <NULL>, or a queue's range of processors.
		if len(fields) > 3 && strings.Contains(fields[3], ",") && !strings.Contains(fields[3], "-") {
			named, err := parseCores(fields[3])
			if err != nil {
				return err
			}
			cores[fields[0]] = append(cores[fields[0]], named...)
		}
		return all.AddCounted(fields[0], fields[1])
	})
	if err == nil && all.Hosts == nil {
		err = fmt.Errorf("PE_HOSTFILE: %s names no host", os.Getenv("PE_HOSTFILE"))
	}
	grants := countSlots(all.Hosts)
	for name, named := range cores {
		grants[name] = Grant{Count: len(named), Cores: named}
	}
	folder := filepath.Join(os.Getenv("SGE_ROOT"), "bin", os.Getenv("ARC"))
	return &Allocation{Hosts: all.Hosts, Grants: grants, Starter: findStarter(folder, "qrsh", "-inherit")}, err
}

func parseCores(list string) (cores []Core, err error) {
	for pair := range strings.SplitSeq(list, ":") {
		socketText, coreText, _ := strings.Cut(pair, ",")
		socket, socketErr := strconv.ParseUint(socketText, 10, 16)
		core, coreErr := strconv.ParseUint(coreText, 10, 16)
		if socketErr != nil || coreErr != nil {
			return nil, fmt.Errorf("%q is not a list of sockets and cores, such as 0,0:0,1", list)
		}
		cores = append(cores, Core{int(socket), int(core)})
	}
	return cores, nil
}
