package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// diary is a Follower that writes down all but the waits, which depend on timing.
type diary struct {
	strings.Builder
	waits int
}

func (d *diary) Matched(_ match.Key, size int, note []byte, expected bool) {
	fmt.Fprintf(d, "matched(%d %s %v) ", size, note, expected)
}
func (d *diary) Completed(*engine.Status) { fmt.Fprint(d, "completed ") }
func (d *diary) Delivered(freed bool)     { fmt.Fprintf(d, "delivered(%v)", freed) }
func (d *diary) Waiting(starts bool)      { d.waits += map[bool]int{true: 1, false: -1}[starts] }

func watched(op *engine.Op, note string) (*engine.Op, *diary) {
	d := new(diary)
	op.Watch = &engine.Watch{Follower: d, Note: []byte(note)}
	return op, d
}

func TestANoteReachesTheFollowerOfItsReceive(t *testing.T) {
	worlds(t, 4, 2, func(w *world) {
		b := w.ranks[1]
		for i := range 28 {
			a, size, expected, note := pick(w.Rand, w.ranks...), sizeOf(i), i%2 == 0, fmt.Sprint("note", i)
			out, sender := watched(a.to(1, first, 0, make([]byte, size)), note)
			in, receiver := watched(b.from(a.Self(), first, 0, make([]byte, size)), "")
			var receive engine.Handle
			if expected {
				receive = b.Exchange(&engine.Origin{}, nil, in, false, engine.Empty())
			}
			send := a.Isend(out, false)
			if !expected {
				a.Echo()
				w.same(string(b.Unread()[0].Note), note)
				receive = b.Irecv(in)
			}
			w.is(pick(w.Rand, waits...)(receive).Err, nil)
			w.is(pick(w.Rand, waits...)(send).Err, nil)
			w.same(sender.String(), "completed delivered(false)")
			w.same(receiver.String(), fmt.Sprintf("matched(%d %s %v) completed delivered(false)", size, note, expected))
			w.same([2]int{sender.waits, receiver.waits}, [2]int{})
		}
	})
}

func TestAnInspectionShowsWhatARankWaitsFor(t *testing.T) {
	worlds(t, 3, 2, func(w *world) {
		a, b := w.ranks[0], w.ranks[1]
		a.contexts[first].SetName("world")
		a.contexts[first].SetOwner("a file")
		name, owner := a.Names(first)
		w.same(name+", "+owner, "world, a file")
		w.is(b.Send(b.to(0, first, 5, make([]byte, short)), false), nil)
		b.Echo()
		send := a.Isend(a.to(1, first, 6, nil), true)
		barrier := a.on(first)
		barrier.Call = "Barrier"
		result := later(func() error { return a.Run(barrier, afterMessage(nil)) })
		a.awaitSleep()
		before, _ := a.Activity()
		a.Flush()
		var in engine.Inspection
		until(func() bool {
			in = a.Inspect()
			return !in.Moving
		})
		if len(in.Sleepers) != 1 || len(in.Others) != 1 || len(in.Unreceived) != 1 {
			w.Fatalf("got %+v", in)
		}
		task := in.Sleepers[0].For[0]
		w.same([4]any{task.Call, task.Parts[0].Key, in.Others[0].Sends, in.Unreceived[0].Envelope}, [4]any{"Barrier", key(first, 1, 9), true, key(first, 1, 5)})
		w.same(in.Activity, before)
		a.WithdrawAll(errOver)
		w.is(result(), errOver)
		w.is(send.Wait().Err, errOver)
	})
}
