package sched_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"runtime"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// digits tells the order of its operands.
func digits(in, inout []byte) {
	for i := range in {
		inout[i] += 4 * in[i]
	}
}

func TestAKeptScheduleRunsRoundAfterRound(t *testing.T) {
	foreign := &reduce.Foreign{OnCaller: func() bool { return false }, Combine: func(in, inout datatype.Buffer) {
		left, _ := in.Contiguous()
		right, _ := inout.Contiguous()
		digits(left, right)
	}}
	for op, want := range map[reduce.Op]byte{reduce.Sum: 6, reduce.New(digits, false): 1*16 + 2*4 + 3, foreign.Op(false): 1*16 + 2*4 + 3} {
		for seed, size := range []int{0, 8, 300, 40 << 10, 1<<20 + 1} {
			onRanks(t, seed, 3, func(r *rank) {
				data := make([]byte, size)
				s := r.chain(t, new(sched.Schedule), op, data)
				for round := range 3 {
					copy(data, bytes.Repeat([]byte{byte(r.party.Rank + 1)}, size))
					s.Reserve()
					busy := s.Busy()
					if round == 0 {
						h := r.Start(&r.op, s)
						<-h.Done()
						is(t, h.Wait().Err, nil)
					} else {
						is(t, r.run(s), nil)
						s.Polish()
					}
					if !busy || s.Busy() {
						t.Errorf("busy is %v before its round, and %v after", busy, s.Busy())
					}
					if r.party.Rank == 2 && bytes.Count(data, []byte{want}) != size {
						t.Errorf("%v of %d bytes gives %.8x, want all %x", op, size, data, want)
					}
				}
			})
		}
	}
}

func TestMessagesMatchInTheOrderOfTheirSteps(t *testing.T) {
	for seed := range 4 {
		onRanks(t, seed, 2, func(r *rank) {
			s, me := r.adopt(sched.Once()), r.party.Rank
			r.party = sched.Party{Local: r.party.Local[me:][:1], Remote: r.party.Local[1-me:][:1]}
			got := make([]byte, 4*300)
			landing := s.Scratch(len(got), byteType)
			for i := range 300 {
				word := s.Scratch(4, byteType)
				s.Set(word, uint32(2*i+me))
				s.Send(word, sched.Remote(0))
				s.Recv(landing.Slice(4*i, 4), sched.Remote(0))
			}
			s.Fence()
			s.Copy(datatype.Bytes(got), landing)
			if seed >= 2 {
				s.Polish()
			}
			is(t, r.run(s), nil)
			for i := range 300 {
				if word := binary.NativeEndian.Uint32(got[4*i:]); word != uint32(2*i+1-me) {
					t.Errorf("receive %d of rank %d has got %d", i, me, word)
				}
			}
		})
	}
}

func TestAFailedCheckSkipsTheRest(t *testing.T) {
	onRanks(t, 0, 1, func(r *rank) {
		for check, want := range []error{nil, errs.Count} {
			s, later := r.adopt(sched.Once()), []byte{0}
			s.Verify(datatype.Bytes([]byte{0, byte(check)}))
			s.Copy(datatype.Bytes(later), datatype.Bytes([]byte{1}))
			is(t, r.run(s), want)
			if int(later[0]) != 1-check {
				t.Errorf("after a check of %d, the next step has left %d", check, later[0])
			}
		}
	})
}

func TestAnOpThatDoesNotReturnLeavesNoPeerWaiting(t *testing.T) {
	for seed, end := range []func(){func() { panic("oops") }, runtime.Goexit} {
		onRanks(t, seed, 3, func(r *rank) {
			h := r.Start(&r.op, r.chain(t, sched.Once(), reduce.New(func(_, _ []byte) { end() }, true), []byte{1}))
			<-h.Done()
			is(t, h.Wait().Err, []error{nil, errs.Op, errs.Revoked}[r.party.Rank])
		})
	}
}

func TestOnlyAContextEndsASchedule(t *testing.T) {
	onRanks(t, 0, 3, func(r *rank) {
		data := []byte{1}
		switch s := r.chain(t, sched.Once(), reduce.Sum, data); r.party.Rank {
		case 0:
			s.Discard()
		case 1:
			ctx, end := context.WithCancel(t.Context())
			r.op.Ctx = ctx
			h := r.Start(&r.op, s)
			is(t, h.Cancel(), errs.Request)
			held := r.Touches(data)
			end()
			status := h.Wait()
			is(t, status.Err, context.Canceled)
			if !status.Cancelled || !held || r.Touches(data) {
				t.Errorf("got %+v; the buffer is in use before: %v, and after: %v", status, held, r.Touches(data))
			}
		case 2:
			is(t, r.run(s), errs.Revoked)
		}
	})
}
