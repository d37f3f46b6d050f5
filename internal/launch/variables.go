//go:build unix

package launch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch/allocation"
)

// The names under which wrapper scripts and GPU codes look for a rank's place:
// ours, and then those of Open MPI, Hydra and MVAPICH.
var (
	rankVariables      = []string{"PMI_RANK", "OMPI_COMM_WORLD_RANK"}
	sizeVariables      = []string{"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}
	localRankVariables = []string{"TUTTI_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_NODE_RANK", "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK"}
	localSizeVariables = []string{"TUTTI_LOCAL_SIZE", "OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "MV2_COMM_WORLD_LOCAL_SIZE"}
)

// placeVariables returns, given the host of each rank of a job, the variables that tell each its place.
func (job Job) placeVariables(hosts []string) [][]string {
	keys, sizes, seen := map[string]string{}, map[string]int{}, map[string]int{}
	for _, name := range hosts {
		if _, ok := keys[name]; !ok {
			keys[name] = hostKey(name)
		}
		sizes[keys[name]]++
	}
	places := make([][]string, len(hosts))
	for rank, name := range hosts {
		set := func(variables []string, value int) {
			for _, variable := range variables {
				places[rank] = append(places[rank], variable+"="+strconv.Itoa(value))
			}
		}
		set(rankVariables, rank)
		set(sizeVariables, len(hosts))
		set(localRankVariables, seen[keys[name]])
		set(localSizeVariables, sizes[keys[name]])
		set(strings.Fields(job.RankVariable), rank)
		set(strings.Fields(job.LocalRankVariable), seen[keys[name]])
		seen[keys[name]]++
	}
	return places
}

// hostVariables describe the launcher's host or login. A final * stands for any ending.
var hostVariables = slices.Concat(HostfileVariables, allocation.HostVariables, strings.Fields(`HOSTNAME HOST HOME USER LOGNAME SHELL PWD OLDPWD
	TMPDIR DISPLAY XAUTHORITY KRB5CCNAME SSH_* XDG_* NVIDIA_* K_MPI_JOB_ROLE
	CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL ZE_AFFINITY_MASK`))

// portableEnv is the part of the launcher's environment that holds on any host.
func portableEnv() []string {
	return slices.DeleteFunc(inheritedEnv(), func(entry string) bool { return allocation.Matches(hostVariables, entry) })
}
