package shm

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Timing decides how a link writes, so this sets each way in turn, and changes it within frames too.
func TestEachWayOfWritingGivesTheSameBytes(t *testing.T) {
	onMedia(t, 2, func(t *testing.T, ranks []*rank) {
		a, b, random := ranks[0], ranks[1], rand.New(rand.NewPCG(1, 0))
		out, sent := a.link(1), 0
		choose := func() {
			out.streams = random.IntN(2) == 0
			out.trialAt = out.bytesWritten + uint64(random.IntN(2))<<40
		}
		for range 16 {
			for _, size := range sizes(random, 2*a.geometry.bytes) {
				choose()
				for f := frameOf(a.self, sent, size); !out.Push(f); choose() {
					b.Poll(1)
				}
				sent++
			}
		}
		b.await(a, sent)
	})
}

func TestALayoutIsStreamedPacked(t *testing.T) {
	out := InProcess(oddNumbers(2))[0].link(1)
	out.hasRoom(0)
	everyOther, err := datatype.Byte.Vector(2*minStream, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	body := datatype.Bytes(noise)
	body.Type, body.Count = everyOther, 1
	want := make([]byte, minStream+line+3)
	body.Pack(want, 5)
	for _, trialAt := range []uint64{0, 1} {
		out.streams, out.trialAt = true, trialAt
		clear(out.out.data)
		out.write(out.out.data[:len(want)], body, 5)
		if !bytes.Equal(out.out.data[:len(want)+1], append(want, 0)) {
			t.Errorf("wrong bytes with a trial at %d", trialAt)
		}
	}
}

func TestOneOddTrialChangesNothing(t *testing.T) {
	var s streamer
	for i, c := range []struct {
		plain   time.Duration
		streams bool
	}{{9, false}, {9, true}, {9, true}, {1, true}, {9, true}, {1, true}, {1, true}, {1, true}, {1, false}, {9, false}} {
		if s.vote(c.plain, 5); s.streams != c.streams {
			t.Fatalf("streams = %v after trial %d", s.streams, i)
		}
	}
}
