package tuning

import (
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/coll"
)

const plain = `tutti-tuning 1
eager shm 64KiB ranks=2-8
eager shm 8KiB
eager ofi 1MiB
allreduce recursive_doubling ranks=4 bytes=0-16KiB over=shm+tcp crowded=no
bcast pipeline ranks=3- share=1000- over=ofi crowded=yes
alltoallv pairwise over=shm
`

func mustParse(t *testing.T, text string) *Table {
	t.Helper()
	table, err := Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return table
}

func TestATableAsPeopleTypeIt(t *testing.T) {
	for _, text := range []string{
		plain,
		"\ufeff# mine\n\n" + strings.TrimSpace(plain),
		strings.ReplaceAll(plain, "\n", " # why = because\r\n\r\n  "),
		strings.ReplaceAll(plain, "\n", "\r"),
		strings.ToUpper(strings.ReplaceAll(plain, " ", "\t\u00a0")),
		strings.NewReplacer("=", " = ", "KiB", " k", "0-", "0 – ", "+", " + ", "_", "-", " over", ", over").Replace(plain),
		strings.Replace(plain, "\nbcast", "\n"+Header+"\nbcast", 1),
	} {
		if got := mustParse(t, text).String(); got != plain {
			t.Errorf("%q reads as\n%s", text, got)
		}
	}
}

func TestTheBuiltInRulesAreATable(t *testing.T) {
	want := &Table{Rules: coll.BuiltIn()}
	if got := mustParse(t, want.String()); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%vwant\n%v", got, want)
	}
}

func TestTheFirstLimitThatFitsWins(t *testing.T) {
	for ranks, shm := range map[int]int{1: 8 << 10, 2: 64 << 10, 8: 64 << 10, 9: 8 << 10} {
		if got := mustParse(t, plain).EagerLimits(ranks); !maps.Equal(got, map[string]int{"shm": shm, "ofi": 1 << 20}) {
			t.Errorf("%d ranks: got %v", ranks, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	refusals := map[string]string{
		"":                   "it is empty",
		"allreduce ring":     `line 1: a table begins with "tutti-tuning 1"`,
		"tutti-tuning 2":     `version is "2"`,
		"\xff\xfet\x00u\x00": "UTF-16",
	}
	for line, want := range map[string]string{
		"allreduce":                      `"allreduce" is neither like`,
		"allreduce=ring":                 `"allreduce=ring" is neither like`,
		"allreduce ring 4":               `"allreduce ring 4" is neither like`,
		"broadcast ring":                 `"broadcast" is not a collective`,
		"bcast ring":                     `bcast has no algorithm "ring"`,
		"bcast linear size=4":            "size=4: the conditions are",
		"bcast linear ranks=2 ranks=3":   "ranks is given twice",
		"bcast linear ranks=2 bytes":     "ranks=2 bytes: want a number of ranks",
		"bcast linear ranks=":            "ranks=: want a whole number",
		"bcast linear ranks=-4":          "ranks=-4: want a whole number",
		"bcast linear ranks=2,4":         "ranks=2,4: want a number of ranks",
		"bcast linear ranks=8-4":         "ranks=8-4: a range must end",
		"bcast linear bytes=0":           "bytes=0: a range must end",
		"bcast linear bytes=1.5MiB-":     "bytes=1.5mib-: want a size",
		"bcast linear share=1k":          "share=1k: a share has only a lower end",
		"bcast linear over=ib":           "over=ib: want one of shm, tcp, shm+tcp, ofi, shm+ofi",
		"bcast linear crowded=maybe":     "crowded=maybe: want yes or no",
		"alltoallv pairwise bytes=1KiB-": "alltoallv has no length that all its ranks know",
		"alltoallw pairwise share=1KiB-": "alltoallw has no length that all its ranks know",
		"eager udp 4KiB":                 `"udp" is not a transport`,
		"eager tcp 17MiB":                `"17mib": want a size from 0 to 16777216`,
		"eager tcp 1MiB over=tcp":        `an eager limit has no condition "over"`,
	} {
		refusals[Header+"\n\n"+line] = "line 3: " + want
	}
	for text, want := range refusals {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
