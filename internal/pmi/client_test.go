package pmi

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"
)

// testJob joins clients to a Server through pipes in memory.
type testJob struct {
	mu       sync.Mutex
	server   *Server
	conns    []net.Conn
	clients  []*Client
	requests []string
	notes    []string
	foreign  bool // answer like a launcher without our additions
}

func newTestJob(t *testing.T, size int, foreign bool) *testJob {
	j := &testJob{conns: make([]net.Conn, size), foreign: foreign}
	appNums := make([]int, size)
	for rank := range size {
		appNums[rank] = rank / 2
	}
	j.server = NewServer(strings.Repeat("n", maxName), appNums, j)
	for rank := range size {
		ours, theirs := net.Pipe()
		t.Cleanup(func() { _ = ours.Close() })
		j.conns[rank] = ours
		go func() {
			for lines := NewScanner(ours); lines.Scan(); {
				j.mu.Lock()
				j.requests = append(j.requests, lines.Text())
				if err := j.server.Handle(rank, lines.Text()); err != nil {
					t.Error(err)
				}
				j.mu.Unlock()
			}
		}()
		c, err := NewClient(theirs, rank, size)
		must(t, err)
		j.clients = append(j.clients, c)
	}
	return j
}

func (j *testJob) Reply(rank int, line string) {
	if j.foreign {
		line, _, _ = strings.Cut(line, " "+extensionField+"=") // our fields come last
	}
	_, _ = io.WriteString(j.conns[rank], line+"\n")
}

func (j *testJob) Abort(rank, code int) {
	j.notes = append(j.notes, fmt.Sprint("abort ", rank, code))
	_ = j.conns[rank].Close()
}

func (j *testJob) Lost(rank, peer int) { j.notes = append(j.notes, fmt.Sprint("lost ", rank, peer)) }

func locked[T any](j *testJob, f func() T) T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return f()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestValuesOfEveryLength(t *testing.T) {
	j := newTestJob(t, 1, false)
	c := j.clients[0]
	random := rand.NewChaCha8([32]byte{})
	for length := 0; length < 3*pieceBytes; length++ {
		key := fmt.Sprintf("%0*d", maxUserKey, length)
		value := make([]byte, length)
		_, _ = random.Read(value)
		must(t, c.Put(key, value))
		before := locked(j, func() int { return len(j.requests) })
		got, err := c.Get(0, key)
		if err != nil || !bytes.Equal(got, value) {
			t.Fatalf("a value of %d bytes came back as %d, %v", length, len(got), err)
		}
		if trips := locked(j, func() int { return len(j.requests) }) - before; length <= 256 && trips != 1 {
			t.Fatalf("a value of %d bytes took %d round trips", length, trips)
		}
	}
	for _, request := range locked(j, func() []string { return j.requests }) {
		if m, _ := parse(request); len(request) >= 1000 || len(m["key"]) >= maxKey {
			t.Fatalf("a request is too long for other launchers: %q", request)
		}
	}
}

func TestBarrierPublishes(t *testing.T) {
	j := newTestJob(t, 5, false)
	var ranks sync.WaitGroup
	for rank, c := range j.clients {
		ranks.Go(func() {
			if c.Rank() != rank || c.Size() != 5 || c.AppNum() != rank/2 {
				t.Errorf("rank %d is told it is %d of %d, program %d", rank, c.Rank(), c.Size(), c.AppNum())
			}
			for round := range 20 {
				next := (rank + 1) % 5
				put, barrier := c.Put(fmt.Sprint(round, "-", rank), []byte{byte(rank)}), c.Barrier()
				if got, err := c.Get(next, fmt.Sprint(round, "-", next)); !bytes.Equal(got, []byte{byte(next)}) {
					t.Errorf("rank %d read %v: %v, %v, %v", rank, got, put, barrier, err)
				}
			}
		})
	}
	ranks.Wait()
}

func TestMeet(t *testing.T) {
	const size = 5
	partOf := func(rank int) []byte { return bytes.Repeat([]byte{byte(rank)}, rank*maxLine) }
	var want []byte
	for rank := range size {
		want = append(want, partOf(rank)...)
	}
	for _, foreign := range []bool{false, true} {
		j := newTestJob(t, size, foreign)
		before := locked(j, func() int { return len(j.requests) })
		var ranks sync.WaitGroup
		for rank, c := range j.clients {
			ranks.Go(func() {
				got, err := c.Meet("topic", partOf(rank), func(parts [][]byte) ([]byte, error) { return bytes.Join(parts, nil), nil })
				if err != nil || !bytes.Equal(got, want) {
					t.Errorf("foreign is %t: rank %d got %d bytes, %v", foreign, rank, len(got), err)
				}
			})
		}
		ranks.Wait()
		if requests := locked(j, func() int { return len(j.requests) }) - before; !foreign && requests != size+1 {
			t.Errorf("the meeting took %d requests", requests)
		}
	}
}

func TestBadKeys(t *testing.T) {
	c := newTestJob(t, 1, false).clients[0]
	for _, key := range []string{"", "a b", "a=b", "a\n", "a+1", "PMI_x", strings.Repeat("k", maxUserKey+1)} {
		if err := c.Put(key, nil); err == nil {
			t.Errorf("Put took the key %q", key)
		}
	}
	if _, err := c.Get(0, "absent"); err == nil || !strings.Contains(err.Error(), "key_not_found") {
		t.Errorf("Get of an absent key: %v", err)
	}
	must(t, c.Put("usable", nil))
}

func TestReopen(t *testing.T) {
	for foreign, reopened := range map[bool]Phase{false: Active, true: Finalized} {
		j := newTestJob(t, 1, foreign)
		c := j.clients[0]
		for i, step := range []struct {
			call func() error
			want Phase
		}{{c.Reopen, Active}, {c.Finalize, Finalized}, {c.Finalize, Finalized}, {c.Reopen, reopened}, {c.Finalize, Finalized}} {
			must(t, step.call())
			if got := locked(j, func() Phase { return j.server.Phase(0) }); got != step.want {
				t.Errorf("foreign %v, step %d: phase %d, want %d", foreign, i, got, step.want)
			}
		}
		finalizes := strings.Count(locked(j, func() string { return fmt.Sprint(j.requests) }), "cmd=finalize")
		if foreign && finalizes != 1 {
			t.Errorf("another launcher got finalize %d times", finalizes)
		}
	}
}

func TestAbortDuringBarrier(t *testing.T) {
	j := newTestJob(t, 2, false)
	c := j.clients[0]
	c.Lost(1)
	result := make(chan error)
	go func() { result <- c.Barrier() }()
	for !locked(j, func() bool { return j.server.Awaits(1) }) {
		time.Sleep(time.Millisecond)
	}
	c.Abort(7)
	if got := locked(j, func() string { return strings.Join(j.notes, ", ") }); got != "lost 0 1, abort 0 7" {
		t.Errorf("the launcher heard %q", got)
	}
	if <-result == nil {
		t.Error("the barrier succeeded")
	}
}

func TestHangup(t *testing.T) {
	j := newTestJob(t, 2, false)
	called := make(chan string, 3)
	j.clients[0].OnHangup(func() { called <- "early" })
	j.clients[1].OnHangup(func() { called <- "finalized" })
	must(t, j.clients[1].Finalize())
	_ = j.conns[1].Close()
	<-j.clients[1].gone
	_ = j.conns[0].Close()
	if got := <-called; got != "early" {
		t.Errorf("the %s function was called", got)
	}
	j.clients[0].OnHangup(func() { called <- "late" })
	if got := <-called; got != "late" {
		t.Errorf("the %s function was called", got)
	}
	if err := j.clients[0].Barrier(); err == nil || !strings.Contains(err.Error(), "launcher is gone") {
		t.Errorf("Barrier with no launcher: %v", err)
	}
}

func TestConnectWithoutPMI(t *testing.T) {
	for env, want := range map[string]string{
		"":                       "",
		"SLURM_NTASKS=4":         "",
		"SLURM_STEP_NUM_TASKS=1": "",
		"SLURM_STEP_NUM_TASKS=4": "--mpi=pmi2",
		"SLURM_STEP_NUM_TASKS=4 " + TakenVariable + "=1": "",
		"PMIX_RANK=0": "tutti-pmix",
		"PMIX_RANK=0 PMIX_NAMESPACE=a " + TakenVariable + "=a": "",
		"PMIX_RANK=0 PMIX_NAMESPACE=b " + TakenVariable + "=a": "tutti-pmix",
		"PMI_PORT=h:1":                     "-pmi-port",
		"PMI_FD=x":                         `PMI_FD to "x"`,
		"PMI_FD=999 PMI_RANK=0":            "PMI_SIZE",
		"PMI_FD=999 PMI_RANK=2 PMI_SIZE=2": "PMI_RANK to 2",
		"PMI_FD=999 PMI_RANK=0 PMI_SIZE=2": "a wrapper must leave it open",
	} {
		t.Run(env, func(t *testing.T) {
			for _, name := range []string{"PATH", "PMI_FD", "PMI_RANK", "PMI_SIZE", "PMI_PORT", "PMIX_RANK", "SLURM_STEP_NUM_TASKS", TakenVariable} {
				t.Setenv(name, "")
			}
			for entry := range strings.FieldsSeq(env) {
				name, value, _ := strings.Cut(entry, "=")
				t.Setenv(name, value)
			}
			c, err := Connect()
			if c != nil || (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v, %v; want an error with %q", c, err, want)
			}
		})
	}
}
