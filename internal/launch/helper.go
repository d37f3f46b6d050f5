//go:build unix

package launch

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// callPatience is how long a helper tries a host before it leaves that to the launcher, which has the
// whole timeout. It is short, since hosts that may not log in to each other cost every start that much.
func callPatience(timeout time.Duration) time.Duration {
	return min(timeout, max(5*time.Second, timeout/24))
}

// A helper is the far end of a remoteHost. It runs and serves the ranks of its own
// host, and passes orders down and reports up for the helpers that it has started.
// Its one decision is to stop them all when its parent is gone.
type helper struct {
	site    site
	channel *channel
	upward  *upward
	branch  *branch

	dismissal atomic.Pointer[time.Time] // when this process first got a signal that ends the job

	obeying sync.Mutex // lets another goroutine call own between two orders

	// Only the goroutine that obeys touches these.
	setup    setup
	own      host            // nil until set up
	owners   map[rankID]host // members of the branch
	briefs   map[int]pmi.Brief
	starting []process // own ranks of the message in hand

	opening       sync.WaitGroup
	stopOpening   context.CancelFunc
	feeder, files *worker
	stdin         *io.PipeWriter
}

// ServeHost makes this process the helper of the launcher, or of the helper, at the other
// end of its standard input and output. It returns when that is gone, and the ranks too.
func ServeHost() error {
	signals := Notify()
	watchdog := startWatchdog()
	defer watchdog.close()
	if _, err := fmt.Print("\n", greeting, protocolVersion, "\n"); err != nil {
		return err
	}
	return serve(thisSite(watchdog), bufio.NewReader(os.Stdin), os.Stdout, signals)
}

func serve(here site, r io.Reader, w io.Writer, signals <-chan os.Signal) error {
	h := &helper{
		site: here, channel: newChannel(w), branch: newBranch(), owners: map[rankID]host{}, briefs: map[int]pmi.Brief{},
		stopOpening: func() {}, feeder: startWorker(), files: startWorker(),
	}
	h.upward = newUpward(h.channel)
	stop, left := make(chan struct{}), make(chan struct{})
	defer close(left)
	go h.awaitSignal(signals, stop, left)
	err := h.channel.receive(r, helperPatience, stop, h.obeyAll)
	h.leave()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, io.ErrClosedPipe):
		return errors.New("the helper was stopped by a signal")
	case errors.Is(err, errSilent):
		return errors.New("the helper heard no more from the launcher")
	}
	return err
}

// awaitSignal closes stop on a signal that comes before any rank. What comes of a later one is for the launcher to say.
func (h *helper) awaitSignal(signals <-chan os.Signal, stop chan<- struct{}, left <-chan struct{}) {
	for {
		select {
		case <-left:
			return
		case received := <-signals:
			sig, _ := received.(syscall.Signal)
			if sig == syscall.SIGUSR1 || sig == syscall.SIGUSR2 {
				h.warnRanks(sig)
			}
			if !endsJob(sig) {
				continue
			}
			h.dismissal.CompareAndSwap(nil, new(time.Now()))
			if !h.upward.dismissOwn(sig) {
				close(stop)
				return
			}
		}
	}
}

// warnRanks passes on a scheduler's warning, which it may give only to the processes that it has started.
func (h *helper) warnRanks(sig syscall.Signal) {
	h.obeying.Lock()
	defer h.obeying.Unlock()
	if h.own != nil {
		h.own.signal(sig)
		h.own.flush()
	}
}

// obeyAll starts this host's ranks last, since other hosts can start theirs meanwhile.
func (h *helper) obeyAll(m message) error {
	h.obeying.Lock()
	defer h.obeying.Unlock()
	if err := m.each(h.obey); err != nil {
		return err
	}
	if h.own == nil {
		return errMalformed
	}
	h.branch.flush()
	for _, p := range h.starting {
		h.startOwn(p)
	}
	h.starting = nil
	h.own.flush()
	return nil
}

func (h *helper) obey(m message) error {
	owner := h.owners[m.id]
	if (h.own == nil) != (m.kind == kindSetUp) {
		return errMalformed
	}
	switch {
	case m.kind == kindSetUp:
		return h.setUp(m)
	case m.kind == kindFile:
		return h.takeFile(m)
	case m.kind == kindBrief:
		h.briefs[m.id.job] = m.brief()
	case m.kind == kindStart:
		return h.start(m)
	case m.kind == kindInput:
		h.feeder.do(func() { h.feed(m) })
	case m.kind == kindBulletin:
		h.branch.announce(m.id.job, m.texts)
		return h.upward.apply(m.id.job, m.texts)
	case m.kind == kindSignal:
		h.signal(unix.SignalNum(m.texts[0]))
	case owner == nil:
		return errMalformed
	case m.kind == kindPMI:
		owner.reply(m.id, m.texts[0])
	case m.kind == kindHangUp:
		owner.hangUp(m.id)
	case m.kind == kindKill:
		owner.kill(m.id, unix.SignalNum(m.texts[0]))
	default:
		return errMalformed
	}
	return nil
}

func (h *helper) setUp(m message) (err error) {
	if h.setup, err = m.setup(); err != nil {
		return err
	}
	here := h.setup.Hosts[0]
	binding, err := ParseBinding(here.Binding)
	if err != nil {
		return err
	}
	var stdin io.Reader
	stdin, h.stdin = io.Pipe()
	if h.own, err = h.site.own(h.upward, Job{Stdin: stdin, Binding: binding, ServesHosts: true}, here.Ranks, h.setup.Env); err != nil {
		return err
	}
	h.branch.add(h.own, here)
	if below := h.setup.Hosts[1:]; len(below) > 0 {
		remote := h.setup.Remote
		remote.ConnectTimeout = callPatience(remote.ConnectTimeout)
		c := caller{
			branch: h.branch, reporter: h.upward, stdin: stdin, setup: h.setup,
			dialer: sync.OnceValues(func() (dialFunc, error) { return h.site.dialer(remote) }),
		}
		var ctx context.Context
		ctx, h.stopOpening = context.WithCancel(context.Background())
		h.opening.Go(func() { h.open(ctx, c, below) })
	}
	return nil
}

// open tells the parent which hosts were missed. It keeps the reasons, since the launcher will try for itself.
func (h *helper) open(ctx context.Context, c caller, hosts []destination) {
	var all sync.WaitGroup
	for _, group := range deal(hosts, h.site.fanOut) {
		all.Go(func() { _, _, _ = c.call(ctx, group) })
	}
	all.Wait()
	opened := message{kind: kindOpened}
	for _, d := range hosts {
		if h.branch.toward(d.Index) == nil {
			opened.texts = append(opened.texts, strconv.Itoa(d.Index))
		}
	}
	h.channel.send(opened)
}

// takeFile passes a piece on at once, so that no start overtakes it. The credit for it waits for the slowest helper below.
func (h *helper) takeFile(m message) error {
	var below []*channel
	for _, member := range h.branch.all() {
		if remote, ok := member.(*remoteHost); ok {
			remote.channel.sendOnLoan(m)
			below = append(below, remote.channel)
		}
	}
	h.files.do(func() {
		for _, c := range below {
			c.awaitRepayment()
		}
		h.channel.acknowledge(m)
	})
	return h.appendToFile(m.texts[0], m.texts[1])
}

func (h *helper) appendToFile(name, data string) error {
	if !filepath.IsLocal(name) {
		return errMalformed
	}
	path := filepath.Join(h.site.scratch, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o700)
	if err != nil {
		return err
	}
	_, err = file.WriteString(data)
	return errors.Join(err, file.Close())
}

func (h *helper) start(m message) error {
	p, err := m.process()
	owner := h.branch.toward(p.host)
	if err != nil || owner == nil || h.owners[p.id] != nil {
		return errMalformed
	}
	h.owners[p.id], p.brief = owner, h.briefs[p.id.job]
	h.upward.expect(p.id)
	if owner != h.own {
		return owner.start(p)
	}
	h.starting = append(h.starting, p)
	return nil
}

func (h *helper) startOwn(p process) {
	if !filepath.IsAbs(p.path) {
		p.path = filepath.Join(h.site.scratch, p.path)
	}
	if isDirectory(h.setup.Dir) {
		p.dir = cmp.Or(p.dir, h.setup.Dir)
	}
	h.upward.adopt(p, h.own)
	err := h.own.start(p)
	if err == nil {
		return
	}
	if _, missing := os.Stat(p.path); missing != nil {
		h.upward.failed(p.id, codeNotFound, fmt.Errorf("could not be started: that host has no %s; --preload copies it there", p.path))
	} else {
		h.upward.failed(p.id, codeCannotStart, fmt.Errorf("could not be started: %w", err))
	}
	h.upward.drained(p.id)
}

func (h *helper) feed(m message) {
	if m.texts[0] == "" {
		_ = h.stdin.Close()
		return
	}
	_, _ = io.WriteString(h.stdin, m.texts[0]) // blocks for good if the rank reads no more, and so does the launcher's copy
	h.channel.acknowledge(m)
}

func (h *helper) signal(sig syscall.Signal) {
	if sig == syscall.SIGTSTP || sig == syscall.SIGCONT {
		h.channel.paused = sig == syscall.SIGTSTP // the launcher suspends itself too
	} else if endsJob(sig) {
		h.upward.ending.Store(true)
	}
	h.branch.signal(sig)
}

// leave stops this host's ranks, while the helpers below stop theirs.
func (h *helper) leave() {
	defer h.files.stop()
	defer h.feeder.stop()
	h.stopOpening()
	h.opening.Wait()
	var all sync.WaitGroup
	for _, member := range h.branch.all() {
		all.Go(func() {
			if member == h.own {
				h.stopRanks()
			}
			member.close()
		})
	}
	all.Wait()
}

func (h *helper) stopRanks() {
	gone := make(chan struct{})
	go func() {
		h.upward.live.Wait()
		close(gone)
	}()
	wait := func(limit time.Duration) {
		select {
		case <-gone:
		case <-time.After(limit):
		}
	}
	h.own.signal(syscall.SIGTERM)
	h.own.signal(syscall.SIGCONT)
	wait(killDelay)
	// A scheduler that cancels a job may kill the launcher along with the script, and leave this host its time.
	if since := h.dismissal.Load(); since != nil {
		wait(time.Until(since.Add(h.setup.Grace)))
	}
	h.own.signal(syscall.SIGKILL)
	wait(killDelay)
}
