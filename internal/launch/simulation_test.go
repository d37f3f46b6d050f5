//go:build unix

package launch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch/hostfile"
	"github.com/tutti-mpi/tutti/internal/pmi"
)

// A simulation runs the real coordinator, helpers and PMI clients as goroutines,
// joined in memory. Only the ranks' processes and ssh are made up.
type simulation struct {
	program func(c *pmi.Client, stopped <-chan struct{}) error
	fanOut  int                        // 0 is the real one
	reaches func(from, to string) bool // nil lets all reach all

	launcher traffic
	helpers  sync.Map // of *simulatedHelper, by host
	rankMost atomic.Int64
	running  sync.WaitGroup // helpers and ranks
}

// traffic counts the messages that one process sends and receives.
type traffic struct{ atomic.Int64 }

type simulatedHelper struct {
	traffic
	parent string
	conn   net.Conn
}

const launcherName = "the launcher"

// run must be called in a bubble. It returns when nothing is left of the job.
func (s *simulation) run(hosts, ranksPerHost int, env ...string) *Failure {
	job := Job{Programs: []Program{{Ranks: hosts * ranksPerHost, Path: "/bin/sh"}}, Env: env, Remote: Remote{Command: []string{"none"}}}
	for i := range hosts {
		job.Hosts = append(job.Hosts, hostfile.Host{Name: fmt.Sprint("simulated", i), Slots: ranksPerHost})
	}
	defer s.running.Wait()
	return runAt(context.Background(), job, &watchdog{}, s.site(launcherName, &s.launcher))
}

func (s *simulation) site(name string, own *traffic) site {
	dial := func(_ context.Context, to string) (connection, error) {
		if s.reaches != nil && !s.reaches(name, to) {
			return nil, errors.New("refused")
		}
		near, far := net.Pipe()
		h := &simulatedHelper{parent: name, conn: far}
		s.helpers.Store(to, h)
		s.running.Go(func() {
			_ = serve(s.site(to, &h.traffic), far, countedConn{far, own, &h.traffic}, nil) // the launcher's verdict says more
			_ = far.Close()
		})
		return countedConn{near, own, &h.traffic}, nil
	}
	return site{
		scratch: "/absent",
		fanOut:  cmp.Or(s.fanOut, fanOut),
		dialer:  func(Remote) (dialFunc, error) { return dial, nil },
		own: func(r reporter, _ Job, _ int, _ []string) (host, error) {
			return &simulatedHost{all: s, reporter: r, helper: own}, nil
		},
	}
}

// countedConn takes each write for a message, as a channel makes them.
type countedConn struct {
	net.Conn
	a, b *traffic
}

func (c countedConn) Write(message []byte) (int, error) {
	c.a.Add(1)
	c.b.Add(1)
	return c.Conn.Write(message)
}

func (c countedConn) hangUp(time.Duration) { _ = c.Close() }

func (c countedConn) end(err error) error { return errors.Join(err, c.Close()) }

type simulatedHost struct {
	all      *simulation
	reporter reporter
	helper   *traffic
	ranks    sync.Map // of *simulatedRank, by rankID
}

// A simulatedRank is the connection of a pmi.Client.
type simulatedRank struct {
	traffic
	id      rankID
	host    *simulatedHost
	inbox   chan string
	unread  strings.Reader
	stopped chan struct{}
	stop    func()
}

func (r *simulatedRank) count() {
	r.Add(1)
	r.host.helper.Add(1)
}

func (r *simulatedRank) Write(line []byte) (int, error) {
	r.count()
	r.host.reporter.request(r.id, strings.TrimSuffix(string(line), "\n"), nil)
	return len(line), nil
}

func (r *simulatedRank) Read(buf []byte) (int, error) {
	if r.unread.Len() == 0 {
		select {
		case line := <-r.inbox:
			r.unread.Reset(line + "\n")
		case <-r.stopped:
			return 0, io.EOF
		}
	}
	return r.unread.Read(buf)
}

func (r *simulatedRank) Close() error {
	r.stop()
	return nil
}

func (h *simulatedHost) start(p process) error {
	r := &simulatedRank{id: p.id, host: h, inbox: make(chan string, 8), stopped: make(chan struct{})}
	r.stop = sync.OnceFunc(func() { close(r.stopped) })
	h.ranks.Store(p.id, r)
	size := 0
	for _, entry := range p.env {
		if text, ok := strings.CutPrefix(entry, "PMI_SIZE="); ok {
			size, _ = strconv.Atoi(text)
		}
	}
	h.all.running.Go(func() {
		c, err := pmi.NewClient(r, p.id.rank, size)
		if err == nil {
			err = h.all.program(c, r.stopped)
		}
		r.stop()
		if err != nil {
			h.reporter.failed(p.id, codeFailure, err)
		} else {
			h.reporter.exited(p.id, exitStatus{})
		}
		h.reporter.drained(p.id)
		for most := h.all.rankMost.Load(); r.Load() > most; most = h.all.rankMost.Load() {
			h.all.rankMost.CompareAndSwap(most, r.Load())
		}
	})
	return nil
}

func (h *simulatedHost) rank(id rankID) *simulatedRank {
	r, _ := h.ranks.Load(id)
	return r.(*simulatedRank)
}

func (h *simulatedHost) reply(id rankID, line string) {
	h.rank(id).count()
	h.rank(id).inbox <- line
}

func (h *simulatedHost) signal(syscall.Signal) {
	for _, r := range h.ranks.Range {
		r.(*simulatedRank).stop()
	}
}

func (h *simulatedHost) hangUp(id rankID)                 { h.rank(id).stop() }
func (h *simulatedHost) kill(id rankID, _ syscall.Signal) { h.rank(id).stop() }
func (h *simulatedHost) flush()                           {}
func (h *simulatedHost) announce(int, pmi.Bulletin)       {}
func (h *simulatedHost) close()                           {}

// joinJob does what Init does: two meetings, with parts as long as a card. It also uses the
// values of plain PMI-1, which every helper keeps, so only 16 ranks or so put one.
func joinJob(c *pmi.Client) error {
	partOf := func(rank int) []byte { return fmt.Appendf(nil, "%250d", rank) }
	for _, topic := range []string{"card", "port"} {
		whole, err := c.Meet(topic, partOf(c.Rank()), func(parts [][]byte) ([]byte, error) {
			for rank, part := range parts {
				if !bytes.Equal(part, partOf(rank)) {
					return nil, fmt.Errorf("the part of rank %d is %q", rank, part)
				}
			}
			return fmt.Append(nil, topic, len(parts)), nil
		})
		if err != nil || string(whole) != fmt.Sprint(topic, c.Size()) {
			return fmt.Errorf("met with %q, %w", whole, err)
		}
	}
	step := c.Size()/16 + 1
	if c.Rank()%step == 0 {
		if err := c.Put(fmt.Sprint(c.Rank()), partOf(c.Rank())); err != nil {
			return err
		}
	}
	if err := c.Barrier(); err != nil {
		return err
	}
	owner := (c.Size() - 1 - c.Rank()) / step * step
	if value, err := c.Get(owner, fmt.Sprint(owner)); err != nil || !bytes.Equal(value, partOf(owner)) {
		return fmt.Errorf("read %q from rank %d, %w", value, owner, err)
	}
	return nil
}

func joinAndLeave(c *pmi.Client, _ <-chan struct{}) error {
	if err := joinJob(c); err != nil {
		return err
	}
	return c.Finalize()
}

func (s *simulation) helper(host int) *simulatedHelper {
	h, _ := s.helpers.Load(fmt.Sprint("simulated", host))
	return h.(*simulatedHelper)
}

// The bounds leave out the size of the job, which only the depth of the tree follows.
func TestMessagesAtTheBusiestProcess(t *testing.T) {
	const perRank, perHelper = 20, 16
	shapes := [][2]int{{32, 4}, {64, 4}, {256, 4}}
	// The largest takes more than 2 GB, which the race detector would multiply.
	build, _ := debug.ReadBuildInfo()
	if os.Getenv("TUTTI_TEST_LARGE") == "1" && !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		shapes = append(shapes, [2]int{64, 64}, [2]int{1024, 64}, [2]int{2048, 1})
	}
	for _, shape := range shapes {
		hosts, each := shape[0], shape[1]
		synctest.Test(t, func(t *testing.T) {
			s, began := &simulation{program: joinAndLeave}, time.Now()
			if f := s.run(hosts, each); f != nil {
				t.Fatal(f)
			}
			var helper int64
			for host := range hosts {
				helper = max(helper, s.helper(host).Load())
			}
			launcher, rank := s.launcher.Load(), s.rankMost.Load()
			t.Logf("%5d ranks on %4d hosts: %d messages at the launcher, %d at the busiest helper, %d at the busiest rank",
				hosts*each, hosts, launcher, helper, rank)
			if launcher > fanOut*perHelper || helper > int64((fanOut+1)*perHelper+each*perRank) || rank > perRank+4 {
				t.Error("that is too many")
			}
			if waited := time.Since(began); waited > 0 { // the bubble's clock stands still while anything can go on
				t.Errorf("the job waited %v for timers", waited)
			}
		})
	}
}

func TestTheLauncherCallsWhatHelpersCannot(t *testing.T) {
	for name, c := range map[string]struct {
		reaches func(from, to string) bool
		direct  int
	}{
		"all reach all":   {nil, 3},
		"none reach any":  {func(from, _ string) bool { return from == launcherName }, 40},
		"one is shut out": {func(from, to string) bool { return from == launcherName || to != "simulated39" }, 4},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, direct := &simulation{program: joinAndLeave, fanOut: 3, reaches: c.reaches}, 0
			if f := s.run(40, 1); f != nil {
				t.Fatal(name, f)
			}
			for host := range 40 {
				if s.helper(host).parent == launcherName {
					direct++
				}
			}
			if direct != c.direct {
				t.Errorf("%s: the launcher has %d helpers of its own, want %d", name, direct, c.direct)
			}
		})
	}
}

func TestAHostThatNobodyReachesIsNamed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &simulation{reaches: func(_, to string) bool { return to != "simulated99" }}
		if f := s.run(100, 1); f == nil || f.Error() != "cannot reach host simulated99: refused" {
			t.Errorf("got %v", f)
		}
	})
}

func TestALostHelperInTheTree(t *testing.T) {
	// The way from the launcher to host 39 leads through the others here.
	for _, victim := range []int{26, 35, 38, 39} {
		synctest.Test(t, func(t *testing.T) {
			s := &simulation{fanOut: 3, program: func(c *pmi.Client, stopped <-chan struct{}) error {
				err := joinJob(c)
				<-stopped
				return err
			}}
			time.AfterFunc(time.Second, func() { _ = s.helper(victim).conn.Close() })
			want := fmt.Sprintf("rank %d on simulated%[1]d was lost: EOF", victim)
			if f := s.run(40, 1); f == nil || f.Error() != want || s.helper(39).parent != "simulated38" {
				t.Errorf("got %v, want %s", f, want)
			}
		})
	}
}

func TestAJobThatSurvivesLosesOnlyTheHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var finished atomic.Int32
		s := &simulation{program: func(c *pmi.Client, _ <-chan struct{}) error {
			deaths := make(chan int, 100)
			if err := errors.Join(joinJob(c), c.Watch(func(rank int) { deaths <- rank })); err != nil {
				return err
			}
			time.Sleep(2 * time.Second)
			if err := c.Barrier(); err != nil {
				return err
			}
			if dead := <-deaths; dead != 0 {
				return fmt.Errorf("heard that rank %d is dead", dead)
			}
			finished.Add(1)
			return c.Finalize()
		}}
		time.AfterFunc(time.Second, func() { _ = s.helper(0).conn.Close() })
		if f := s.run(100, 1, "TUTTI_SURVIVE=on"); f != nil || finished.Load() != 99 {
			t.Errorf("got %v, and %d ranks finished", f, finished.Load())
		}
	})
}
