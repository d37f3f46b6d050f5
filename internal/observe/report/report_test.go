package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func version1(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRead(t *testing.T, r io.Reader) *Summary {
	t.Helper()
	s, err := Read(r)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// both returns the text and the page of a summary.
func both(t *testing.T, s *Summary) (text, page string) {
	t.Helper()
	var a, b strings.Builder
	if err := errors.Join(s.WriteText(&a), s.WritePage(&b, "title")); err != nil {
		t.Fatal(err)
	}
	return a.String(), b.String()
}

func head(ranks int) string {
	return fmt.Sprintf(`{"otherData":{"format":"tutti-trace","version":1,"ranks":%d},"traceEvents":[{"ph":"M"}`, ranks)
}

func receive(rank, peer int, start, length float64, line string) string {
	return fmt.Sprintf(`,{"ph":"X","cat":"receive","name":"Recv","pid":%d,"ts":%g,"dur":%g,"args":{"phase":"call","line":"%s","peer":%d,"bytes":8}}`,
		rank, start, length, line, peer)
}

func TestDeadRankDoesNotCount(t *testing.T) {
	const died = `,{"ph":"i","name":"died","pid":0,"ts":0}`
	text, page := both(t, mustRead(t, strings.NewReader(head(3)+died+died+receive(1, 2, 0, 100, "a")+receive(2, 1, 0, 50, "a")+"]}")))
	for _, want := range []string{"Ranks     3, of which 1 died\n", "Waiting   75%, from 50% on rank 2 to 100% on rank 1\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("the summary lacks %q:\n%s", want, text)
		}
	}
	if !strings.Contains(page, "rank 0 died") || strings.Count(page, "<svg") != 2 {
		t.Errorf("the page does not show the death:\n%s", page)
	}
}

func TestVersion1(t *testing.T) {
	want := `Ranks     2
Time      1 ms
Waiting   50%, from 20% on rank 0 to 80% on rank 1
Messages  2, with 5 KiB

Waited  Longest  Calls  Call      Line
400 µs  400 µs   1      Irecv     demo/main.go:24 on halo
340 µs  330 µs   2      Finalize  demo/main.go:10
100 µs  100 µs   1      Recv      demo/main.go:21 on halo
85 µs   65 µs    2      Barrier   demo/main.go:30
70 µs   70 µs    1      WriteAt   demo/save.go:8
5 µs    5 µs     1      Send      demo/main.go:25 on halo
`
	text, page := both(t, mustRead(t, strings.NewReader(version1(t))))
	if diff := cmp.Diff(want, text); diff != "" {
		t.Error(diff)
	}
	// Columns are 1,024 ns wide, and rank 0 receives from 450 to 550 µs.
	for _, want := range []string{"rank 0 to rank 1: 4 KiB", "rank 1 to rank 0: 1 KiB", `class="receive" d="M0 40H439V18H440V0H537V36H538V40H977V40Z"`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

// The last release wrote the trace, of examples/heat, and the summary.
func TestReleasedTraceOpensWhole(t *testing.T) {
	text, _ := both(t, mustRead(t, bytes.NewReader(ranktest.Must(os.ReadFile("testdata/released1.json")))))
	if diff := cmp.Diff(string(ranktest.Must(os.ReadFile("testdata/released1.txt"))), text); diff != "" {
		t.Error(diff)
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	good := version1(t)
	changed := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for text, want := range map[string]string{
		"":                                    "not a trace",
		"\x89PNG":                             "not a trace",
		"[]":                                  "not a trace",
		`{"traceEvents":[]}`:                  "not a trace",
		changed("tutti-trace", "other"):       "not a trace",
		changed(`"version":1`, `"version":3`): "has version 3",
		`{"otherData":{"format":"tutti-trace","version":7,"ranks":[]}}`: "has version 7",
		changed(`"version":1`, `"version":0`):                           "claims version 0",
		changed(`"ranks":2`, `"ranks":0`):                               "0 ranks",
		changed(`"ranks":2`, `"ranks":1`):                               "peer is rank 1, in a job of 1",
		changed(`"pid":1,"tid":1`, `"pid":-1,"tid":1`):                  "of rank -1",
		changed(`"ts":450.000`, `"ts":1e300`):                           "starts at 1e+300",
		changed(`"dur":100.000`, `"dur":-1`):                            "takes -1",
		changed(`"dur":100.000`, `"dur":"long"`):                        "damaged near byte",
		changed(`"bytes":4096`, `"bytes":-1`):                           "-1 bytes",
		changed("halo", strings.Repeat("x", 3*maxValue)):                "longer than any",
		changed(`"bytes":4096`, `"from":[[2,1,1]]`):                     "the traffic [2 1 1], in a job of 2",
		changed(`"bytes":4096`, `"to":[[0,1,-1]]`):                      "the traffic [0 1 -1]",
		changed(`"bytes":4096`, `"posted":1e300`):                       "posted at 1e+300",
		good + good: "more follows its end",
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Read(iotest.ErrReader(os.ErrPermission)); !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

func TestEveryPrefixIsRefused(t *testing.T) {
	good := strings.TrimSpace(version1(t))
	for n := range len(good) {
		want := errCutShort
		if n <= strings.Index(good, "}") {
			want = errNotTrace
		}
		if _, err := Read(strings.NewReader(good[:n])); !errors.Is(err, want) {
			t.Fatalf("after %d bytes: got %v, want %v", n, err, want)
		}
	}
}

func TestEdgesOfTheFigures(t *testing.T) {
	for name, c := range map[string]struct{ trace, want string }{
		"no event":                {head(3), "Waiting   0%\n"},
		"no time":                 {head(1) + receive(0, 0, 0, 0, "a:1"), "Time      0 ns\n"},
		"goroutines wait at once": {head(1) + receive(0, 0, 0, 5, "a:1") + receive(0, 0, 0, 5, "a:2") + receive(0, 0, 10, 0, "a:3"), "Waiting   50%\n"},
		"ranks share rows":        {head(130) + receive(129, 0, 0, 5, "a:1"), "from 0% on ranks 0–2 to 100% on rank 129"},
		"a name with controls":    {head(1) + receive(0, 0, 0, 5, `\u001b[2J\ta`), `"\x1b[2J\ta"`},
	} {
		text, page := both(t, mustRead(t, strings.NewReader(c.trace+"]}")))
		if !strings.Contains(text, c.want) || strings.Contains(page, "NaN") || strings.Contains(page, "ZgotmplZ") {
			t.Errorf("%s: want %q, and a sound page; got\n%s", name, c.want, text)
		}
	}
}

func TestMemoryDoesNotGrowWithTheTrace(t *testing.T) {
	const ranks, events = 100_000, 40_000
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	var grown int64
	r, w := io.Pipe()
	go func() {
		fmt.Fprint(w, head(ranks))
		for i := range events {
			if fmt.Fprint(w, receive(i, ranks-1-i, float64(i), 1, fmt.Sprint("main.go:", i))); i == events/4 {
				grown = -heap()
			}
		}
		grown += heap()
		fmt.Fprint(w, "]}")
		_ = w.Close()
	}()
	s := mustRead(t, r)
	if text, _ := both(t, s); grown > 256<<10 || !strings.Contains(text, "Messages  40,000") || !strings.Contains(text, "other lines") {
		t.Errorf("the heap grew by %d bytes:\n%s", grown, text)
	}
}
