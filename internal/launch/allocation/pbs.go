package allocation

import (
	"cmp"
	"os"
	"path/filepath"
)

// readPBS serves Torque too, which has no pbs_tmrsh. The file does not tell how many cores a slot has.
func readPBS() (*Allocation, error) {
	hosts, err := readSlotFile("PBS_NODEFILE")
	folder := filepath.Join(cmp.Or(os.Getenv("PBS_EXEC"), "/opt/pbs"), "bin")
	return &Allocation{Hosts: hosts, Starter: findStarter(folder, "pbs_tmrsh")}, err
}
