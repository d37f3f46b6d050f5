//go:build linux && (amd64 || arm64)

package libfabric

import (
	"fmt"
	"maps"
	"os"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// prepareProcess comes before the library is loaded, which is when its providers read their variables.
func prepareProcess(job [16]byte) error {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_MEMLOCK, &limit) == nil {
		limit.Cur = limit.Max
		_ = unix.Setrlimit(unix.RLIMIT_MEMLOCK, &limit) // if not, a registration's error names the limit
	}
	var system unix.Utsname
	_ = unix.Uname(&system)
	function, err := purego.Dlsym(purego.RTLD_DEFAULT, "setenv")
	if err != nil {
		return err
	}
	// These stay out of Go's own copy of the environment, which spawned jobs inherit.
	var setenv func(name, value string, overwrite int32) int32
	purego.RegisterFunc(&setenv, function)
	for name, value := range variables(job, unix.ByteSliceToString(system.Release[:]), os.Getenv) {
		setenv(name, value, 1)
	}
	return nil
}

// variables returns what the providers must be told, beyond what the user has.
func variables(job [16]byte, kernel string, getenv func(string) string) map[string]string {
	set := map[string]string{
		"FI_PSM3_UUID":               fmt.Sprintf("%x-%x-%x-%x-%x", job[:4], job[4:6], job[6:8], job[8:10], job[10:]),
		"FI_OPX_UUID":                fmt.Sprintf("%x", job),
		"PSM3_NO_CPUAFFINITY":        "1", // the launcher binds ranks
		"FI_EFA_ENABLE_SHM_TRANSFER": "0", // with it there is nothing to sleep on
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
		set["FI_MR_CACHE_MONITOR"], set["FI_MR_CACHE_MAX_COUNT"], set["FI_EFA_MR_CACHE_ENABLE"] = "disabled", "0", "0"
	}
	return set
}
