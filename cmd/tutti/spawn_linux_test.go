package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["family"] = func() { mpi.Main(playFamily) } }

// playFamily spawns two ranks, and then both jobs do together what the first argument names.
func playFamily(world *mpi.Comm) (err error) {
	inter := world.Session().Parent()
	spawned := inter != nil
	if !spawned {
		hints := mpi.WithInfo(mpi.Info{"host": os.Getenv("CHILD_HOST"), "soft": os.Getenv("SOFT")})
		if inter, err = world.Spawn(os.Getenv("FAMILY"), os.Args[1:], 2, 0, hints); err != nil {
			return err
		}
	}
	switch os.Args[1] {
	case "hosts":
		fmt.Println(spawned, world.Rank(), os.Getenv("ON"), world.Session().UniverseSize())
		return nil
	case "late": // a job that has disconnected is still the launcher's
		if err := inter.Disconnect(); err != nil || !spawned {
			return err
		}
		time.Sleep(100 * time.Millisecond)
		code, _ := strconv.Atoi(os.Args[2])
		if fmt.Println("late"); code != 0 {
			os.Exit(code)
		}
		return nil
	case "replace":
		return replaceLost(inter, spawned)
	}
	family, err := inter.Merge(spawned != (os.Getenv("LAST") == "parent"))
	if err != nil {
		return err
	}
	return play(family, os.Args[1])
}

// replaceLost loses a parent and a child, and spawns two ranks in their place.
func replaceLost(inter *mpi.Comm, spawned bool) error {
	family, err := inter.Merge(spawned)
	if err != nil {
		return err
	}
	if _, err := family.Agree(0); err != nil && !errors.Is(err, mpi.ErrProcFailed) { // all have merged
		return err
	}
	if inter.Rank() == 0 {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}
	if _, err := family.Agree(0); !errors.Is(err, mpi.ErrProcFailed) {
		return fmt.Errorf("after two deaths Agree returned %w", err)
	}
	if family, err = family.Shrink(); err != nil {
		return err
	}
	if inter, err = family.Spawn(os.Getenv("FAMILY"), []string{"sum"}, 2, 0); err != nil {
		return err
	}
	if family, err = inter.Merge(false); err != nil {
		return err
	}
	return play(family, "sum")
}

const withFamily = "export FAMILY=$(command -v family); "

func checkFamilies(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		s.line = withFamily + s.line
		scenarios[name] = s
	}
	checkOverSSH(t, scenarios)
}

func TestSpawnedJobs(t *testing.T) {
	const child = "rank 1 of spawned job 1"
	checkFamilies(t, map[string]scenario{
		"sum":            {line: "tutti run -n 2 family sum", stdout: "6\n"},
		"by name":        {line: "FAMILY=family tutti run -n 1 family sum", stdout: "3\n"},
		"child exits":    {line: "tutti run -n 2 family exit 3", code: 3, stderr: "tutti: " + child + " exited with code 3\n$"},
		"child aborts":   {line: "tutti run -n 2 family abort", code: 7, stderr: "tutti: " + child + " aborted the job with code 7\n$"},
		"child killed":   {line: "tutti run -n 2 family kill", code: 137, stderr: "tutti: " + child + " was killed by signal 9 .*\n$"},
		"no Finalize":    {line: "tutti run -n 1 family exit 0", code: 1, stderr: child + " exited without calling Finalize"},
		"parent exits":   {line: "LAST=parent tutti run -n 2 family exit 3", code: 3, stderr: "tutti: rank 1 exited with code 3\n$"},
		"child outlives": {line: "tutti run -n 1 family late 0", stdout: "late\nlate\n"},
		"late failure":   {line: "tutti run -n 1 family late 5 >/dev/null", code: 5, stderr: "of spawned job 1 exited with code 5\n$"},
		"no program":     {line: "FAMILY=absent tutti run -n 2 family sum", code: 1, stderr: "Spawn.*absent"},
		"replace": {
			line: "tutti run -n 2 --survive family replace", stdout: "6\n",
			stderr: "^(tutti: rank 0 (of spawned job 1 )?was killed .* goes on without it\n){2}$",
		},
	})
}

func TestSpawnWithNoLauncher(t *testing.T) {
	checkFamilies(t, map[string]scenario{
		"sum":            {line: "family sum", stdout: "3\n"},
		"child exits":    {line: "family exit 3", code: 3, stderr: "in a spawned job, rank 1 exited with code 3\n$"},
		"child aborts":   {line: "family abort", code: 7, stderr: "in a spawned job, rank 1 aborted the job with code 7\n$"},
		"child outlives": {line: "family late 0", stdout: "late\nlate\n"},
		"late failure":   {line: "family late 5 >/dev/null", code: 5, stderr: "exited with code 5\n$"},
	})
}

func TestSpawnUnderHydra(t *testing.T) {
	if os.Getenv("TUTTI_MPICH") == "" {
		t.Skip("set TUTTI_MPICH to MPICH's install prefix")
	}
	scenario{line: withFamily + `"$TUTTI_MPICH/bin/mpiexec" -iface lo -n 2 family sum`, stdout: "6\n"}.check(t)
}

// The stand-in's hosts are all this machine, so their ranks meet on loopback.
func TestSpawnOnOtherHosts(t *testing.T) {
	const run = "TUTTI_INTERFACE=127.0.0.0/8 tutti run -n 1 "
	checkFamilies(t, map[string]scenario{
		"most room":    {line: run + "--host a,b,c family hosts", stdout: "false 0 a 3\ntrue 0 b 3\ntrue 1 c 3\n"},
		"named":        {line: "CHILD_HOST=b " + run + "--host a:4,b family hosts", stdout: "false 0 a 5\ntrue 0 b 5\ntrue 1 b 5\n"},
		"sum":          {line: run + "--host a,localhost,b --tls family sum", stdout: "3\n"},
		"child exits":  {line: run + "--host a,b:2 family exit 3", code: 3, stderr: "rank 1 of spawned job 1 on b exited with code 3\n$"},
		"out of reach": {line: run + "--host a,locked family sum", code: 1, stderr: "Spawn.*cannot reach host locked"},
		"soft":         {line: "SOFT=1:2 " + run + "--hostfile <(echo a slots=1 max_slots=2) family hosts", stdout: "false 0 a 1\ntrue 0 a 1\n"},
		"no room":      {line: run + "--hostfile <(echo a slots=1 max_slots=2) family sum", code: 1, stderr: "Spawn.*max_slots"},
	})
}

func TestSpawnedRanksGo(t *testing.T) {
	t.Run("launcher", func(t *testing.T) { checkNothingLeft(t, withFamily+"exec tutti run -n 2 family wait", "ready\n") })
	t.Run("no launcher", func(t *testing.T) { checkNothingLeft(t, withFamily+"trap 'exit 130' INT; family wait", "ready\n") })
}
