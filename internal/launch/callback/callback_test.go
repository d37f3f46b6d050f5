//go:build unix

package callback

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != Command {
		m.Run()
	} else if err := Answer(os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TestCall(t *testing.T) {
	t.Setenv("KEY", "secret")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	input := strings.Repeat("\x00\xff\r\n", 1<<18)
	for name, c := range map[string]struct {
		start, keyVariable, line string
		output, complaint        string
	}{
		"no streams":   {start: `"$@" </dev/null >/dev/null`, keyVariable: "KEY", line: "cat", output: input},
		"key on input": {start: `"$@"`, line: "cat", output: input},
		"unread input": {start: `"$@"`, line: "echo a", output: "a\n"},
		"failure":      {start: `"$@"`, line: "echo a; exit 3", output: "a\n", complaint: "exit status 3"},
		"wrong key":    {start: `KEY=other "$@"`, keyVariable: "KEY", line: "echo a", complaint: "cannot call the launcher back"},
		"no key":       {start: `"$@" </dev/null`, line: "echo a", complaint: "did not pass on its standard input"},
		"no call":      {start: "true", line: "echo a", complaint: "did not call back"},
	} {
		var stdout, stderr strings.Builder
		err := Call{
			Start: []string{"sh", "-c", c.start, "sh"}, KeyVariable: c.keyVariable, Addresses: []string{"127.0.0.1"},
			Line: c.line, Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr,
		}.Run()
		if stdout.String() != c.output || (err != nil) != (c.complaint != "") || !strings.Contains(fmt.Sprint(&stderr, err), c.complaint) {
			t.Errorf("%s: got %v, output %.20q and %q", name, err, &stdout, &stderr)
		}
	}
}
