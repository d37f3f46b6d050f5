package clustertest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A command is a shell script that runs on a host.
type command struct {
	t      *testing.T
	title  string
	output *os.File // not a pipe, which what the script leaves running would hold open
	ended  chan struct{}
	code   int // once ended
}

// start runs a script in the shared folder, with args as $1 and so on.
func (h *host) start(script string, args ...string) *command {
	h.t.Helper()
	output, err := os.CreateTemp("", "tutti-clustertest-")
	check(h.t, err)
	check(h.t, os.Remove(output.Name()))
	h.t.Cleanup(func() { _ = output.Close() })

	enter := []string{"--target", h.pid(), "--net", "--uts", "--pid", "--mount", "--wd", "sh", "-ec", script, "sh"}
	cmd := exec.Command("nsenter", append(enter, args...)...)
	cmd.Env = []string{"PATH=" + searchPath, "HOME=" + home, "TMPDIR=" + scratch, "SLURM_CONF=/run/shared/slurm.conf"}
	cmd.Stdout, cmd.Stderr = output, output
	check(h.t, cmd.Start())
	c := &command{t: h.t, title: h.name + ": " + script, output: output, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		c.code = cmd.ProcessState.ExitCode()
		close(c.ended)
	}()
	return c
}

// run returns the output of a script that must succeed.
func (h *host) run(script string, args ...string) string {
	h.t.Helper()
	return h.start(script, args...).succeeds()
}

// serve starts a daemon, and waits for its first words.
func (h *host) serve(script, ready string) {
	h.t.Helper()
	daemon := h.start("exec " + script)
	h.t.Cleanup(func() {
		if h.t.Failed() {
			h.t.Logf("%s\n%s", daemon.title, daemon.text())
		}
	})
	daemon.await(ready, 1)
}

// text returns standard output and standard error so far.
func (c *command) text() string {
	text, err := os.ReadFile(fmt.Sprint("/proc/self/fd/", c.output.Fd())) // with an offset of its own
	check(c.t, err)
	return string(text)
}

// await waits until the command has printed something so many times.
func (c *command) await(words string, times int) {
	c.t.Helper()
	eventually(c.t, func() error {
		c.t.Helper()
		running := c.running()
		if strings.Count(c.text(), words) >= times {
			return nil
		}
		err := fmt.Errorf("%s\nwant %q %d times in:\n%s", c.title, words, times, c.text())
		if !running {
			c.t.Fatal(err)
		}
		return err
	})
}

func (c *command) running() bool {
	select {
	case <-c.ended:
		return false
	default:
		return true
	}
}

func (c *command) succeeds() string {
	c.t.Helper()
	return c.wait(true)
}

func (c *command) fails() string {
	c.t.Helper()
	return c.wait(false)
}

func (c *command) wait(success bool) string {
	c.t.Helper()
	select {
	case <-c.ended:
	case <-time.After(patience):
		c.t.Fatalf("%s\nhangs after:\n%s", c.title, c.text())
	}
	if (c.code == 0) != success {
		c.t.Fatalf("%s\nexited with code %d after:\n%s", c.title, c.code, c.text())
	}
	return c.text()
}
