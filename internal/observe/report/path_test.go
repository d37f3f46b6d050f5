package report

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// slice is an event of version 2, whose line is named after its call.
func slice(rank int, category, call, phase string, start, end float64, args string) string {
	return fmt.Sprintf(`,{"ph":"X","cat":%q,"name":%q,"pid":%d,"ts":%.3f,"dur":%.3f,"args":{"phase":%q,"line":"at %[2]s"%[7]s}}`,
		category, call, rank, start, end-start, phase, args)
}

func instant(name string, rank int, at float64) string {
	return fmt.Sprintf(`,{"ph":"i","name":%q,"pid":%d,"ts":%g,"args":{"reason":"why"}}`, name, rank, at)
}

func version2(t *testing.T, ranks int, events ...string) *Summary {
	t.Helper()
	return mustRead(t, strings.NewReader(strings.Replace(head(ranks), `"version":1`, `"version":2`, 1)+strings.Join(events, "")+"]}"))
}

func TestCriticalPath(t *testing.T) {
	for name, c := range map[string]struct {
		events []string
		want   string
	}{
		"a late sender": {[]string{
			slice(0, "receive", "Recv", "call", 5, 60, `,"peer":1,"link":7`), slice(0, "finalize", "Finalize", "call", 90, 100, `,"link":9`),
			slice(1, "send", "Send", "call", 40, 41, `,"peer":0,"link":7`), slice(1, "finalize", "Finalize", "call", 45, 99, `,"link":9`),
		}, "40 µs before Send on 1; 30 µs before Finalize on 0; 20 µs in Recv on 0; 10 µs in Finalize on 0"},
		"an early sender": {[]string{
			slice(0, "receive", "Recv", "call", 70, 100, `,"peer":1,"link":7`), slice(1, "send", "Send", "call", 40, 41, `,"peer":0,"link":7`),
		}, "70 µs before Recv on 0; 30 µs in Recv on 0"},
		"a late receiver": {[]string{
			slice(0, "send", "Isend", "start", 1, 1, `,"peer":1,"link":7`), slice(0, "send", "Isend", "wait", 2, 100, `,"awaits":7`),
			slice(1, "receive", "Irecv", "arrival", 99, 99, `,"peer":0,"link":7,"posted":80`),
		}, "80 µs before Irecv on 1; 20 µs in Isend on 0"},
		"the last to come to a collective": {[]string{
			slice(0, "collective", "Barrier", "call", 10, 100, `,"link":7`), slice(1, "collective", "Barrier", "call", 90, 95, `,"link":7`),
			slice(2, "collective", "Barrier", "call", 50, 95, `,"link":7`), slice(2, "collective", "Bcast", "call", 96, 97, `,"link":8`),
		}, "90 µs before Barrier on 1; 10 µs in Barrier on 0"},
		"a rank that comes after this one has left": {[]string{
			slice(0, "collective", "Bcast", "call", 30, 40, `,"link":7`), slice(1, "collective", "Bcast", "call", 50, 51, `,"link":7`),
			slice(0, "finalize", "Finalize", "call", 100, 100, ""),
		}, "60 µs before Finalize on 0; 30 µs before Bcast on 0; 10 µs in Bcast on 0"},
		"a clock that is ahead": {[]string{
			slice(0, "send", "Send", "call", 90, 91, `,"peer":1,"link":6`), slice(0, "receive", "Recv", "call", 92, 97, `,"peer":1,"link":7`),
			slice(1, "receive", "Recv", "call", 1, 98, `,"peer":0,"link":6`), slice(1, "send", "Send", "call", 99, 99.5, `,"peer":0,"link":7`),
			slice(0, "finalize", "Finalize", "call", 100, 100, ""),
		}, "90 µs before Send on 0; 7 µs in Recv on 1; 3 µs before Finalize on 0"},
		"a crash": {[]string{
			slice(0, "receive", "Recv", "unfinished", 10, 900, `,"peer":1`), instant("stopped", 0, 900),
			slice(1, "send", "Send", "call", 20, 30, `,"peer":0,"link":7`), instant("stopped", 1, 100),
		}, "70 µs after the last call on 1; 20 µs before Send on 1; 10 µs in Send on 1"},
	} {
		var got []string
		for _, r := range version2(t, 3, c.events...).pathTable(10).Rows {
			got = append(got, fmt.Sprintf("%s %s on %s", r.Time, r.Spent, r.Ranks))
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "; ")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// In each round one rank works longest, and all then meet. The events come in any order.
func TestCriticalPathOfRandomRounds(t *testing.T) {
	const ranks, rounds = 5, 300
	random, want, now := rand.New(rand.NewPCG(3, 4)), map[int]float64{}, 0.0
	var events []string
	for round := range rounds {
		slowest, work := random.IntN(ranks), float64(10+random.IntN(90))
		for rank := range ranks {
			start := now + work
			if rank != slowest {
				start -= float64(1 + random.IntN(8))
			}
			events = append(events, slice(rank, "collective", "Barrier", "call", start, now+work+1, fmt.Sprint(`,"link":`, round+1)))
		}
		want[slowest], now = want[slowest]+1000*work, now+work+1
	}
	random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
	p := version2(t, ranks, events...).path
	if diff := cmp.Diff(want, p.places[place{0, false}].byRank); diff != "" || p.inCalls != 1000*rounds {
		t.Errorf("%g ns are in calls, and the work differs: %s", p.inCalls, diff)
	}
}

func TestStepsAreSortedThroughAFile(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	random := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{0, 1, 100, 101, 1234} {
		sorter := stepSorter{runLength: 100}
		var want, got []step
		for i := range n {
			want = append(want, step{at: random.Int64N(500), rank: int32(i), link: random.Uint64()})
			sorter.add(want[i])
		}
		err := sorter.backwards(func(s step) { got = append(got, s) })
		sorter.close()
		slices.SortFunc(want, latestFirst)
		if left, _ := os.ReadDir(os.TempDir()); err != nil || !slices.Equal(got, want) || len(left) > 0 {
			t.Errorf("%d steps: got %d, %v and the files %v", n, len(got), err, left)
		}
	}
}

func TestSummaryOfAFailedJob(t *testing.T) {
	text, page := both(t, version2(t, 3,
		instant("died", 1, 0), instant("died", 2, 0),
		slice(0, "collective", "Bcast", "call", 10, 20, `,"link":5,"from":[[1,2,2048]]`),
		slice(0, "access", "Put", "start", 30, 30, `,"on":"window","bytes":1024,"to":[[1,1,1024]]`),
		slice(0, "access", "WriteAt", "call", 40, 50, `,"on":"file","bytes":9`),
		slice(0, "receive", "Recv", "unfinished", 60, 200, `,"peer":1`), instant("stopped", 0, 200),
		instant("stopped", 1, 100), instant("failed", 0, 200),
	))
	want := `Ranks     3, of which 1 left no events
Time      200 µs
Waiting   40%, from 0% on rank 1 to 80% on rank 0
Messages  3, with 3 KiB
Failure   why

Unfinished  Call  Ranks  Line
140 µs      Recv  0      at Recv

Traffic         Count  Bytes  Waited
Point-to-point  0      0 B    140 µs
Collective      2      2 KiB  10 µs
One-sided       1      1 KiB  0 ns
File            1      9 B    10 µs

Waited  Longest  Calls  Call     Line
140 µs  140 µs   1      Recv     at Recv
10 µs   10 µs    1      Bcast    at Bcast
10 µs   10 µs    1      WriteAt  at WriteAt

Critical path  100 µs, 100% in the program and 0% in MPI
On ranks       1 (100%)

Share  Time    Spent                Ranks  Line
100%   100 µs  after the last call  1      (no line)
`
	if diff := cmp.Diff(want, text); diff != "" {
		t.Error(diff)
	}
	for _, want := range []string{"The job failed: why", "rank 1 to rank 0: 2 KiB, messages: 2", "rank 0 to rank 1: 1 KiB", `class="critical" d="M0 20H391"`} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestASendrecvIsOneCall(t *testing.T) {
	text, _ := both(t, version2(t, 2,
		slice(0, "send", "Sendrecv", "start", 1, 1, `,"peer":1`), slice(0, "receive", "Sendrecv", "wait", 2, 9, ""),
		slice(0, "receive", "Sendrecv", "arrival", 8, 8, `,"peer":1`),
	))
	if !strings.Contains(text, "7 µs     1      Sendrecv") {
		t.Errorf("got\n%s", text)
	}
}

func TestTraceOfAFailedJobMayLackItsEnd(t *testing.T) {
	whole := head(2) + instant("failed", 0, 9) + receive(0, 1, 0, 5, "a:1")
	for _, rest := range []string{"", ",", `,{"ph":"X","na`} {
		text, _ := both(t, mustRead(t, strings.NewReader(whole+rest)))
		if !strings.Contains(text, "Messages  1, with 8 B\nFailure   why (the trace is cut short)\n") {
			t.Errorf("with %q at the end:\n%s", rest, text)
		}
	}
}
