//go:build unix

package launch

import (
	"cmp"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	relayBytes   = 32 << 10
	maxPipeBytes = 1 << 20 // the most that a pipe holds, unless root enlarges it
	terminalPoll = 100 * time.Millisecond
)

// plumbing is the descriptors between the launcher and one rank.
type plumbing struct {
	outputs [streams]*os.File
	pmi     net.Conn
	feed    func() // copies standard input to the rank, if it cannot read it directly
	closed  chan struct{}

	childStdin, childPMI *os.File
	childOutputs         [streams]*os.File

	ourEnds, childEnds []io.Closer
}

func openPlumbing(stdin io.Reader) (*plumbing, error) {
	p := &plumbing{closed: make(chan struct{})}
	if err := cmp.Or(p.openOutputs(), p.openPMI(), p.openStdin(stdin)); err != nil {
		p.closeChildEnds()
		p.closeOurEnds()
		return nil, err
	}
	return p, nil
}

func (p *plumbing) own(ours, childs io.Closer) {
	p.ourEnds, p.childEnds = append(p.ourEnds, ours), append(p.childEnds, childs)
}

func (p *plumbing) openOutputs() (err error) {
	for s := range p.outputs {
		if p.outputs[s], p.childOutputs[s], err = os.Pipe(); err != nil {
			return err
		}
		p.own(p.outputs[s], p.childOutputs[s])
	}
	return nil
}

func (p *plumbing) openPMI() error {
	// The lock keeps other forks from inheriting the pair: darwin has no SOCK_CLOEXEC.
	syscall.ForkLock.RLock()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(pair[0])
		unix.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return os.NewSyscallError("socketpair", err)
	}
	ours := os.NewFile(uintptr(pair[0]), "pmi")
	p.childPMI = os.NewFile(uintptr(pair[1]), "pmi")
	p.childEnds = append(p.childEnds, ours, p.childPMI) // FileConn works on a copy of ours
	if p.pmi, err = net.FileConn(ours); err == nil {
		p.ourEnds = append(p.ourEnds, p.pmi)
	}
	return err
}

// openStdin hands a file or a pipe to the rank itself. The terminal it cannot
// read, being outside the foreground process group.
func (p *plumbing) openStdin(stdin io.Reader) error {
	if stdin == nil {
		return nil
	}
	if file, ok := stdin.(*os.File); ok {
		if _, err := foregroundGroup(file); err != nil {
			p.childStdin = file
			return nil
		}
	}
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	p.own(w, r)
	p.childStdin = r
	p.feed = func() {
		_, _ = io.Copy(w, politeReader(stdin, p.closed)) // the rank need not read it all
		_ = w.Close()
	}
	return nil
}

func (p *plumbing) attach(cmd *exec.Cmd) {
	if p.childStdin != nil {
		cmd.Stdin = p.childStdin
	}
	cmd.Stdout, cmd.Stderr = p.childOutputs[stdout], p.childOutputs[stderr]
	cmd.ExtraFiles = append(make([]*os.File, pmiFD-3), p.childPMI)
	if p.feed != nil {
		go p.feed()
	}
}

func (p *plumbing) closeChildEnds() { closeAll(p.childEnds) }

func (p *plumbing) closeOurEnds() {
	close(p.closed)
	closeAll(p.ourEnds)
}

func closeAll(ends []io.Closer) {
	for _, end := range ends {
		_ = end.Close()
	}
}

func workingDirEnv(dir string) []string {
	if absolute, err := filepath.Abs(dir); dir != "" && err == nil {
		return []string{"PWD=" + absolute}
	}
	return nil
}

// relay delivers what comes through a pipe until its end, or until its read
// deadline. What the pipe holds at the deadline is still delivered.
func relay(pipe *os.File, deliver func([]byte)) {
	buf := make([]byte, relayBytes)
	for {
		n, err := pipe.Read(buf)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			break
		} else if err != nil {
			return
		}
		deliver(buf[:n])
	}
	raw, err := pipe.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Control(func(fd uintptr) {
		for left := maxPipeBytes; left > 0; {
			n, _ := unix.Read(int(fd), buf) // the pipe does not block
			if n <= 0 {
				return
			}
			deliver(buf[:n])
			left -= n
		}
	})
}

// foregroundGroup fails unless file is this process's controlling terminal.
func foregroundGroup(file *os.File) (int, error) {
	return unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP)
}

// politeReader returns r, made safe for a job in the background if it is the terminal.
func politeReader(r io.Reader, done <-chan struct{}) io.Reader {
	if file, ok := r.(*os.File); ok {
		if _, err := foregroundGroup(file); err == nil {
			return terminalReader{file, done}
		}
	}
	return r
}

// terminalReader reads only while the launcher is in the foreground, since the
// kernel suspends a background job that tries. It ends when done is closed.
type terminalReader struct {
	terminal *os.File
	done     <-chan struct{}
}

func (t terminalReader) Read(buf []byte) (int, error) {
	for {
		typed := []unix.PollFd{{Fd: int32(t.terminal.Fd()), Events: unix.POLLIN}}
		n, _ := unix.Poll(typed, int(terminalPoll.Milliseconds()))
		select {
		case <-t.done:
			return 0, io.EOF
		default:
		}
		if n <= 0 {
			continue
		}
		ours, _ := unix.Getpgid(0)
		if group, err := foregroundGroup(t.terminal); err != nil || group == ours {
			return t.terminal.Read(buf)
		}
		time.Sleep(terminalPoll)
	}
}
