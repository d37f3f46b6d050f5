//go:build unix

package launch

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/ulimit"
)

const (
	// pmiFD is clear of the low descriptors that wrapper scripts like to redirect.
	pmiFD = 7
	// lingerTime is how long the processes that a rank leaves behind may go on writing.
	lingerTime = 500 * time.Millisecond
	// replyPatience is for a rank that sends requests and reads no replies.
	replyPatience = time.Second
)

// localHost runs ranks as children of this process, each in a process group of
// its own, so that a signal also reaches a program under a wrapper script.
type localHost struct {
	reporter   reporter
	watchdog   *watchdog
	stdin      io.Reader
	env        []string
	placements []placement // taken in turn
	started    int
	forks      chan func()  // run on the thread that is every rank's parent
	watched    atomic.Int32 // ranks that are started and not drained

	mu     sync.Mutex
	groups map[rankID]*group // those that may have members
}

// A group is the processes of one rank.
type group struct {
	id      int
	pmi     net.Conn
	replies *worker // writes to pmi
	// spared holds from SIGTERM or SIGHUP until SIGKILL. If a wrapper script
	// dies of those, the program under it may still be saving.
	spared bool
	killed bool   // it has been sent SIGKILL
	vigil  *vigil // nil until its first pulse
}

func (g *group) signal(sig syscall.Signal) {
	g.spared = sig == syscall.SIGTERM || sig == syscall.SIGHUP || g.spared && sig != syscall.SIGKILL
	g.killed = g.killed || sig == syscall.SIGKILL
	signalGroup(g.id, sig)
}

func newLocalHost(r reporter, w *watchdog, job Job, ranks int) (*localHost, error) {
	placements, err := placeHere(ranks, job.Binding)
	if err != nil {
		return nil, err
	}
	h := &localHost{
		reporter: r, watchdog: w, stdin: job.Stdin, env: inheritedEnv(), placements: placements,
		forks: make(chan func()), groups: map[rankID]*group{},
	}
	go func() {
		// A child inherits this thread's affinity, and is killed when this thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		for fork := range h.forks {
			if job.Parent != nil && job.Parent.AroundFork != nil {
				job.Parent.AroundFork(fork)
			} else {
				fork()
			}
		}
	}()
	return h, nil
}

func (h *localHost) start(p process) error {
	if p.dir != "" && !isDirectory(p.dir) {
		return fmt.Errorf("the working directory %s is not a directory", p.dir)
	}
	env, err := withLibraries(slices.Concat(h.env, workingDirEnv(p.dir), p.env), p.libraries, h.watchdog.scratch)
	if err != nil {
		return err
	}
	if p.place > 0 {
		h.started = p.place - 1
	}
	place := h.placements[h.started%len(h.placements)]
	if h.started++; p.id.job > 0 {
		place.cpus = place.fence // the first job has shared out the cores
	}
	var stdin io.Reader
	if p.readsStdin {
		stdin = h.stdin
	}
	pipes, err := openPlumbing(stdin)
	if err != nil {
		return ulimit.Explain(err)
	}
	defer pipes.closeChildEnds()

	cmd := exec.Command(p.path, p.args...)
	cmd.Dir, cmd.SysProcAttr = p.dir, rankAttributes()
	// Later entries win, so the user's GOMAXPROCS overrides ours.
	cmd.Env = slices.Concat(place.env(), env, []string{fmt.Sprint("PMI_FD=", pmiFD)})
	pipes.attach(cmd)
	spool := lendSpool(cmd)
	result := make(chan error)
	h.forks <- func() { result <- withAffinity(place.cpus, cmd.Start) }
	if err := <-result; err != nil {
		pipes.closeOurEnds()
		h.recallSpool(p.id, spool)
		if errors.Is(err, syscall.EBADF) { // the child has moved its descriptors to numbers past the limit
			err = fmt.Errorf("%w: %w", err, syscall.EMFILE)
		}
		return ulimit.ExplainStart(err)
	}
	finish := h.watchdog.guard(cmd.Process.Pid)
	h.mu.Lock()
	h.groups[p.id] = &group{id: cmd.Process.Pid, pmi: pipes.pmi, replies: startWorker()}
	h.mu.Unlock()
	go h.relayRequests(p.id, pipes.pmi)
	h.watched.Add(1)
	go func() {
		place.report(h.reporter, p.id)
		h.watch(p.id, cmd, pipes, func() {
			finish()
			h.recallSpool(p.id, spool)
		})
	}()
	return nil
}

// load returns the number of ranks that hold descriptors.
func (h *localHost) load() int { return int(h.watched.Load()) }

func (h *localHost) relayRequests(id rankID, conn net.Conn) {
	lines := pmi.NewScanner(conn)
	for lines.Scan() {
		if pulse, ok := pmi.ParsePulse(lines.Text()); ok {
			h.hearPulse(id, pulse)
		} else {
			h.reporter.request(id, lines.Text(), nil)
		}
	}
	// Any other error comes of the rank's exit, which is judged by itself.
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		h.reporter.request(id, "", errors.New("a message is too long"))
	}
}

// watch follows a rank until nothing is left of it.
func (h *localHost) watch(id rankID, cmd *exec.Cmd, pipes *plumbing, finish func()) {
	var relays sync.WaitGroup
	for s, pipe := range pipes.outputs {
		relays.Go(func() { relay(pipe, func(data []byte) { h.reporter.output(id, stream(s), data) }) })
	}
	closed := make(chan struct{})
	go func() {
		relays.Wait()
		close(closed)
	}()

	status := waitFor(cmd)
	h.finishOff(id)
	h.reporter.exited(id, status)
	h.linger(id, status, closed)
	h.mu.Lock()
	h.groups[id].replies.stop()
	h.groups[id].vigil.end()
	delete(h.groups, id)
	h.mu.Unlock()
	finish()
	// A process that left the group may hold the pipes open for ever.
	for _, pipe := range pipes.outputs {
		_ = pipe.SetReadDeadline(time.Now())
	}
	<-closed
	pipes.closeOurEnds()
	h.watched.Add(-1)
	h.reporter.drained(id)
}

// linger gives what a rank has left behind its time, or less if that closes the rank's pipes.
func (h *localHost) linger(id rankID, status exitStatus, closed <-chan struct{}) {
	for spared := true; spared; {
		select {
		case <-closed:
			return
		case <-time.After(lingerTime):
		}
		h.mu.Lock()
		spared = status.signal != 0 && h.groups[id].spared && syscall.Kill(-h.groups[id].id, 0) == nil
		h.mu.Unlock()
	}
}

func waitFor(cmd *exec.Cmd) exitStatus {
	_ = cmd.Wait() // the state says more
	if cmd.ProcessState == nil {
		return exitStatus{code: codeFailure}
	}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitStatus{signal: status.Signal()}
	}
	return exitStatus{code: cmd.ProcessState.ExitCode()}
}

func (h *localHost) reply(id rankID, line string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	g, ok := h.groups[id]
	if !ok {
		return
	}
	g.replies.do(func() {
		var deadline time.Time
		if !pmi.IsLong(line) { // a long one outgrows the socket's buffer, and must wait for a slow rank
			deadline = time.Now().Add(replyPatience)
		}
		_ = g.pmi.SetWriteDeadline(deadline)
		if _, err := io.WriteString(g.pmi, line+"\n"); errors.Is(err, os.ErrDeadlineExceeded) {
			h.hangUp(id)
		}
	})
}

func (h *localHost) hangUp(id rankID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if g, ok := h.groups[id]; ok {
		_ = g.pmi.Close()
		g.signal(syscall.SIGCONT) // a suspended rank would never notice, and others may wait for its end
	}
}

func (h *localHost) signal(sig syscall.Signal) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, group := range h.groups {
		group.signal(sig)
	}
}

func (h *localHost) kill(id rankID, sig syscall.Signal) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if group, ok := h.groups[id]; ok {
		group.signal(sig)
	}
}

func (h *localHost) close() { close(h.forks) }
