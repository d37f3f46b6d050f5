package hardware

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func TestPlace(t *testing.T) {
	// Two packages of two nodes, each with two cores. Threads n and n+8 share a core.
	host := fstest.MapFS{}
	write := func(name, format string, args ...any) {
		host[name] = &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
	}
	for cpu := range 16 {
		dir, core := fmt.Sprint("sys/devices/system/cpu/cpu", cpu), cpu%8
		write(dir+"/topology/physical_package_id", "%d\n", core/4)
		write(dir+"/topology/thread_siblings_list", "%d,%d\n", core, core+8)
		write(fmt.Sprint(dir, "/node", core/2), "")
	}
	write("sys/devices/system/cpu/cpu16/topology/physical_package_id", "-1\n")
	for list, want := range map[string]Place{
		"13":      {0, 1, 2, 5, 13},
		"5,13":    {0, 1, 2, 5, Several},
		"2-3,10":  {0, 0, 1, Several, Several},
		"0-3":     {0, 0, Several, Several, Several},
		"0-15":    {0, Several, Several, Several, Several},
		"16":      {0, Unknown, Unknown, Unknown, 16},
		"unclear": {0, Unknown, Unknown, Unknown, Unknown},
	} {
		write("proc/self/status", "Cpus_allowed:\tff\nCpus_allowed_list:\t%s\nMems_allowed_list:\t0\n", list)
		if got := read(host); got != want {
			t.Errorf("on CPUs %s: got %v, want %v", list, got, want)
		}
	}
	if got := read(fstest.MapFS{}); got != (Place{0, Unknown, Unknown, Unknown, Unknown}) {
		t.Errorf("with no files: %v", got)
	}
}
