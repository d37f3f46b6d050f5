//go:build linux && (amd64 || arm64)

package libfabric

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// Job is the same in all processes that are to talk.
type Job struct {
	ID   [16]byte // differs between jobs
	Size int
}

// prepareProcess comes before the library is loaded, which is when its providers read their variables.
func prepareProcess(job Job) error {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_MEMLOCK, &limit) == nil {
		limit.Cur = limit.Max
		_ = unix.Setrlimit(unix.RLIMIT_MEMLOCK, &limit) // if not, a registration's error names the limit
	}
	var system unix.Utsname
	_ = unix.Uname(&system)
	set, err1 := purego.Dlsym(purego.RTLD_DEFAULT, "setenv")
	unset, err2 := purego.Dlsym(purego.RTLD_DEFAULT, "unsetenv")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	// These stay out of Go's own copy of the environment, which spawned jobs inherit.
	var setenv func(name, value string, overwrite int32) int32
	var unsetenv func(name string) int32
	purego.RegisterFunc(&setenv, set)
	purego.RegisterFunc(&unsetenv, unset)
	for name, value := range variables(job, unix.ByteSliceToString(system.Release[:]), os.Getenv) {
		if value == "" {
			unsetenv(name)
		} else {
			setenv(name, value, 1)
		}
	}
	return nil
}

// variables returns what the providers must be told, beyond what the user has. An empty one must be unset.
func variables(job Job, kernel string, getenv func(string) string) map[string]string {
	id := job.ID
	set := map[string]string{
		"FI_PSM3_UUID":               fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:]),
		"FI_OPX_UUID":                fmt.Sprintf("%x", id),
		"PSM3_NO_CPUAFFINITY":        "1",      // the launcher binds ranks
		"FI_PSM3_CONN_TIMEOUT":       "60",     // seconds, after which it aborts
		"FI_EFA_ENABLE_SHM_TRANSFER": "0",      // ranks of one host have Tutti's own
		"FI_CXI_RX_MATCH_MODE":       "hybrid", // or it aborts when many peers send at once
	}
	const usualUniverse = 256 // ofi_rxm's completion queue overruns with more peers than it has been told of
	if job.Size > usualUniverse {
		set["FI_UNIVERSE_SIZE"] = strconv.Itoa(job.Size)
	}
	var major, minor int
	_, _ = fmt.Sscanf(kernel, "%d.%d", &major, &minor)
	if major < 5 || major == 5 && minor < 13 { // after a fork, these let the device go on with the child's copy of a page
		set["RDMAV_FORK_SAFE"], set["CXI_FORK_SAFE"] = "1", "1"
	}
	maps.DeleteFunc(set, func(name, _ string) bool { return getenv(name) != "" })

	// A provider's own cache of registrations learns of freed memory from a monitor. The usual one
	// patches the C library, and so misses what Go's collector gives back. The kernel's monitors see all.
	if monitor := getenv("FI_MR_CACHE_MONITOR"); monitor != "userfaultfd" && monitor != "kdreg2" {
		set["FI_MR_CACHE_MAX_COUNT"], set["FI_EFA_MR_CACHE_ENABLE"] = "0", "0"
		set["FI_OPX_TID_DISABLE"], set["FI_OPX_EXPECTED_RECEIVE_ENABLE"] = "1", "0" // opx ignores the count
		set["FI_MR_CACHE_MONITOR"] = ""                                             // opx does not start with "disabled", nor cxi with a monitor that has no cache
	}
	return set
}
