package sched_test

import (
	"bytes"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

func TestScratchBuffersAreAlignedAndApart(t *testing.T) {
	var b sched.Builder
	for range 2 { // the second time from what the first gave back
		var all [][]byte
		for i, size := range []int{1, 100, 100, 100, 7, 4096, 4097, 4096} {
			buf := b.Scratch(size, byteType)
			if buf.Address()%datatype.RoomAlign != 0 {
				t.Errorf("%d bytes start at %#x", size, buf.Address())
			}
			buf.Unpack(bytes.Repeat([]byte{byte(i)}, size), 0)
			mem, _ := buf.Contiguous()
			all = append(all, mem)
		}
		for i, mem := range all {
			if bytes.Count(mem, []byte{byte(i)}) != len(mem) {
				t.Errorf("buffer %d overlaps another", i)
			}
		}
		b.Reset()
	}
}

func TestFencesThatHoldNothingBackAreLeftOut(t *testing.T) {
	var b sched.Builder
	b.Fence()
	b.Send(datatype.Buffer{}, 1)
	b.Fence()
	b.Fence()
	if steps := b.Steps(); len(steps) != 2 || steps[0].Action != sched.Send || steps[1].Action != sched.Fence {
		t.Errorf("got %+v", steps)
	}
}

func TestSwapMovesStepsLengthAndScratch(t *testing.T) {
	var large, empty sched.Schedule
	large.AgreeOnLength(5)
	large.Recv(large.Scratch(1<<20, byteType), 1)
	large.Swap(&empty)
	if n, agreed := empty.Length(); n != 5 || !agreed || empty.Small() || len(empty.Steps()) != 1 {
		t.Errorf("one has length %d, %v, and %d steps", n, agreed, len(empty.Steps()))
	}
	if _, agreed := large.Length(); agreed || !large.Small() || len(large.Steps()) != 0 {
		t.Error("the other is not empty")
	}
}
