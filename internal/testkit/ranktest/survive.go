package ranktest

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
)

// Survive is Run for a job that outlives its victims, which end by calling die:
// a process is killed, and a goroutine exits. All other ranks must return from f.
func Survive(t *testing.T, n int, victims []int, f func(world *mpi.Comm, die func()), settings ...string) {
	t.Helper()
	settings = append(settings, "TUTTI_SURVIVE=on")
	t.Run("goroutines", func(t *testing.T) {
		var returned atomic.Int32
		Goroutines(t, n, func(world *mpi.Comm) {
			f(world, runtime.Goexit)
			returned.Add(1)
		}, settings...)
		if want := n - len(victims); int(returned.Load()) != want && !testjob.InRank() {
			t.Fatalf("%d ranks came to the end, want %d", returned.Load(), want)
		}
	})
	t.Run("processes", func(t *testing.T) {
		main := func(string) { mpi.Main(asMain(func(world *mpi.Comm) { f(world, killSelf) })) }
		result := testjob.Run(t, testjob.Job{Ranks: n, Env: settings, Timeout: hangLimit, Main: main})
		var want []string
		for _, rank := range victims {
			want = append(want, fmt.Sprintf("tutti: rank %d was killed by signal 9 (SIGKILL: killed); the job goes on without it\n", rank))
		}
		got := slices.Sorted(strings.Lines(note.ReplaceAllString(result.Stderr, "")))
		if (result.Err != nil || !slices.Equal(got, want)) && !testjob.InRank() {
			t.Fatalf("the job did not lose just ranks %v: %v\n%s%s", victims, result.Err, result.Stdout, result.Stderr)
		}
	})
}

func killSelf() {
	OK(Must(os.FindProcess(os.Getpid())).Kill())
	time.Sleep(hangLimit)
}
