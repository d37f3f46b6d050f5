//go:build unix

package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/launch/allocation"
)

// personas are the programs that the test binary stands in for, by the name of
// a link to it. So the tests build nothing, and -race covers every process.
var personas = map[string]func(){"tutti": main, "mpiexec": main, "mpirun": main}

func TestMain(m *testing.M) {
	if persona, ok := personas[filepath.Base(os.Args[0])]; ok {
		persona()
		return
	}
	if len(os.Args) > 1 && hiddenCommands[os.Args[1]] != nil { // the launcher starts its executable, not the link
		main()
	}
	// go tool test2json passes the signal on as ignored, and then no shell below could trap it.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	bin, err := installPersonas()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	m.Run()
}

// installPersonas puts a directory of links first on the PATH.
func installPersonas() (bin string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if bin, err = os.MkdirTemp("", "personas"); err != nil {
		return "", err
	}
	for name := range personas {
		if err := os.Symlink(self, filepath.Join(bin, name)); err != nil {
			return "", err
		}
	}
	for _, name := range slices.Concat([]string{"GOMAXPROCS", "MPIEXEC_TIMEOUT"}, launch.HostfileVariables, allocation.Markers()) {
		_ = os.Unsetenv(name)
	}
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if _, places := placementFlag(name); places {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	return bin, os.Setenv("PATH", bin+":"+os.Getenv("PATH"))
}

// typed prepares a command line as a user would type it, with temporary files of its own.
func typed(t *testing.T, line string) (cmd *exec.Cmd, tmp string) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	tmp = t.TempDir()
	cmd = exec.CommandContext(ctx, "bash", "-c", line)
	cmd.Env = append(os.Environ(), "TMPDIR="+tmp)
	cmd.WaitDelay = time.Second
	return cmd, tmp
}

// scenario is a command line and what must come of it.
type scenario struct {
	line   string
	code   int
	stdout string // with its lines sorted
	stderr string // a regular expression; empty means no output
}

func (s scenario) check(t *testing.T) {
	t.Helper()
	cmd, _ := typed(t, s.line)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	sorted := strings.Join(slices.Sorted(strings.Lines(stdout.String())), "")
	if cmd.ProcessState.ExitCode() != s.code || sorted != s.stdout ||
		!regexp.MustCompile(cmp.Or(s.stderr, "^$")).MatchString(stderr.String()) {
		t.Fatalf("%s\ngot %v, stdout %.2000q, stderr %.2000q\nwant code %d, stdout %.2000q, stderr %q",
			s.line, err, sorted, &stderr, s.code, s.stdout, s.stderr)
	}
}

func checkScenarios(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s.check(t)
		})
	}
}

// startReading starts cmd and returns its standard output.
func startReading(t *testing.T, cmd *exec.Cmd) *bufio.Reader {
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return bufio.NewReader(stdout)
}

// readUntil reads up to the end of want.
func readUntil(t *testing.T, r io.ByteReader, want string) string {
	t.Helper()
	for got := ""; ; {
		b, err := r.ReadByte()
		if err != nil {
			t.Fatalf("waiting for %q, got %q and then %v", want, got, err)
		}
		if got += string(b); strings.HasSuffix(got, want) {
			return got
		}
	}
}
