package file

import (
	"bytes"
	"math/bits"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// mailbox is one rank's end of a wire between goroutines. It counts what it sends and receives.
type mailbox struct {
	all      []*mailbox
	rank     int
	messages atomic.Int64

	mu      sync.Mutex
	arrived sync.Cond
	letters map[[2]int][][]byte // by source and tag
}

func (m *mailbox) SendBytes(data []byte, dest, tag int) error {
	to, key := m.all[dest], [2]int{m.rank, tag}
	m.messages.Add(1)
	to.messages.Add(1)
	to.mu.Lock()
	defer to.mu.Unlock()
	to.letters[key] = append(to.letters[key], bytes.Clone(data))
	to.arrived.Signal()
	return nil
}

func (m *mailbox) first(source, tag int, take bool) []byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := [2]int{source, tag}
	for len(m.letters[key]) == 0 {
		m.arrived.Wait()
	}
	letter := m.letters[key][0]
	if take {
		m.letters[key] = m.letters[key][1:]
	}
	return letter
}

func (m *mailbox) measure(source, tag int) (int, error) { return len(m.first(source, tag, false)), nil }

func (m *mailbox) RecvBytes(into []byte, source, tag int) ([]byte, error) {
	letter := m.first(source, tag, true)
	return into[:copy(into[:len(letter):len(into)], letter)], nil
}

type later func()

func (do later) Wait() engine.Status {
	do()
	return engine.Status{}
}

func (m *mailbox) startSend(data []byte, dest, tag int) transfer {
	_ = m.SendBytes(data, dest, tag)
	return later(func() {})
}

func (m *mailbox) startRecv(into []byte, source, tag int) transfer {
	return later(func() { _, _ = m.RecvBytes(into, source, tag) })
}

// simulate has each rank make one collective access through a view, on a file
// that is not local. It returns the messages of the busiest rank.
func simulate(t *testing.T, raw descriptor, ranks int, way Way, part func(rank int) (View, []byte), done func(rank, n int)) (busiest int64) {
	all, shared := make([]*mailbox, ranks), new(wordArray)
	for rank := range all {
		all[rank] = &mailbox{all: all, rank: rank, letters: map[[2]int][][]byte{}}
		all[rank].arrived.L = &all[rank].mu
	}
	var group sync.WaitGroup
	for rank, m := range all {
		group.Go(func() {
			given, data := part(rank)
			given.Etype, given.Datarep = datatype.Byte, "native"
			f := &File{party: party{m, rank, ranks}, mode: ReadWrite, hints: defaultHints(), words: words{here: shared}}
			f.storage.raw, f.storage.readable = raw, true
			var err error
			if f.view, err = newView(given, ReadWrite); err != nil {
				panic(err)
			}
			way := way
			way.Collective = true
			a := &access{Access: Access{Way: way, Buf: datatype.Bytes(data)}}
			f.admit(a)
			run := f.runCollective
			if way.Pointer == Shared {
				a.claimTurn, _ = f.claims.take()
				run = f.runOrdered
			}
			n, err := run(a)
			if err != nil {
				t.Errorf("rank %d: %v", rank, err)
			}
			done(rank, n)
		})
	}
	group.Wait()
	for _, m := range all {
		busiest = max(busiest, m.messages.Load())
	}
	return busiest
}

func emptyFile(t *testing.T) (descriptor, string) {
	path := t.TempDir() + "/data"
	raw, _, err := host{}.open(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = raw.Close() })
	return raw, path
}

// strided is a view of run bytes in every period.
func strided(disp, run, period int) View {
	block, _ := datatype.Byte.Contiguous(run)
	filetype, _ := block.Resized(0, period)
	return View{Disp: int64(disp), Filetype: filetype}
}

func byteAt(place int) byte { return byte(place%251 + 1) }

func partOf(disp, run, period, runs int) (View, []byte) {
	data := make([]byte, run*runs)
	for i := range data {
		data[i] = byteAt(disp + i/run*period + i%run)
	}
	return strided(disp, run, period), data
}

func TestTheBusiestRankOfAWriteGrowsWithTheLogarithm(t *testing.T) {
	sizes := []int{64, 256, 1024}
	if os.Getenv("TUTTI_TEST_LARGE") != "" {
		sizes = append(sizes, 65536)
	}
	const run, runs = 2, 16
	for _, c := range []struct {
		name               string
		pointer            Pointer
		constant, perLevel int64 // messages, where a level of the tree has three children
		part               func(rank, ranks int) (View, []byte)
	}{
		{"blocks", Explicit, 0, 12, func(rank, _ int) (View, []byte) { return partOf(rank*run*runs, run, run, runs) }},
		{"ordered", Shared, 0, 6, func(rank, _ int) (View, []byte) {
			_, data := partOf(rank*run*runs, run, run, runs)
			return strided(0, 1, 1), data
		}},
		// Each rank has bytes in every window. An aggregator has three messages with each of 64 teams, and with 16 aggregators.
		{"interleaved", Explicit, 3 * (64 + 16), 24, func(rank, ranks int) (View, []byte) { return partOf(rank*run, run, run*ranks, runs) }},
	} {
		for _, ranks := range sizes {
			raw, path := emptyFile(t)
			part := func(rank int) (View, []byte) { return c.part(rank, ranks) }
			busiest := simulate(t, raw, ranks, Way{Write: true, Pointer: c.pointer}, part, func(int, int) {})
			t.Logf("%s, %d ranks: %d messages", c.name, ranks, busiest)
			if limit := c.constant + c.perLevel*int64(bits.Len(uint(ranks))/2); busiest > limit {
				t.Errorf("that is more than %d", limit)
			}
			_, want := partOf(0, 1, 1, ranks*run*runs)
			if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
				t.Errorf("%s, %d ranks: the file is wrong", c.name, ranks)
			}
		}
	}
}

func TestTeamsReadUpToTheEndOfTheFile(t *testing.T) {
	const ranks = 300
	for _, c := range []struct{ run, apart, runs, size int }{
		{3, 3, 5000, 3*ranks*4000 + 100}, // several windows, and an end within a run
		{3, 3, 10, 0},
		{1 << 10, 0, 80, 50 << 11}, // all want the same bytes, which teams cannot hold
	} {
		raw, _ := emptyFile(t)
		_, contents := partOf(0, 1, 1, c.size)
		if _, err := raw.WriteAt(contents, 0); err != nil {
			t.Fatal(err)
		}
		period, got := max(c.apart*ranks, 2*c.run), make([][]byte, ranks)
		simulate(t, raw, ranks, Way{}, func(rank int) (View, []byte) {
			got[rank] = make([]byte, c.run*c.runs)
			return strided(rank*c.apart, c.run, period), got[rank]
		}, func(rank, n int) {
			_, want := partOf(rank*c.apart, c.run, period, c.runs)
			within := 0
			for within < len(want) && rank*c.apart+within/c.run*period+within%c.run < c.size {
				within++
			}
			if clear(want[within:]); n != within || !bytes.Equal(got[rank], want) {
				t.Errorf("%v: rank %d has %d bytes of %d, or wrong ones", c, rank, n, within)
			}
		})
	}
}
