//go:build unix

package launch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tutti-mpi/tutti/internal/pmi"
)

// remoteHost runs ranks through a helper at the other end of a connection: on that helper's host, and on those below it.
type remoteHost struct {
	reporter reporter
	conn     connection
	channel  *channel
	printer  *worker // passes on output, which may block, and then drained
	stdin    io.Reader
	hosts    []destination // the helper's own comes first
	inDir    bool          // whether ranks must run in the launcher's directory
	opened   chan []string // has room for the helper's kindOpened
	done     chan struct{} // closed when the connection is over

	mu      sync.Mutex
	copies  map[string]string // the helper's name of each file that it was sent
	briefed map[int]bool      // the jobs that it has ranks of
	held    []message         // starts, which go as one
	live    map[rankID]int    // the host of each rank that is started, and not drained
	lost    error
}

func newRemoteHost(r reporter, conn connection, stdin io.Reader, s setup) *remoteHost {
	h := &remoteHost{
		reporter: r, conn: conn, channel: newChannel(conn), printer: startWorker(), stdin: stdin,
		hosts: s.Hosts, inDir: !s.Remote.Preload, opened: make(chan []string, 1), done: make(chan struct{}),
		copies: map[string]string{}, briefed: map[int]bool{}, live: map[rankID]int{},
	}
	h.channel.send(s.message())
	go h.listen()
	return h
}

// awaitOpened returns the indices of the hosts that the helper has missed.
func (h *remoteHost) awaitOpened() (missed map[int]bool, err error) {
	if len(h.hosts) == 1 {
		return nil, nil
	}
	select {
	case <-h.done:
		return nil, h.lost
	case texts := <-h.opened:
		missed = map[int]bool{}
		for _, text := range texts {
			index, err := strconv.Atoi(text)
			if err != nil {
				return nil, errMalformed
			}
			missed[index] = true
		}
		return missed, nil
	}
}

// copyProgram sends an executable, which ranks will then run instead of the host's file at that path.
func (h *remoteHost) copyProgram(path string) error {
	if _, ok := h.copies[path]; ok {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	name := filepath.Join(strconv.Itoa(len(h.copies)), filepath.Base(path))
	h.mu.Lock() // ranks may be starting, if this one is to be spawned
	h.copies[path] = name
	h.mu.Unlock()
	err = h.channel.copyBulk(message{kind: kindFile, texts: []string{name}}, file)
	if errors.Is(err, io.ErrClosedPipe) {
		<-h.done
		return h.lost
	}
	return err
}

func (h *remoteHost) start(p process) (err error) {
	if p.dir != "" || h.inDir {
		if p.dir, err = filepath.Abs(p.dir); err != nil {
			return err
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	p.path = cmp.Or(h.copies[p.path], p.path)
	if h.lost != nil {
		go h.lose(p.id, p.host)
		return nil
	}
	if !h.briefed[p.id.job] {
		h.briefed[p.id.job], h.held = true, append(h.held, briefMessage(p))
	}
	h.live[p.id], h.held = p.host, append(h.held, startMessage(p))
	if p.readsStdin {
		go h.feed()
	}
	return nil
}

func (h *remoteHost) flush() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.channel.sendTogether(h.held)
	h.held = nil
}

// order sends m behind the starts so far.
func (h *remoteHost) order(m message) {
	h.flush()
	h.channel.send(m)
}

// hasRoom reports whether the helper lives, and has fewer ranks than that.
func (h *remoteHost) hasRoom(ranks int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.lost == nil && len(h.live) < ranks
}

func (h *remoteHost) feed() {
	if h.stdin != nil {
		_ = h.channel.copyBulk(message{kind: kindInput}, politeReader(h.stdin, h.done)) // the rank need not read it all
	}
	h.channel.send(message{kind: kindInput, texts: []string{""}})
}

func (h *remoteHost) reply(id rankID, line string) {
	h.orderOn(id, message{kind: kindPMI, texts: []string{line}})
}

func (h *remoteHost) hangUp(id rankID) { h.orderOn(id, message{kind: kindHangUp}) }

func (h *remoteHost) kill(id rankID, sig syscall.Signal) {
	h.orderOn(id, message{kind: kindKill, texts: []string{unix.SignalName(sig)}})
}

// orderOn sends an order on a rank, unless that has not started or is gone.
func (h *remoteHost) orderOn(id rankID, m message) {
	h.mu.Lock()
	_, live := h.live[id]
	h.mu.Unlock()
	if m.id = id; live {
		h.order(m)
	}
}

func (h *remoteHost) announce(job int, bulletin pmi.Bulletin) {
	h.mu.Lock()
	briefed := h.briefed[job]
	h.mu.Unlock()
	if briefed {
		h.order(message{kind: kindBulletin, id: rankID{job: job}, texts: bulletin})
	}
}

func (h *remoteHost) signal(sig syscall.Signal) {
	h.order(message{kind: kindSignal, texts: []string{unix.SignalName(sig)}})
	if sig == syscall.SIGTSTP {
		h.channel.flush() // the launcher is about to be suspended
	}
}

func (h *remoteHost) close() {
	h.conn.hangUp(farewellTime)
	<-h.done
	h.printer.stop()
}

// listen follows the connection to its end, where any rank that is left is lost.
func (h *remoteHost) listen() {
	err := h.conn.end(h.channel.receive(h.conn, launcherPatience, nil, func(m message) error { return m.each(h.report) }))
	h.mu.Lock()
	h.lost = err
	left := maps.Clone(h.live)
	h.mu.Unlock()
	close(h.done)
	for _, id := range slices.SortedFunc(maps.Keys(left), rankID.compare) {
		h.lose(id, left[id])
	}
}

func (h *remoteHost) lose(id rankID, host int) {
	err := fmt.Errorf("was lost: %w", h.lost)
	if host != h.hosts[0].Index {
		err = fmt.Errorf("was lost with the helper on %s, through which it was started: %w", h.hosts[0].Name, h.lost)
	}
	h.reporter.failed(id, codeFailure, err)
	h.printer.do(func() { h.reporter.drained(id) })
}

func (h *remoteHost) report(m message) error {
	h.mu.Lock()
	_, live := h.live[m.id]
	if m.kind == kindDrained {
		delete(h.live, m.id)
	}
	h.mu.Unlock()
	switch {
	case m.kind == kindOpened && len(h.opened) == 0:
		h.opened <- m.texts
	case !live && (m.kind == kindPMI || m.kind == kindBadPMI || m.kind == kindDismissed):
		// A rank's last request can trail its end.
	case !live:
		return errMalformed
	case m.kind == kindPMI:
		h.reporter.relayed(m.id, m.texts[0], pmi.Urgency(m.number))
	case m.kind == kindBadPMI:
		h.reporter.request(m.id, "", errors.New(m.texts[0]))
	case m.kind == kindOutput:
		h.printer.do(func() {
			h.reporter.output(m.id, stream(m.number), []byte(m.texts[0]))
			h.channel.acknowledge(m)
		})
	case m.kind == kindExited:
		h.reporter.exited(m.id, exitStatus{code: max(m.number, 0), signal: syscall.Signal(max(-m.number, 0))})
	case m.kind == kindFailed:
		h.reporter.failed(m.id, m.number, errors.New(m.texts[0]))
	case m.kind == kindDismissed:
		h.reporter.dismissed(m.id, unix.SignalNum(m.texts[0]))
	case m.kind == kindDrained:
		h.printer.do(func() { h.reporter.drained(m.id) })
	default:
		return errMalformed
	}
	return nil
}
