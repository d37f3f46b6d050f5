//go:build unix

package launch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch/callback"
)

const (
	sshFailed = 255 // the exit code of ssh's own errors
	// Between attempts to connect: doubled each time, up to the second.
	firstRetryDelay, lastRetryDelay = 200 * time.Millisecond, 2 * time.Second
	// farewellTime is enough for a helper to kill its ranks and remove its files.
	farewellTime = 3 * time.Second
	// copyTime bounds the copy of tutti itself, during which there are no heartbeats.
	copyTime       = 2 * time.Minute
	copyMark       = "tutti-copy"
	complaintBytes = 2 << 10
)

// preloadScript takes the size of tutti, and the seconds for its copy. The
// launcher sends no more until it is greeted, so head cannot read too much.
// It is one line with no single quote or "!", which every login shell passes on.
const preloadScript = `d=$(mktemp -d "${TMPDIR:-/tmp}/tutti-XXXXXXXXXX") || exit; ` +
	`clean() { rm -rf "$d"; }; trap clean EXIT; trap exit HUP INT TERM PIPE; echo; echo ` + copyMark + `; ` +
	`$(command -v timeout >/dev/null && echo timeout $2) head -c $1 >"$d/tutti" && [ $(wc -c <"$d/tutti") -eq $1 ] && ` +
	`chmod 700 "$d/tutti" && "$d/tutti" ` + HelperCommand

// A session is one run of ssh, or of a helper on this host.
type session struct {
	stdin  io.WriteCloser
	stdout *bufio.Reader

	name       string // of the command, for messages
	cmd        *exec.Cmd
	output     *os.File // under stdout
	complaints tail
	exited     chan struct{}
}

// dialer starts helpers.
type dialer struct {
	Remote
	watchdog *watchdog
	self     string // this executable
	command  string // for the remote shell
	tutti    []byte // to send first, when preloading
}

func newDialer(remote Remote, w *watchdog) (*dialer, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	d := &dialer{Remote: remote, watchdog: w, self: self, command: "exec " + callback.ShellQuote(self) + " " + HelperCommand}
	if d.Preload {
		d.tutti, err = os.ReadFile(self)
		d.command = fmt.Sprintf("exec sh -c %s tutti %d %.0f", callback.ShellQuote(preloadScript), len(d.tutti), copyTime.Seconds())
	}
	return d, err
}

// dial returns a session whose helper has greeted. It keeps trying a host that
// ssh cannot reach, since a cluster may start its launcher before the others.
func (d *dialer) dial(ctx context.Context, name string) (*session, error) {
	deadline := time.Now().Add(d.ConnectTimeout)
	var refusal error
	for delay := firstRetryDelay; ; delay = min(2*delay, lastRetryDelay) {
		s, err := d.startSession(d.commandFor(name))
		if err != nil {
			return nil, err
		}
		if err = d.greet(ctx, s, deadline); err == nil {
			return s, nil
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			if err = refusal; err == nil {
				err = fmt.Errorf("no answer in %v", d.ConnectTimeout)
			}
		}
		if refusal = s.end(err); !s.mayRetry() {
			return nil, s.advise(refusal, d.Preload)
		}
		if time.Until(deadline) < delay {
			return nil, refusal
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return nil, refusal
		}
	}
}

// commandFor returns the command that starts a helper on a host, and what messages call it.
func (d *dialer) commandFor(host string) (name string, cmd *exec.Cmd) {
	args := slices.Concat(d.Command[1:], []string{host, d.command})
	if d.Command[0] == Self { // its arguments are a command of ours, and the scheduler's that it runs
		return filepath.Base(args[1]), exec.Command(d.self, args...)
	}
	return "ssh", deafToTerm(exec.Command(d.Command[0], args...))
}

// deafToTerm has a command start with SIGTERM ignored, which ssh keeps to. A scheduler
// sends that to all processes of a job, and ranks that save then still need their connection.
func deafToTerm(cmd *exec.Cmd) *exec.Cmd {
	_, noCommand := exec.LookPath(cmd.Path)
	if _, noShell := exec.LookPath("/bin/sh"); noCommand != nil || noShell != nil {
		return cmd
	}
	return exec.Command("/bin/sh", slices.Concat([]string{"-c", `trap "" TERM; exec "$@"`, "sh", cmd.Path}, cmd.Args[1:])...)
}

func (d *dialer) startSession(name string, cmd *exec.Cmd) (*session, error) {
	s := &session{name: name, cmd: cmd, exited: make(chan struct{})}
	// With no terminal, ssh gets no Ctrl-C meant for the ranks, and fails where it would prompt.
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// Not StdoutPipe, which Wait would close with messages unread.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childOutput.Close() }()
	s.cmd.Stdout, s.cmd.Stderr, s.cmd.WaitDelay = childOutput, &s.complaints, lingerTime
	if s.stdin, err = s.cmd.StdinPipe(); err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	s.output, s.stdout = output, bufio.NewReader(output)
	finish := d.watchdog.guard(s.cmd.Process.Pid)
	go func() {
		_ = s.cmd.Wait() // the state says more
		finish()
		close(s.exited)
	}()
	return s, nil
}

func (d *dialer) greet(ctx context.Context, s *session, deadline time.Time) error {
	defer context.AfterFunc(ctx, func() { s.hangUp(lingerTime) })()
	_ = s.output.SetReadDeadline(deadline)
	defer func() { _ = s.output.SetReadDeadline(time.Time{}) }()
	if !d.Preload {
		return readGreeting(s.stdout)
	}
	if _, err := readMark(s.stdout, copyMark); err != nil {
		return err
	}
	_ = s.output.SetReadDeadline(time.Now().Add(copyTime))
	go func() { _, _ = s.stdin.Write(d.tutti) }() // if it fails, so does the greeting
	err := readGreeting(s.stdout)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return fmt.Errorf("tutti could not be copied in %v", copyTime)
	}
	return err
}

// hangUp tells the helper to go, and gives it time to.
func (s *session) hangUp(grace time.Duration) {
	_ = s.stdin.Close()
	s.killAfter(grace)
	_ = s.output.SetReadDeadline(time.Now()) // something that ssh left behind may hold the pipe
}

func (s *session) killAfter(delay time.Duration) {
	select {
	case <-s.exited:
	case <-time.After(delay):
		_ = s.cmd.Process.Kill()
		<-s.exited
	}
}

// end leaves nothing of a session that was cut short by err, and returns the best account of it.
func (s *session) end(err error) error {
	defer func() { _ = s.output.Close() }()
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		s.killAfter(0)
		return err
	}
	s.hangUp(farewellTime)
	err = fmt.Errorf("%s ended (%v)", s.name, s.cmd.ProcessState)
	if said := s.complaints.String(); said != "" {
		err = fmt.Errorf("%w: %s", err, said)
	}
	return err
}

// mayRetry reports whether an ended session failed in a way that time may mend.
// Hosts ban those who repeat a refused login.
func (s *session) mayRetry() bool {
	said := s.complaints.String()
	return s.cmd.ProcessState.ExitCode() == sshFailed &&
		!strings.Contains(said, "Permission denied") && !strings.Contains(said, "Host key verification failed")
}

func (s *session) advise(err error, preloaded bool) error {
	if s.cmd.ProcessState.ExitCode() == codeNotFound && !preloaded {
		return fmt.Errorf("%w; tutti must be at the same path there, or be copied by --preload", err)
	}
	return err
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-complaintBytes):]
	return len(data), nil
}

// String returns the text as one line.
func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.Join(strings.Fields(string(t.text)), " ")
}
