package hang_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/internal/testkit/testjob"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// longNap is several times what the checker takes to call a deadlock.
const longNap = 200 * time.Millisecond

var lineNumber = regexp.MustCompile(`\.go:\d+`)

// plain takes line numbers, and the tags of ranks, out of a report.
func plain(report string) string {
	return lineNumber.ReplaceAllString(strings.ReplaceAll(report, "[0] ", ""), ".go:N")
}

func send(w *mpi.Comm, to int) { ranktest.Must(mpi.Isend(w, []int32{1}, to, 3).Wait()) }

func receive(w *mpi.Comm, from int) error {
	_, err := mpi.Recv(w, make([]int32, 1), from, 3)
	return err
}

func ring(w *mpi.Comm) error { return receive(w, (w.Rank()+1)%w.Size()) }

// ringThatWakes is blocked on all ranks until wake returns.
func ringThatWakes(w *mpi.Comm, wake func()) error {
	if w.Rank() == 0 {
		go func() {
			wake()
			send(w, w.Size()-1)
		}()
	}
	if err := ring(w); err != nil || w.Rank() == 0 {
		return err
	}
	send(w, w.Rank()-1)
	return nil
}

const blockedRing = `in Recv at hang_test.go:N
    waiting for a message from rank r+1 with tag 3 on MPI_COMM_WORLD
`

func TestDeadlockEndsProcesses(t *testing.T) {
	for _, transport := range []string{"shm", "tcp"} {
		t.Run(transport, func(t *testing.T) {
			r := testjob.Run(t, testjob.Job{
				Ranks: 5, Env: []string{"TUTTI_CHECK=on", "TUTTI_TRANSPORT=" + transport}, Timeout: time.Minute,
				Main: func(string) { mpi.Main(ring) },
			})
			want := "tutti: check: deadlock: every rank waits, and nothing is on its way\n  ranks 0-4: " + blockedRing +
				"  who waits for whom: 0 -> 1 -> 2 -> 3 -> 4 -> 0\n"
			if got := plain(r.Stderr); !testjob.InRank() && (r.Err == nil || !strings.Contains(got, want)) {
				t.Errorf("the job ended with %v and printed\n%s\nwant\n%s", r.Err, got, want)
			}
		})
	}
}

func TestAReportExplainsUnequalLengths(t *testing.T) {
	job := testjob.Job{
		Ranks: 4, Env: []string{"TUTTI_CHECK=off", "TUTTI_HANG_REPORT=100ms"},
		Main: func(string) {
			// Rank 2 chooses another algorithm for its long buffer, and waits for a rank that sends it nothing.
			// The choice for a Reduce does not depend on the number of cores.
			mpi.Main(func(w *mpi.Comm) error {
				x := make([]int, []int{1, 1, 1 << 20, 1}[w.Rank()])
				return mpi.Reduce(w, x, x, mpi.Sum, 0)
			})
		},
	}
	const (
		own    = "the ranks disagree on the length: rank 3 has 8 bytes, and this rank has 8388608"
		others = "but the ranks disagree on the length: it is 8 bytes here"
	)
	// The time may be up before the ranks have reached their calls, so each try gives them longer.
	var r testjob.Result
	for job.Timeout = 2 * time.Second; job.Timeout < time.Minute; job.Timeout *= 3 {
		if r = testjob.Run(t, job); strings.Contains(r.Stderr, own) && strings.Contains(r.Stderr, others) {
			return
		}
	}
	t.Errorf("the job ended with %v and printed\n%s\nwant\n%s\n%s", r.Err, r.Stderr, own, others)
}

// besideFile runs f while each of two ranks has a collective pending on a file, which the other joins afterwards.
func besideFile(w *mpi.Comm, f func()) {
	var files [2]*mpiio.File
	for i := range files {
		files[i] = ranktest.Must(mpiio.Open(w, filepath.Join(ranktest.Dir(), fmt.Sprint(i)), mpiio.Create|mpiio.WriteOnly))
	}
	early := mpiio.IwriteOrdered(files[w.Rank()], []byte{1})
	f()
	ranktest.OK(mpi.Waitall(early, mpiio.IwriteOrdered(files[1-w.Rank()], []byte{1})))
	ranktest.OK(errors.Join(files[0].Close(), files[1].Close()))
}

func TestWhatCanStillActIsNoDeadlock(t *testing.T) {
	nap := func() { time.Sleep(longNap) }
	for name, f := range map[string]func(w *mpi.Comm){
		"sleeping goroutine": func(w *mpi.Comm) { ranktest.OK(ringThatWakes(w, nap)) },
		"goroutine on a timer": func(w *mpi.Comm) {
			ranktest.OK(ringThatWakes(w, func() { <-time.After(longNap) }))
		},
		"orphaned goroutine": func(w *mpi.Comm) {
			go func() { go func() { nap(); send(w, w.Rank()) }() }()
			ranktest.OK(receive(w, w.Rank()))
		},
		"parent of a receiver": func(w *mpi.Comm) {
			var receiver sync.WaitGroup
			receiver.Go(func() { ranktest.OK(receive(w, w.Rank())) })
			nap()
			send(w, w.Rank())
			receiver.Wait()
		},
		"context": func(w *mpi.Comm) {
			ctx, cancel := context.WithTimeout(context.Background(), longNap)
			defer cancel()
			if err := ring(w.WithContext(ctx)); !errors.Is(err, context.DeadlineExceeded) {
				panic(err)
			}
		},
		"slow op beside a file's collective": func(w *mpi.Comm) {
			besideFile(w, func() {
				slow := mpi.NewOp(func(in, inout []int32) { nap() }, true)
				ranktest.OK(mpi.Allreduce(w, []int32{1}, []int32{0}, slow))
			})
		},
		"generalized request beside a file's collective": func(w *mpi.Comm) {
			besideFile(w, func() {
				work := ranktest.Must(w.GrequestStart())
				go func() { nap(); ranktest.OK(work.Complete(mpi.Status{})) }()
				ranktest.Must(work.Request().Wait())
			})
		},
		"slow op": func(w *mpi.Comm) {
			slow := mpi.NewOp(func(in, inout []int32) { nap() }, true)
			ranktest.OK(mpi.Reduce(w, []int32{1}, []int32{0}, slow, 0))
		},
	} {
		t.Run(name, func(t *testing.T) { ranktest.Run(t, 2, f, "TUTTI_CHECK=on") })
	}
}

func TestStrangersDoNotHideADeadlock(t *testing.T) {
	over, started := make(chan struct{}), make(chan struct{})
	defer close(over)
	go func() {
		<-started
		go func() { <-over }()
	}()
	err := mpi.Local(2, func(w *mpi.Comm) error {
		if w.Rank() == 0 {
			close(started)
		}
		return ring(w)
	}, mpi.WithInfo(mpi.Info{"tutti_check": "on"}))
	if err == nil || !strings.Contains(err.Error(), "deadlock") {
		t.Errorf("the job ended with %v", err)
	}
}

// reportsOf runs f with standard error diverted. Its argument waits for a report, and then for more that might follow.
func reportsOf(f func(awaitReport func())) string {
	r, w, err := os.Pipe()
	ranktest.OK(err)
	stderr := os.Stderr
	os.Stderr = w
	begun, text := make(chan struct{}), make(chan string)
	go func() {
		first := make([]byte, 1)
		n, _ := r.Read(first)
		close(begun)
		text <- string(first[:n]) + string(ranktest.Must(io.ReadAll(r)))
	}()
	f(func() {
		<-begun
		time.Sleep(longNap)
	})
	os.Stderr = stderr
	ranktest.OK(w.Close())
	defer func() { ranktest.OK(r.Close()) }()
	return plain(<-text)
}

const hangHead = "tutti: all ranks have been blocked for 50ms or more, and the job goes on waiting\n"

func TestHangIsReportedOnceInLocal(t *testing.T) {
	for _, check := range []string{"off", "on"} {
		got := reportsOf(func(awaitReport func()) {
			info := mpi.WithInfo(mpi.Info{"tutti_hang_report": "50ms", "tutti_check": check})
			ranktest.OK(mpi.Local(64, func(w *mpi.Comm) error { return ringThatWakes(w, awaitReport) }, info))
		})
		want := hangHead + "  ranks 0-63: " + blockedRing + "    but a goroutine at hang_test.go:N could still act\n" +
			"  who waits for whom: 0 -> 1 -> 2 -> 3 -> ... -> 61 -> 62 -> 63 -> 0\n"
		if got != want {
			t.Errorf("with the checker %s, got\n%s\nwant\n%s", check, got, want)
		}
	}
}

func TestHangIsReportedOnceByProcesses(t *testing.T) {
	main := func(awaitReport func()) { mpi.Main(func(w *mpi.Comm) error { return ringThatWakes(w, awaitReport) }) }
	r := testjob.Run(t, testjob.Job{
		Ranks: 6, Env: []string{"TUTTI_HANG_REPORT=50ms", "TUTTI_TRANSPORT=tcp"}, Timeout: time.Minute,
		Main: func(string) {
			if os.Getenv("PMI_RANK") == "0" {
				fmt.Print(reportsOf(main))
			} else {
				main(nil)
			}
		},
	})
	want := hangHead + `  rank 0: in Recv at hang_test.go:N
    waiting for a message from rank 1 with tag 3 on MPI_COMM_WORLD
    but a goroutine at hang_test.go:N could still act
  ranks 1-5: ` + blockedRing + "  who waits for whom: 0 -> 1 -> 2 -> 3 -> 4 -> 5 -> 0\n"
	if got := plain(r.Stdout); !testjob.InRank() && (r.Err != nil || got != want) {
		t.Errorf("the job ended with %v and printed\n%s%s\nwant\n%s", r.Err, got, r.Stderr, want)
	}
}

func TestNoReportWhileAGoroutineComputes(t *testing.T) {
	compute := func() {
		for start := time.Now(); time.Since(start) < longNap; {
		}
	}
	got := reportsOf(func(func()) {
		info := mpi.WithInfo(mpi.Info{"tutti_hang_report": "20ms"})
		ranktest.OK(mpi.Local(2, func(w *mpi.Comm) error { return ringThatWakes(w, compute) }, info))
	})
	if got != "" {
		t.Errorf("got the report\n%s", got)
	}
}

func TestBadPatience(t *testing.T) {
	for _, text := range []string{"10", "-1s", "soon"} {
		err := mpi.Local(1, func(*mpi.Comm) error { return nil }, mpi.WithInfo(mpi.Info{"tutti_hang_report": text}))
		if err == nil || !strings.Contains(err.Error(), "want a duration") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
