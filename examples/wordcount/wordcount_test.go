package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/mpi"
)

func write(t *testing.T, texts ...string) (names []string) {
	for i, text := range texts {
		names = append(names, filepath.Join(t.TempDir(), fmt.Sprint(i, ".txt")))
		if err := os.WriteFile(names[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return names
}

var (
	texts = []string{"\ufeffThe cat's hat,\r\nthe\tCAT’S 'hat'\r\n\r\nÉté—été\u00a0the", "", "end 東京 हिन्दी 42\nthe"}
	want  = []entry{{"the", 4}, {"cat's", 2}, {"hat", 2}, {"été", 2}, {"42", 1}, {"end", 1}, {"हिन्दी", 1}, {"東京", 1}}
)

// With more ranks than bytes, the files are cut at every byte.
func TestEveryWordIsCountedOnceWhereverTheFilesAreCut(t *testing.T) {
	names, expected := write(t, texts...), counts{}
	for _, e := range want {
		expected[e.word] = e.count
	}
	for _, ranks := range []int{1, 2, 3, 7, 200} {
		all := counts{}
		for rank := range ranks {
			share, err := countFiles(names, rank, ranks)
			if err != nil {
				t.Fatal(err)
			}
			for word, n := range share {
				all[word] += n
			}
		}
		if !maps.Equal(all, expected) {
			t.Errorf("%d ranks count %v", ranks, all)
		}
	}
}

func TestRanking(t *testing.T) {
	names := write(t, texts...)
	for ranks, top := range map[int]uint{1: 3, 3: 100, 5: 6} {
		err := mpi.Local(ranks, func(world *mpi.Comm) error {
			mine, err := countFiles(names, world.Rank(), ranks)
			if err != nil {
				return err
			}
			got, err := mostFrequent(world, mine, top)
			if world.Rank() == 0 && !slices.Equal(got, want[:min(int(top), len(want))]) {
				t.Errorf("the top %d on %d ranks are %v", top, ranks, got)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestWordLongerThanAShare(t *testing.T) {
	long := strings.Repeat("a", 70_000)
	got, err := countFiles(write(t, long+" b"), 0, 4)
	if err != nil || !maps.Equal(got, counts{long: 1}) {
		t.Errorf("got %d words, %v", len(got), err)
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for cause, name := range map[string]string{
		"not UTF-8":          write(t, "\xff\xfeh\x00i\x00")[0],
		"not a regular file": t.TempDir(),
		"missing.txt":        filepath.Join(t.TempDir(), "missing.txt"),
	} {
		if _, err := countFiles([]string{name}, 0, 1); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want %q and the name", err, cause)
		}
	}
}
