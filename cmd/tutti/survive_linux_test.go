package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/mpi"
)

func init() { personas["mortal"] = playMortal }

// playMortal has rank 0 end as its first argument says, and rank 1 tell that it has gone on.
func playMortal() {
	spawns := len(os.Args) > 2
	mpi.Main(func(world *mpi.Comm) error {
		if spawns {
			inter, err := world.Spawn("mortal", os.Args[1:2], 2, 0)
			if err != nil {
				return err
			}
			return outliveSpawned(inter)
		}
		if parent := world.Session().Parent(); parent != nil {
			if err := parent.Disconnect(); err != nil {
				return err
			}
		}
		if os.Args[1] == "late" {
			return failAfterFinalize(world)
		}
		_, _ = world.Agree(0) // so that all are connected, and see the death themselves
		if os.Args[1] == "cut" {
			return cutLink(world)
		}
		if world.Rank() == 0 {
			return endBy(os.Args[1])
		}
		if _, err := mpi.Recv(world, []int{0}, 0, 0); !errors.Is(err, mpi.ErrProcFailed) {
			return fmt.Errorf("the receive ended with %w", err)
		}
		if world.Rank() == 1 {
			fmt.Println("went on")
		}
		return nil
	})
}

// cutLink makes two live ranks lose each other. The one that is evicted must not get as far as an error.
func cutLink(world *mpi.Comm) error {
	for fd := range 100 {
		domain, _ := syscall.GetsockoptInt(fd, syscall.SOL_SOCKET, syscall.SO_DOMAIN)
		if domain == syscall.AF_INET && world.Rank() == 0 {
			_ = syscall.Shutdown(fd, syscall.SHUT_WR)
		}
	}
	if _, err := mpi.Recv(world, []int{0}, 1-world.Rank(), 0); !errors.Is(err, mpi.ErrProcFailed) {
		return fmt.Errorf("the receive ended with %w", err)
	}
	fmt.Println("went on")
	return nil
}

func outliveSpawned(inter *mpi.Comm) error {
	err := inter.Disconnect()
	time.Sleep(500 * time.Millisecond)
	fmt.Println("parent went on")
	return err
}

func endBy(how string) error {
	switch how {
	case "error":
		return os.WriteFile("/dev/full", []byte("the result"), 0o600)
	case "panic":
		panic("out of cheese")
	case "kill":
		return syscall.Kill(os.Getpid(), syscall.SIGKILL)
	}
	code, _ := strconv.Atoi(how)
	os.Exit(code)
	return nil
}

func failAfterFinalize(world *mpi.Comm) error {
	first := world.Rank() == 0
	if err := world.Session().Finalize(); err != nil || first {
		return errors.Join(err, endBy("error"))
	}
	time.Sleep(1500 * time.Millisecond) // longer than a failing job would leave it
	fmt.Println("went on")
	return nil
}

func awaitFile(path string) {
	for {
		if _, err := os.Stat(path); err == nil {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

func TestOnlyADeathFromOutsideIsSurvivedWithSuccess(t *testing.T) {
	const run, wentOn = "tutti run -n 3 --survive ", "went on\n"
	exited := func(code int) string {
		return fmt.Sprintf("goes on without it\ntutti: rank 0 exited with code %d\n$", code)
	}
	checkScenarios(t, map[string]scenario{
		"killed":      {line: run + "mortal kill", stdout: wentOn, stderr: "^tutti: rank 0 was killed .* goes on without it\n$"},
		"error":       {line: run + "mortal error", code: 1, stdout: wentOn, stderr: "(?s)tutti: rank 0 exited with code 1\n$"},
		"panic":       {line: run + "mortal panic", code: 2, stdout: wentOn, stderr: "tutti: rank 0 exited with code 2\n$"},
		"exit":        {line: run + "mortal 3", code: 3, stdout: wentOn, stderr: exited(3)},
		"over TCP":    {line: run + "--transport tcp mortal 3", code: 3, stdout: wentOn, stderr: exited(3)},
		"wrapped":     {line: run + "sh -c 'mortal 3; code=$?; sleep .2; exit $code'", code: 3, stdout: wentOn, stderr: exited(3)},
		"no Finalize": {line: run + "mortal 0", code: 1, stdout: wentOn, stderr: "rank 0 exited without calling Finalize\n$"},
		"crash":       {line: "ulimit -c 0; GOTRACEBACK=crash " + run + "mortal panic", code: 134, stdout: wentOn, stderr: `\(SIGABRT: aborted\)\n$`},
		"finalized":   {line: "tutti run -n 2 --survive mortal late", code: 1, stdout: wentOn, stderr: "rank 0 exited with code 1\n$"},
		"all fail":    {line: run + "ranks exit 3", code: 3, stderr: "tutti: rank 2 exited with code 3\n$"},
		"cut off": {
			line:   "tutti run -n 2 --survive --transport tcp mortal cut",
			stdout: wentOn, stderr: "^tutti: rank . was cut off from another rank; the job goes on without it\n$",
		},
		"other host": {
			line: overSSH + "TUTTI_INTERFACE=127.0.0.0/8 " + run + "--host a,b,c mortal 3",
			code: 3, stdout: wentOn, stderr: "tutti: rank 0 on a exited with code 3\n$",
		},
		"spawned": {
			line: "tutti run --survive mortal 3 spawn",
			code: 3, stdout: "parent went on\n" + wentOn, stderr: "tutti: rank 0 of spawned job 1 exited with code 3\n$",
		},
		"spawned with no launcher": {
			line: "TUTTI_SURVIVE=on mortal 3 spawn",
			code: 3, stdout: "parent went on\n" + wentOn, stderr: "in a spawned job, rank 0 exited with code 3\n$",
		},
	})
}

// The ranks speak PMI by hand. Rank 1 says that it has lost rank 0, which lives on, and in one case is suspended.
func TestARankThatIsCutOffIsSurvived(t *testing.T) {
	const script = `cd $TMPDIR; cat >rank <<'END'
ask() { echo "$1" >&7; while read -r line <&7; do [[ $line == cmd=dead* ]] || return 0; done; return 1; }
ask "cmd=init pmi_version=1"; ask cmd=watch; ask cmd=barrier_in
if [ $PMI_RANK = 0 ]; then
	echo $$ >pid; ask cmd=barrier_in; read -r <&7; exit %d
fi
ask cmd=barrier_in; %s; ask "cmd=lost rank=0"; echo went on; ask cmd=finalize
END
tutti run -n 2 --survive --timeout 60 bash rank`
	const survived = "^tutti: rank 0 was cut off from another rank; the job goes on without it\n$"
	checkScenarios(t, map[string]scenario{
		"running":   {line: fmt.Sprintf(script, pmi.EvictedCode, ":"), stdout: "went on\n", stderr: survived},
		"suspended": {line: fmt.Sprintf(script, pmi.EvictedCode, "kill -STOP $(<pid)"), stdout: "went on\n", stderr: survived},
		"failing":   {line: fmt.Sprintf(script, 1, ":"), code: 1, stdout: "went on\n", stderr: "rank 0 exited with code 1\n$"},
	})
}
