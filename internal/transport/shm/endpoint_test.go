package shm

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/transport"
)

// sizes has all that are short, both sides of each power of two, and some at random.
func sizes(random *rand.Rand, largest int) (all []int) {
	for size := range 3 * line {
		all = append(all, size)
	}
	for size := 256; size <= largest; size *= 2 {
		all = append(all, size-1, size, size+1, random.IntN(size), random.IntN(size))
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// The consumer polls only when the ring is full, so it wraps at ever different places.
func TestFramesOfEverySizePassAFullRing(t *testing.T) {
	for _, size := range []int{2, 17, 65} { // one of each geometry
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			ranks := attach(t, InProcess(oddNumbers(size)))
			a, b, random := ranks[size-1], ranks[0], rand.New(rand.NewPCG(uint64(size), 0))
			link, sent, refusals := a.Link(b.self), 0, 0
			for range 8 {
				for _, size := range sizes(random, 2*a.geometry.bytes) {
					for f := frameOf(a.self, sent, size); !link.Push(f); refusals++ {
						if !b.Poll(1) {
							t.Fatalf("an empty ring refuses %+v", f)
						}
					}
					sent++
				}
			}
			b.await(a, sent)
			if b.Poll(1000) || b.got[a.self] != sent || refusals == 0 {
				t.Errorf("%d of %d frames have come, after %d refusals", b.got[a.self], sent, refusals)
			}
		})
	}
}

func TestSlotNumbersWrapAround(t *testing.T) {
	ranks := attach(t, InProcess(oddNumbers(2)))
	a, b := ranks[0], ranks[1]
	out, in := a.link(1), b.link(0)
	b.watch(in)
	// As if the ring had gone round until its last lap below 2³².
	slots := uint64(len(in.in.slots))
	start := math.MaxUint32 + 1 - slots
	for i := range slots {
		in.in.slots[i].number = uint32(start - slots + i + 1)
	}
	out.slotsWritten, in.slotsRead = start, start
	in.returnRoom()
	for n := range 3 * int(slots) {
		a.send(b, n, n%100)
		if !b.Poll(1) || b.Poll(1) || b.got[a.self] != n+1 {
			t.Fatalf("%d frames have come of %d", b.got[a.self], n+1)
		}
	}
}

func TestStreamsAmongSleepingRanksLoseNoWakeUp(t *testing.T) {
	onMedia(t, 3, func(_ *testing.T, ranks []*rank) {
		var group sync.WaitGroup
		for i, r := range ranks {
			group.Go(func() {
				all := sizes(rand.New(rand.NewPCG(uint64(i), 0)), 512<<10)
				next, previous, sent := ranks[(i+1)%3], ranks[(i+2)%3], 0
				for _, inStep := range []bool{true, false, false, false, true} {
					for _, size := range all {
						r.send(next, sent, size)
						sent++
						if inStep {
							r.await(previous, sent)
						}
					}
				}
			})
		}
		group.Wait()
	})
}

func TestOnlyAnArmedRankIsWoken(t *testing.T) {
	ranks := attach(t, InProcess(oddNumbers(3)))
	a, b := ranks[0], ranks[1]
	b.Arm()
	if before, all := ranks[2].Polling(); before != 1 || all != 2 {
		t.Errorf("%d poll before the last rank, and %d in all", before, all)
	}
	b.Disarm()
	for n, want := range []int{0, 1, 0} { // it arms once
		if n == 1 {
			b.Arm()
		}
		a.send(b, n, 8)
		if len(b.woken) != want {
			t.Fatalf("frame %d brings %d wake-ups", n, len(b.woken))
		}
		if want > 0 {
			<-b.woken
		}
	}
	if a.Link(2) != nil {
		t.Error("there is a link to a stranger")
	}
}

func TestAPeerIsOnACoreUnlessItYieldsOrSleeps(t *testing.T) {
	onMedia(t, 2, func(t *testing.T, ranks []*rank) {
		peer, link := ranks[1], ranks[0].link(1)
		for i, step := range []func(){peer.Arm, peer.Disarm, func() { peer.Yielding(true) }, func() { peer.Yielding(false) }} {
			if step(); link.OnCore() != (i%2 == 1) {
				t.Errorf("OnCore = %v after step %d", link.OnCore(), i)
			}
		}
	})
}

func TestIdleRingsAreDroppedAndFlaggedAgain(t *testing.T) {
	ranks := attach(t, InProcess(oddNumbers(130))) // flags in three words
	hub := ranks[0]
	for round := range 3 {
		for _, r := range ranks[1:] {
			r.send(hub, round, 50)
		}
		for range 3 * sweepPolls {
			hub.Poll(1)
		}
		for _, r := range ranks[1:] {
			if hub.got[r.self] != round+1 {
				t.Fatalf("round %d: %d frames have come from %d", round, hub.got[r.self], r.self)
			}
		}
		if len(hub.watched) > alwaysWatched {
			t.Fatalf("%d idle rings are polled", len(hub.watched))
		}
	}
}

func TestASweepKeepsARingWhoseFrameWasNotFlagged(t *testing.T) {
	ranks := attach(t, InProcess(oddNumbers(2)))
	a, b := ranks[0], ranks[1]
	a.send(b, 0, 8)
	b.await(a, 1)
	for range sweepPolls {
		b.sweep()
	}
	a.send(b, 1, 8) // to a ring that is watched, and idle since the last sweep
	for range sweepPolls {
		b.sweep()
	}
	if !b.Poll(1) || b.got[a.self] != 2 {
		t.Errorf("%d of 2 frames have come", b.got[a.self])
	}
}

// The hub sweeps as often as it can, so that frames meet rings as they are dropped.
func TestASweepLosesNoFrame(t *testing.T) {
	const rounds = 200
	onMedia(t, alwaysWatched+4, func(_ *testing.T, ranks []*rank) {
		hub := ranks[0]
		var group sync.WaitGroup
		for _, r := range ranks[1:] {
			group.Go(func() {
				for n := range rounds {
					r.send(hub, n, 8)
					r.await(hub, n+1)
				}
			})
		}
		for n := range rounds {
			for _, r := range ranks[1:] {
				hub.sleepUntil(func() bool {
					hub.polls = -1
					hub.sweep()
					return hub.got[r.self] > n
				})
				hub.send(r, n, 8)
			}
		}
		group.Wait()
	})
}

func TestBuryingDeliversTheWholeFramesFirst(t *testing.T) {
	onMedia(t, 2, func(t *testing.T, ranks []*rank) {
		a, b := ranks[0], ranks[1]
		for n := range 100 {
			a.send(b, n, n)
		}
		if a.Link(b.self).Push(frameOf(a.self, 100, 512<<10)) {
			t.Fatal("the last frame was to be cut short")
		}
		b.Link(a.self).(transport.Mortal).Bury(errors.New("it is said to be dead"))
		if b.lost[a.self] != 100 {
			t.Errorf("the loss came after %d frames", b.lost[a.self])
		}
	})
}

// The first frame comes on a ring that is not watched yet.
func TestASignStaysChangedAfterItsFrameIsTaken(t *testing.T) {
	onMedia(t, 2, func(t *testing.T, ranks []*rank) {
		a, b := ranks[0], ranks[1]
		for n := range 3 {
			signs := b.Signs(make([]transport.Sign, 0, 8))
			stand := func() bool {
				return !slices.ContainsFunc(signs, func(s transport.Sign) bool { return *s.Word != s.Value })
			}
			if b.Poll(1); signs == nil || !stand() {
				t.Fatalf("no signs stand before frame %d", n)
			}
			a.send(b, n, 8)
			sent := stand()
			if b.await(a, n+1); sent || stand() {
				t.Errorf("the signs stand after frame %d", n)
			}
		}
		if a.send(b, 3, 8); b.Signs(make([]transport.Sign, 0, 8)) != nil {
			t.Error("there are signs while a frame waits")
		}
	})
}
