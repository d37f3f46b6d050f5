package sched_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

func says(t *testing.T, err error, class errs.Class, words string) {
	t.Helper()
	if errs.ClassOf(err) != class || err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want class %d and %q", err, class, words)
	}
}

func TestAWrongLengthFailsEveryRankAfterIt(t *testing.T) {
	for seed, size := range []int{8, 40 << 10} {
		onRanks(t, seed, 4, func(r *rank) {
			data := bytes.Repeat([]byte{1}, size)
			if r.party.Rank == 0 {
				data = append(data, 1)
			}
			switch err := r.run(r.chain(t, sched.Once(), reduce.Sum, data)); r.party.Rank {
			case 0:
				is(t, err, nil)
			case 1:
				says(t, err, errs.Truncate, "rank 0 has")
			default:
				says(t, err, errs.Count, "had no data to pass on")
			}
			if bytes.Count(data, []byte{1}) != len(data) {
				t.Errorf("rank %d has reduced scratch that no message filled", r.party.Rank)
			}
		})
	}
}

func TestMessagesOfOneSizeStillCarryADisagreement(t *testing.T) {
	for words, agree := range map[string]func(s *sched.Schedule, rank int){
		"rank 0 has 100 bytes, and this rank has 101": func(s *sched.Schedule, rank int) { s.AgreeOnLength(100 + rank) },
		"those of rank 0 differ":                      func(s *sched.Schedule, rank int) { s.AgreeOnCounts([]int{rank, 1 - rank}, 8) },
		"disagree on the counts":                      func(s *sched.Schedule, rank int) { s.AgreeOnLength(1<<30 + rank) },
	} {
		onRanks(t, 0, 2, func(r *rank) {
			s, buf := r.adopt(sched.Once()), datatype.Bytes(make([]byte, 8))
			agree(s, r.party.Rank)
			if r.party.Rank == 0 {
				s.Send(buf, 1)
				is(t, r.run(s), nil)
				return
			}
			s.Recv(buf, 0)
			says(t, r.run(s), errs.Count, words)
		})
	}
}
