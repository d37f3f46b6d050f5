//go:build unix

package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// lentSpool returns what a launcher recalls of a rank that has made so many calls, and has died in one more.
func lentSpool(t *testing.T, a about, calls int, handed bool) (file []byte) {
	loan, _, err := NewLoan(0)
	l := log{spool: spool{lent: loan.File}}
	if err := errors.Join(err, l.spool.open(), l.spool.describe(&a)); err != nil {
		t.Fatal(err)
	}
	for i := range int64(calls) + 1 {
		r := record{start: a.Fix.Local + 10*i, end: a.Fix.Local + 10*i, message: noMessage, opening: uint64(i + 1)}
		l.add(label{call: "Barrier", category: Collective}, Unfinished, r)
		if r.end += 5; i < int64(calls) {
			l.add(label{call: "Barrier", category: Collective}, Blocked, r)
		}
	}
	if handed {
		l.spool.word(wordHanded).Store(1)
	}
	_ = unmapFile(l.spool.area)
	loan.Recall(time.Unix(0, a.Fix.Local+1e6), func(piece []byte) { file = append(file, piece...) })
	return file
}

func salvaged(t *testing.T, path string, spool []byte) (text []byte, err error) {
	var s Salvage
	for len(spool) > 0 {
		n := min(len(spool), areaSize)
		s.Add(0, spool[:n])
		spool = spool[n:]
	}
	err = s.Save(errors.New("why"))
	text, _ = os.ReadFile(path)
	return text, err
}

func TestSalvageGoesOnFromWhatTheFileHas(t *testing.T) {
	path := filepath.Join(t.TempDir(), "\xff.json")
	a := about{Path: []byte(path), Ranks: 2, Rank: 1, Fix: fix{Local: 1e18, Origin: 1e18}}
	other, begun := about{Ranks: 2, Fix: fix{Origin: 5}}, string(a.preamble())
	const earlier, later = ",\n" + `{"name":"earlier"}`, ",\n" + `{"name":"later"}`
	a.End = int64(len(begun + earlier))
	saved := begun + earlier + string(appendFailure(nil, "cause", 0)) + later
	for name, c := range map[string]struct {
		file   string
		handed bool
		want   map[string]int
	}{
		"another job's":         {string(other.preamble()) + earlier + trailer, false, map[string]int{"earlier": 0, `"call"`: 3, "died": 1}},
		"of another host":       {begun, false, map[string]int{`"call"`: 3}},
		"an earlier session":    {begun + earlier + trailer, false, map[string]int{"earlier": 1, `"call"`: 3, "unfinished": 1, "died": 0}},
		"cut in Finalize":       {begun + earlier + later + `,{"na`, true, map[string]int{"earlier": 1, "later": 0, `"call"`: 3}},
		"another's, cut":        {saved + ",\n" + `{"na`, false, map[string]int{"cause": 1, "later": 1, `"call"`: 3, "died": 0}},
		"another's, unended":    {saved, false, map[string]int{"cause": 1, "later": 1, `"call"`: 3}},
		"killed after Finalize": {begun + earlier + later + trailer, true, map[string]int{"later": 1, `"call"`: 0}},
		"the survivors'":        {begun + earlier + later + trailer, false, map[string]int{"later": 1, `"call"`: 3, "why": 1}},
	} {
		_ = os.WriteFile(path, []byte(c.file), 0o666)
		text, err := salvaged(t, path, lentSpool(t, a, 3, c.handed))
		for word, n := range c.want {
			if err != nil || !json.Valid(text) || bytes.Count(text, []byte(word)) != n {
				t.Errorf("%s: got %v, and want %d of %s in\n%s", name, err, n, word, text)
			}
		}
	}
}

// A host may be lost while it sends a spool, and a C program may have written over one.
func TestDamagedSpoolsLeaveATraceThatOpens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.json")
	a := about{Path: []byte(path), Ranks: 1, Fix: fix{Local: 1e18, Origin: 1e18}}
	long, short, random := lentSpool(t, a, 4000, false), lentSpool(t, a, 20, false), rand.New(rand.NewPCG(1, 2))
	text, err := salvaged(t, path, long[:areaSize+5000])
	if !errors.Is(err, errDamagedLog) || !json.Valid(text) || bytes.Count(text, []byte(`"call"`)) < 100 {
		t.Errorf("a part of a spool gives %v, and %d bytes", err, len(text))
	}
	for range 100 {
		spool := bytes.Clone(short)
		spool[latestOffset+random.IntN(700)] = byte(random.Uint32())
		_ = os.Remove(path)
		if text, _ := salvaged(t, path, spool); !json.Valid(text) {
			t.Fatalf("got\n%s", text)
		}
	}
}
