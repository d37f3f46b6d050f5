package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// survivors lists the live processes that have tmp in their environment or arguments.
func survivors(tmp string) (commands []string) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		env, _ := os.ReadFile(process + "/environ")
		args, _ := os.ReadFile(process + "/cmdline")
		if strings.Contains(string(env)+string(args), tmp) {
			commands = append(commands, string(args))
		}
	}
	return commands
}

// checkNothingLeft signals a launcher's process group, as a terminal or a batch
// system does, once the job has printed ready.
func checkNothingLeft(t *testing.T, line, ready string) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(sig.String(), func(t *testing.T) {
			t.Parallel()
			cmd, tmp := typed(t, line)
			cmd.Dir, cmd.SysProcAttr = t.TempDir(), &syscall.SysProcAttr{Setpgid: true}
			readUntil(t, startReading(t, cmd), ready)
			if len(survivors(tmp)) < 3 {
				t.Fatalf("the job is not seen to run: %q", survivors(tmp))
			}
			_ = syscall.Kill(-cmd.Process.Pid, sig)
			for deadline := time.Now().Add(2 * time.Second); len(survivors(tmp)) > 0 && time.Now().Before(deadline); {
				time.Sleep(20 * time.Millisecond)
			}
			files, _ := os.ReadDir(tmp)
			if processes := survivors(tmp); len(processes)+len(files) > 0 {
				t.Errorf("after 2 s these are left: %q %v", processes, files)
			}
			if err := cmd.Wait(); sig == syscall.SIGINT && cmd.ProcessState.ExitCode() != 130 {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestDeafRanksAndBuiltFilesGo(t *testing.T) {
	checkNothingLeft(t, `echo 'package main; func main() {}' >m.go
		exec tutti run --grace 100ms m.go : -n 2 sh -c 'trap "" INT TERM; sleep 60 & echo ready; wait'`, "ready\nready\n")
}

func TestInterruptedBuildGoes(t *testing.T) {
	checkNothingLeft(t, `printf '#!/bin/sh\ntouch $GOTMPDIR/f; sleep 60 & echo ready >&9; wait' >go; chmod +x go
		PATH=$PWD:$PATH exec tutti run . 9>&1`, "ready\n")
}

func TestBinding(t *testing.T) {
	n := runtime.NumCPU()
	if n < 2 || runtime.GOMAXPROCS(0) < n {
		t.Skip("needs two cores and no CPU limit")
	}
	const cores = ` sh -c 'echo $(nproc) ${GOMAXPROCS-unset}' | uniq`
	checkScenarios(t, map[string]scenario{
		"apart":        {line: fmt.Sprint("tutti run -n ", n, " grep Cpus_allowed: /proc/self/status | sort -u | wc -l"), stdout: fmt.Sprintln(n)},
		"full":         {line: fmt.Sprint("tutti run -n ", n, cores), stdout: "1 unset\n"},
		"core":         {line: fmt.Sprint("tutti run --bind-to core -n ", n+1, cores), stdout: "1 1\n"},
		"none":         {line: "tutti run --bind-to none -n 2" + cores, stdout: fmt.Sprintln(n, "unset")},
		"crowded":      {line: fmt.Sprint("tutti run -n ", n+1, cores), stdout: fmt.Sprintln(n, 1)},
		"user's limit": {line: fmt.Sprint("GOMAXPROCS=5 tutti run -n ", n+1, cores), stdout: fmt.Sprintln(n, 5)},
	})
}

// onTerminal runs a line in a shell with job control, and returns the screen and the keyboard.
func onTerminal(t *testing.T, line string) (screen *bufio.Reader, keyboard *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no terminals here:", err)
	}
	t.Cleanup(func() { _ = keyboard.Close() })
	_ = unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0)
	number, _ := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Fatal(err)
	}
	cmd, _ := typed(t, "set -m; "+line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_ = terminal.Close()
	t.Cleanup(func() { _ = cmd.Wait() })
	return bufio.NewReader(keyboard), keyboard
}

func TestTerminal(t *testing.T) {
	const ask = `tutti run sh -c 'printf "name? "; read name; echo "hello $name"; cat' : cat`
	for name, c := range map[string]struct {
		line   string
		dialog []string // what shows, then what is typed, in turns
	}{
		"input":  {ask + "; echo code $?", []string{"name? ", "you\n", "hello you", "\x04", "code 0"}},
		"Ctrl-C": {ask + "; echo code $?", []string{"name? ", "\x03", "code 130"}},
		"Ctrl-Z": {ask + "; echo paused; fg; echo code $?", []string{"name? ", "\x1a", "paused", "you\n", "hello you", "\x04", "code 0"}},
		"background": {
			ask + " & read -r line; sleep .3; read -r line; echo shell got $line; fg",
			[]string{"name? ", "a\nb\n", "shell got b", "you\n", "hello you", "\x04"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			screen, keyboard := onTerminal(t, c.line)
			for i, text := range c.dialog {
				if i%2 == 0 {
					readUntil(t, screen, text)
				} else if _, err := keyboard.WriteString(text); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}
