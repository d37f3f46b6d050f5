// Wordcount prints the most frequent words of UTF-8 text files, or with none, of its own source:
//
//	tutti run -n 4 ./examples/wordcount README.md docs/*.md
//
// Each rank counts an even share of the bytes. One all-to-all takes every
// word to the rank that owns it, and a reduction merges the owners' rankings.
package main

import (
	"cmp"
	_ "embed"
	"flag"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/mpi"
)

//go:embed main.go
var source string

func main() {
	top := flag.Uint("top", 10, "the `number` of words to print")
	flag.Parse()
	mpi.Main(func(world *mpi.Comm) error {
		mine, err := countFiles(flag.Args(), world.Rank(), world.Size())
		if err == nil && flag.NArg() == 0 && world.Rank() == 0 {
			err = mine.add(strings.NewReader(source))
		}
		if err != nil {
			return err
		}
		ranking, err := mostFrequent(world, mine, *top)
		for _, e := range ranking {
			fmt.Printf("%7d %s\n", e.count, e.word)
		}
		return err
	})
}

type entry struct {
	word  string
	count int
}

// mostFrequent returns on rank 0 the top words of all ranks' counts.
func mostFrequent(world *mpi.Comm, mine counts, top uint) ([]entry, error) {
	parts := make([]counts, world.Size())
	for i := range parts {
		parts[i] = counts{}
	}
	for word, n := range mine {
		parts[crc32.ChecksumIEEE([]byte(word))%uint32(len(parts))][word] = n
	}
	parts, err := mpi.AlltoallValue(world, parts)
	if err != nil {
		return nil, err
	}
	owned := counts{}
	for _, part := range parts {
		for word, n := range part {
			owned[word] += n
		}
	}
	var entries []entry
	for word, n := range owned {
		entries = append(entries, entry{word, n})
	}
	best := func(a, b []entry) []entry {
		a = append(a, b...)
		slices.SortFunc(a, func(x, y entry) int { return cmp.Or(y.count-x.count, strings.Compare(x.word, y.word)) })
		return a[:min(uint(len(a)), top)]
	}
	return mpi.ReduceValue(world, best(entries, nil), best, 0)
}
