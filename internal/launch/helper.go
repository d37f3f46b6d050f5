//go:build unix

package launch

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A helper is the far end of a remoteHost. It runs ranks on its own host as it
// is told, and is that host's reporter. Its one decision is to stop them when
// the launcher is gone.
type helper struct {
	channel   *channel
	watchdog  *watchdog
	host      *wideHost // nil until set up
	dir       string    // for ranks that name none
	libraries []string  // for the next rank
	live      sync.WaitGroup

	feeder *worker
	stdin  *io.PipeWriter
}

// ServeHost makes this process the helper of the launcher at the other end of
// its standard input and output. It returns when that is gone, and the ranks too.
func ServeHost() error {
	stop := make(chan struct{})
	go func(signals <-chan os.Signal) {
		for received := range signals {
			if sig, _ := received.(syscall.Signal); endsJob(sig) {
				close(stop)
				return
			}
		}
	}(Notify())

	h := &helper{watchdog: startWatchdog(), feeder: startWorker()}
	defer h.watchdog.close()
	if _, err := fmt.Print("\n", greeting, protocolVersion, "\n"); err != nil {
		return err
	}
	h.channel = newChannel(os.Stdout)
	err := h.channel.receive(bufio.NewReader(os.Stdin), helperPatience, stop, h.obey)
	h.stopRanks()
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

func (h *helper) obey(m message) error {
	if (h.host == nil) != (m.kind == kindSetUp) {
		return errMalformed
	}
	switch m.kind {
	case kindSetUp:
		return h.setUp(m)
	case kindFile:
		defer h.channel.acknowledge(m)
		return h.appendToFile(m.texts[0], m.texts[1])
	case kindStart:
		h.start(m.process())
	case kindPlace:
		h.host.local.started = m.number
	case kindLibraries:
		h.libraries = m.texts
	case kindInput:
		h.feeder.do(func() { h.feed(m) })
	case kindPMI:
		h.host.reply(m.id, m.texts[0])
	case kindHangUp:
		h.host.hangUp(m.id)
	case kindKill:
		h.host.kill(m.id)
	case kindSignal:
		sig := unix.SignalNum(m.texts[0])
		if sig == syscall.SIGTSTP || sig == syscall.SIGCONT {
			h.channel.paused = sig == syscall.SIGTSTP // the launcher suspends itself too
		}
		h.host.signal(sig)
	default:
		return errMalformed
	}
	return nil
}

func (h *helper) setUp(m message) error {
	binding, err := ParseBinding(m.texts[0])
	if err != nil {
		return err
	}
	var stdin io.Reader
	stdin, h.stdin = io.Pipe()
	if h.host, err = newWideHost(h, h.watchdog, Job{Stdin: stdin, Binding: binding, ServesHosts: true}, m.number); err != nil {
		return err
	}
	h.host.local.env = append(h.host.local.env, m.texts[2:]...)
	if isDirectory(m.texts[1]) {
		h.dir = m.texts[1]
	}
	return nil
}

func (h *helper) appendToFile(name, data string) error {
	if !filepath.IsLocal(name) {
		return errMalformed
	}
	path := filepath.Join(h.watchdog.scratch, name)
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

func (h *helper) start(p process) {
	if !filepath.IsAbs(p.path) {
		p.path = filepath.Join(h.watchdog.scratch, p.path)
	}
	p.dir = cmp.Or(p.dir, h.dir)
	p.libraries, h.libraries = h.libraries, nil
	h.live.Add(1)
	err := h.host.start(p)
	if err == nil {
		return
	}
	if _, missing := os.Stat(p.path); missing != nil {
		h.failed(p.id, codeNotFound, fmt.Errorf("could not be started: that host has no %s; --preload copies it there", p.path))
	} else {
		h.failed(p.id, codeCannotStart, fmt.Errorf("could not be started: %w", err))
	}
	h.drained(p.id)
}

func (h *helper) feed(m message) {
	if m.texts[0] == "" {
		_ = h.stdin.Close()
		return
	}
	_, _ = io.WriteString(h.stdin, m.texts[0]) // blocks for good if the rank reads no more, and so does the launcher's copy
	h.channel.acknowledge(m)
}

func (h *helper) stopRanks() {
	if h.host == nil {
		return
	}
	gone := make(chan struct{})
	go func() {
		h.live.Wait()
		close(gone)
	}()
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		h.host.signal(sig)
		h.host.signal(syscall.SIGCONT)
		select {
		case <-gone:
		case <-time.After(killDelay):
		}
	}
}

func (h *helper) request(id rankID, line string, err error) {
	if err != nil {
		h.channel.send(message{kind: kindBadPMI, id: id, texts: []string{err.Error()}})
		return
	}
	h.channel.send(message{kind: kindPMI, id: id, texts: []string{line}})
}

func (h *helper) output(id rankID, s stream, data []byte) {
	_ = h.channel.sendBulk(message{kindOutput, id, int(s), []string{string(data)}}) // fails once the launcher is gone
}

func (h *helper) exited(id rankID, status exitStatus) {
	h.channel.send(message{kind: kindExited, id: id, number: cmp.Or(status.code, -int(status.signal))})
}

func (h *helper) failed(id rankID, code int, err error) {
	h.channel.send(message{kindFailed, id, code, []string{err.Error()}})
}

func (h *helper) drained(id rankID) {
	h.channel.send(message{kind: kindDrained, id: id})
	h.live.Done()
}
