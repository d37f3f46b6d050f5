package main

import (
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime/pprof"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/google/pprof/profile"

	"github.com/tutti-mpi/tutti/mpi"
)

func init() {
	personas["profiled"] = func() {
		if os.Args[1] == "own" && os.Getenv("PMI_RANK") == "1" {
			_ = pprof.StartCPUProfile(io.Discard)
		}
		mpi.Main(playProfiled)
	}
}

var hoard []byte

// labour allocates, and then computes for a span of the process's own time, in which samples fall however busy the machine is.
//
//go:noinline
func labour() {
	hoard = make([]byte, 32<<20)
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano())
	}
	for start := used(); used()-start < 150*time.Millisecond; {
		for i := range 1 << 16 {
			hoard[i]++
		}
	}
}

// playProfiled has all ranks labour, and then rank 1 do what the first argument names, while the others wait.
func playProfiled(world *mpi.Comm) error {
	labour()
	if os.Args[1] == "spawn" {
		_, err := world.Spawn("profiled", []string{"child"}, 1, 0)
		return err
	}
	if err := world.Barrier(); err != nil {
		return err
	}
	if world.Rank() == 1 {
		switch os.Args[1] {
		case "fail":
			return errors.New("on purpose")
		case "panic":
			panic("on purpose")
		case "abort":
			world.Abort(3)
		case "interrupt":
			_ = syscall.Kill(os.Getppid(), syscall.SIGINT)
			time.Sleep(time.Hour)
		case "deadlock":
			_, err := mpi.Recv(world, []int{0}, 0, 0)
			return err
		}
	}
	if os.Args[1] == "fail" { // so that only the launcher's question makes this rank send
		time.Sleep(time.Hour)
	}
	return world.Barrier()
}

// labourers lists the jobs and ranks whose samples show labour.
func labourers(t *testing.T, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := profile.ParseData(data)
	if err != nil {
		t.Fatal(err)
	}
	p.FilterSamplesByName(regexp.MustCompile(`\.labour$`), nil, nil, nil)
	found := map[string]bool{}
	for _, s := range p.Sample {
		found[s.Label["job"][0]+"/"+strconv.FormatInt(s.NumLabel["rank"][0], 10)] = true
	}
	return slices.Sorted(maps.Keys(found))
}

func TestProfiles(t *testing.T) {
	both := []string{"main/0", "main/1"}
	for name, c := range map[string]struct {
		scenario
		cpu, heap []string
	}{
		"well":      {scenario{}, both, both},
		"fail":      {scenario{code: 1, stderr: "rank 1 exited with code 1\n$"}, both, both},
		"panic":     {scenario{code: 2, stderr: "rank 1 exited with code 2\n$"}, both, both},
		"abort":     {scenario{code: 3, stderr: "rank 1 aborted the job with code 3\n$"}, both, both},
		"interrupt": {scenario{code: 130, stderr: "stopped by signal 2"}, both, both},
		"deadlock":  {scenario{line: "--check", code: 1, stderr: "deadlock"}, both, both},
		"own":       {scenario{stderr: "^tutti: .*cpu lacks rank 1: .*of its own\n$"}, both[:1], both},
		"spawn":     {scenario{}, []string{"main/0", "main/1", "spawned1/0"}, []string{"main/0", "main/1", "spawned1/0"}},
	} {
		t.Run(name, func(t *testing.T) {
			if !largeTests {
				t.Skip("set TUTTI_TEST_LARGE=1")
			}
			dir := t.TempDir()
			c.line = "cd " + dir + "; tutti run -n 2 --cpuprofile cpu --memprofile heap " + c.line + " profiled " + name
			c.check(t)
			for file, want := range map[string][]string{"cpu": c.cpu, "heap": c.heap} {
				if got := labourers(t, filepath.Join(dir, file)); !slices.Equal(got, want) {
					t.Errorf("%s: got %v, want %v", file, got, want)
				}
			}
		})
	}
}

func TestProfileRefusals(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"no Go":     {line: `cd "$TMPDIR"; tutti run --cpuprofile p true; ls -A`, stderr: "no rank sent a profile, so p is not written"},
		"no folder": {line: "tutti run --memprofile /nowhere/p true", code: exitUsage, stderr: "cannot write /nowhere/p: no such file"},
		"one file":  {line: `cd "$TMPDIR"; tutti run --cpuprofile p --memprofile ./p true`, code: exitUsage, stderr: "a file of its own"},
	})
}
