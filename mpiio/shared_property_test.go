package mpiio_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	rt "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
	"github.com/tutti-mpi/tutti/mpiio"
)

// Every rank derives the same script from the seed, and plays its part. The file is a row of slots
// that hold their own numbers, so a read shows where it landed; a write leaves marks that name it.
// The model then looks for one order of all calls that explains those places.

type action int

const (
	independent action = iota // each rank reads or writes, by itself
	ordered
	position
	seek  // to a stretch of the file that no other call uses
	fence // a barrier, which no claim made before it may pass
)

// A step is one call on each rank.
type step struct {
	action action
	writes []bool
	counts []int
	target int // of a seek
}

// newScript also returns the slots that the script needs.
func newScript(r *rand.Rand, ranks int) (script []step, slots int) {
	stretches := make([][]step, 3)
	for _, i := range r.Perm(len(stretches)) {
		slots += r.IntN(3)
		stretches[i] = []step{{action: seek, target: slots}}
		for range 15 {
			s := step{action: []action{independent, independent, independent, ordered, ordered, position, fence}[r.IntN(7)]}
			write := r.IntN(3) > 0
			for range ranks {
				count := []int{0, 1, 2, 3, 8, 8, 40, 600}[r.IntN(8)] // 600 is too long to gather
				if s.action == independent {
					write = r.IntN(3) > 0
				} else if s.action != ordered {
					count = 0
				}
				s.writes, s.counts, slots = append(s.writes, write), append(s.counts, count), slots+count
			}
			stretches[i] = append(stretches[i], s)
		}
	}
	return slices.Concat(stretches...), slots
}

func mark(step, rank, i int) uint64 { return 1<<63 | uint64(step)<<40 | uint64(rank)<<32 | uint64(i) }

// A row is how the slots lie in the file.
type row struct {
	disp, stride int
	etypes       int64 // in a slot
	order        binary.ByteOrder
}

func setRow(r *rand.Rand, f *mpiio.File) row {
	if r.IntN(3) == 0 {
		return row{stride: 8, etypes: 8, order: binary.NativeEndian} // the first view
	}
	w, datarep := row{r.IntN(20), 8 << r.IntN(2), 1, binary.NativeEndian}, mpiio.Native
	if r.IntN(2) == 0 {
		w.order, datarep = binary.BigEndian, mpiio.External32
	}
	e := mpi.TypeOf[uint64]()
	rt.OK(f.SetView(int64(w.disp), e, rt.Must(e.Resized(0, w.stride)), datarep))
	return w
}

func (w row) slot(contents []byte, i int) []byte { return contents[w.disp+i*w.stride:][:8] }

// A player is one rank's run through a script.
type player struct {
	world   *mpi.Comm
	file    *mpiio.File
	row     row
	slots   int
	rand    *rand.Rand // differs by rank
	pending []pendingCall
	places  []int // by step: the slot at which a call landed, or that it reported
}

type pendingCall struct {
	finish                  func()
	split, ordered, mayWait bool // mayWait: it need not have claimed its range yet
}

func (p *player) finishIf(chosen func(pendingCall) bool) {
	p.pending = slices.DeleteFunc(p.pending, func(c pendingCall) bool {
		done := chosen(c)
		if done {
			c.finish()
		}
		return done
	})
}

func (p *player) play(script []step) {
	pointer := 0 // where it is once all calls so far have taken effect
	for i, s := range script {
		switch p.rand.IntN(8) {
		case 0:
			time.Sleep(time.Duration(p.rand.IntN(300)) * time.Microsecond)
		case 1:
			runtime.Gosched()
		case 2:
			p.finishIf(func(pendingCall) bool { return p.rand.IntN(2) == 0 })
		}
		switch s.action {
		case independent, ordered:
			p.access(i, s)
		case position:
			p.places[i] = int(rt.Must(p.file.PositionShared()) / p.row.etypes)
		case seek:
			whence := (i + s.target) % 3
			from := map[int]int{io.SeekStart: 0, io.SeekCurrent: pointer, io.SeekEnd: p.slots}[whence]
			rt.OK(p.file.SeekShared(int64(s.target-from)*p.row.etypes, whence))
			pointer = s.target
		case fence:
			p.finishIf(func(c pendingCall) bool { return c.mayWait })
			rt.OK(p.world.Barrier())
		}
		for _, count := range s.counts {
			pointer += count
		}
	}
	p.finishIf(func(pendingCall) bool { return true })
}

func (p *player) access(i int, s step) {
	rank := p.world.Rank()
	write, buf := s.writes[rank], make([]uint64, s.counts[rank])
	for j := range buf {
		buf[j] = mark(i, rank, j)
	}
	a := familyOf[uint64](map[bool]string{false: "Read", true: "Write"}[write] + map[action]string{independent: "Shared", ordered: "Ordered"}[s.action])
	how := nonblocking
	if p.rand.IntN(3) > 0 {
		how = a.forms()[p.rand.IntN(len(a.forms()))]
	}
	if how == split {
		p.finishIf(func(c pendingCall) bool { return c.split })
	}
	c := pendingCall{split: how == split, ordered: s.action == ordered}
	c.mayWait = c.ordered || slices.ContainsFunc(p.pending, func(c pendingCall) bool { return c.ordered })
	finish := a.launch(how, p.file, 0, buf)
	c.finish = func() {
		if rt.Equal(rt.Must(finish()), len(buf)); !write && len(buf) > 0 {
			p.places[i] = int(buf[0])
			for j, got := range buf {
				rt.Equal(got, buf[0]+uint64(j))
			}
		}
	}
	if how == blocking {
		c.finish()
	} else {
		p.pending = append(p.pending, c)
	}
}

// explain replays the script with one pointer, on which the ranks take turns. It fails if no rank's
// next call is the one that landed at the pointer. It calls wrote for each write.
func explain(script []step, places [][]int, wrote func(step, rank, at int)) {
	pointer, next := 0, make([]int, len(places))
	claim := func(i, rank int) {
		if count := script[i].counts[rank]; count > 0 {
			rt.Expect(places[rank][i] == pointer, "step %d of rank %d landed at %d, want %d", i, rank, places[rank][i], pointer)
			if script[i].writes[rank] {
				wrote(i, rank, pointer)
			}
			pointer += count
		}
	}
	for slices.Min(next) < len(script) {
		turn := -1 // a call that leaves the pointer alone goes before one that moves it
		for rank, i := range next {
			if i == len(script) || script[i].action != independent && script[i].action != position {
				continue
			}
			here, moves := places[rank][i] == pointer, script[i].counts[rank] > 0
			if !moves && (here || script[i].action == independent) || here && turn < 0 {
				turn = rank
			}
		}
		if turn >= 0 {
			claim(next[turn], turn)
			next[turn]++
			continue
		}
		i := slices.Min(next)
		s := script[i]
		rt.Expect(i == slices.Max(next) && s.action != independent && s.action != position,
			"no call explains slot %d; the ranks are at the steps %v, and landed at %v", pointer, next, places)
		for rank := range next {
			if next[rank]++; s.action == ordered {
				claim(i, rank)
			}
		}
		if s.action == seek {
			pointer = s.target
		}
	}
}

func checkSharedPointer(world *mpi.Comm, seed uint64) {
	r, rank := rand.New(rand.NewPCG(seed, 0)), world.Rank()
	script, slots := newScript(r, world.Size())
	f := openWith(world, "row", nil, mpiio.ReadWrite)
	w := setRow(r, f)
	rt.OK(f.SetAtomicity(seed%6 == 2))
	want := bytes.Repeat([]byte{0xee}, w.disp+slots*w.stride)
	for i := range slots {
		w.order.PutUint64(w.slot(want, i), uint64(i))
	}
	if rank == 0 {
		rt.OK(os.WriteFile(pathOf("row"), want, 0o666))
	}
	rt.OK(world.Barrier())

	p := player{world: world, file: f, row: w, slots: slots, rand: rand.New(rand.NewPCG(seed, uint64(1+rank))), places: make([]int, len(script))}
	p.play(script)
	rt.OK(f.Close())

	got := rt.Must(os.ReadFile(pathOf("row")))
	for i := range slots {
		v := w.order.Uint64(w.slot(got, i))
		if step := int(v >> 40 & 0xffff); v == mark(step, rank, 0) {
			p.places[step] = i
		}
	}
	all := make([]int, world.Size()*len(script))
	rt.OK(mpi.Allgather(world, p.places, all))
	explain(script, slices.Collect(slices.Chunk(all, len(script))), func(step, rank, at int) {
		for i := range script[step].counts[rank] {
			w.order.PutUint64(w.slot(want, at+i), mark(step, rank, i))
		}
	})
	rt.Same(got, want)
}

func TestSharedPointerFollowsItsModel(t *testing.T) {
	everywhere(t, 3, func(world *mpi.Comm) {
		forSeeds(6, func(seed uint64) { checkSharedPointer(world, seed) })
	}, unchecked) // ranks choose different forms of one collective, which only Tutti allows
	t.Run("one rank", func(t *testing.T) {
		rt.Goroutines(t, 1, func(world *mpi.Comm) { forSeeds(6, func(seed uint64) { checkSharedPointer(world, seed) }) })
	})
	t.Run("five ranks", func(t *testing.T) {
		rt.Goroutines(t, 5, func(world *mpi.Comm) { forSeeds(12, func(seed uint64) { checkSharedPointer(world, 100+seed) }) }, unchecked)
	})
}
