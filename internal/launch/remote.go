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
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// remoteHost runs ranks through a helper at the other end of an ssh session.
type remoteHost struct {
	reporter reporter
	session  *session
	channel  *channel
	printer  *worker // passes on output, which may block, and then drained
	stdin    io.Reader
	copies   map[string]string // the helper's name of each file that it was sent
	inDir    bool              // whether ranks must run in the launcher's directory
	done     chan struct{}     // closed when the session is over

	mu   sync.Mutex
	live map[rankID]bool // started, and not drained
	lost error
}

func newRemoteHost(r reporter, s *session, job Job, ranks int, env []string) *remoteHost {
	h := &remoteHost{
		reporter: r, session: s, channel: newChannel(s.stdin), printer: startWorker(), stdin: job.Stdin,
		copies: map[string]string{}, inDir: !job.Remote.Preload, done: make(chan struct{}), live: map[rankID]bool{},
	}
	dir, _ := os.Getwd() // if it has none, ranks run where ssh starts
	texts := append([]string{bindingNames[job.Binding], dir}, env...)
	h.channel.send(message{kind: kindSetUp, number: ranks, texts: texts})
	go h.listen()
	return h
}

// hostVariables describe the launcher's host or login. A final * stands for any ending.
var hostVariables = slices.Concat(HostfileVariables, strings.Fields(`HOSTNAME HOST HOME USER LOGNAME SHELL PWD OLDPWD
	TMPDIR DISPLAY XAUTHORITY KRB5CCNAME SSH_* XDG_* NVIDIA_* CUDA_VISIBLE_DEVICES K_MPI_JOB_ROLE`))

// portableEnv is the part of the launcher's environment that holds on any host.
func portableEnv() []string {
	return slices.DeleteFunc(inheritedEnv(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.ContainsFunc(hostVariables, func(pattern string) bool {
			matched, _ := filepath.Match(pattern, name)
			return matched
		})
	})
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
		go h.lose(p.id)
		return nil
	}
	h.live[p.id] = true
	if len(p.libraries) > 0 {
		h.channel.send(message{kind: kindLibraries, texts: p.libraries})
	}
	h.channel.send(startMessage(p))
	if p.readsStdin {
		go h.feed()
	}
	return nil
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
	h.channel.send(message{kind: kindPMI, id: id, texts: []string{line}})
}

func (h *remoteHost) hangUp(id rankID) { h.channel.send(message{kind: kindHangUp, id: id}) }

func (h *remoteHost) kill(id rankID) { h.channel.send(message{kind: kindKill, id: id}) }

func (h *remoteHost) signal(sig syscall.Signal) {
	h.channel.send(message{kind: kindSignal, texts: []string{unix.SignalName(sig)}})
	if sig == syscall.SIGTSTP {
		h.channel.flush() // this process is about to be suspended
	}
}

func (h *remoteHost) close() {
	h.session.hangUp(farewellTime)
	<-h.done
	h.printer.stop()
}

// listen follows the session to its end, where any rank that is left is lost.
func (h *remoteHost) listen() {
	err := h.session.end(h.channel.receive(h.session.stdout, launcherPatience, nil, h.report))
	h.mu.Lock()
	h.lost = err
	left := slices.SortedFunc(maps.Keys(h.live), func(a, b rankID) int { return cmp.Or(a.job-b.job, a.rank-b.rank) })
	h.mu.Unlock()
	close(h.done)
	for _, id := range left {
		h.lose(id)
	}
}

func (h *remoteHost) lose(id rankID) {
	h.reporter.failed(id, codeFailure, fmt.Errorf("was lost: %w", h.lost))
	h.printer.do(func() { h.reporter.drained(id) })
}

func (h *remoteHost) report(m message) error {
	h.mu.Lock()
	live := h.live[m.id]
	if m.kind == kindDrained {
		delete(h.live, m.id)
	}
	h.mu.Unlock()
	switch {
	case !live && (m.kind == kindPMI || m.kind == kindBadPMI):
		// A rank's last request can trail its end.
	case !live:
		return errMalformed
	case m.kind == kindPMI:
		h.reporter.request(m.id, m.texts[0], nil)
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
	case m.kind == kindDrained:
		h.printer.do(func() { h.reporter.drained(m.id) })
	default:
		return errMalformed
	}
	return nil
}
