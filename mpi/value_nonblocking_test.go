package mpi_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func TestReceivesOfUnknownLengthKeepTheirTurn(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for _, size := range []int{0, 40, 5000, 100_003} {
			for _, from := range []int{c.Rank(), 1 - c.Rank()} {
				for _, postedFirst := range []bool{true, false} {
					var sends []mpi.Request
					send := func() {
						sends = append(sends, mpi.Isend(c, pattern(size, 1), from, 7), mpi.Issend(c, pattern(size, 2), from, 7),
							mpi.IsendValue(c, string(pattern(size, 3)), from, 7), mpi.Issend(c, pattern(size, 4), from, 7))
					}
					if !postedFirst {
						send()
						ok(c.Barrier())
					}
					var first, last []byte
					var third string
					second := make([]byte, size)
					recvs := []mpi.Request{
						mpi.IrecvAlloc(c, &first, mpi.AnySource, mpi.AnyTag), mpi.Irecv(c, second, from, 7),
						mpi.IrecvValue(c, &third, from, mpi.AnyTag), mpi.IrecvAlloc(c, &last, from, 7),
					}
					if postedFirst {
						ok(c.Barrier())
						send()
					}
					equal(must(recvs[3].Wait()), mpi.Status{Source: from, Tag: 7, Count: size, Bytes: size})
					ok(mpi.Waitall(append(recvs, sends...)...))
					for i, got := range [][]byte{first, second, []byte(third), last} {
						same(got, pattern(size, i+1))
					}
					ok(c.Barrier())
				}
			}
		}
	})
}

func TestValuesArriveWhileTheReceiverMakesNoCall(t *testing.T) {
	long := strings.Repeat("long", 50_000)
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		if c.Rank() == 0 {
			awaitNews("posted")
			ok(mpi.SendValue(c, long, 1, 0))
			ok(mpi.SendValue[any](c, long, 1, 0))
			ok(mpi.Ssend(c, []int32{1, 2, 3}, 1, 0))
			announce("sent")
			return
		}
		var text string
		var held any
		var numbers []int32
		reqs := []mpi.Request{mpi.IrecvValue(c, &text, 0, 0), mpi.IrecvValue(c, &held, 0, 0), mpi.IrecvAlloc(c, &numbers, 0, 0)}
		announce("posted")
		awaitNews("sent")
		for _, r := range reqs {
			<-r.Done()
		}
		expect(text == long && held == long, "the values are not there once their requests are done")
		same(numbers, []int32{1, 2, 3})
		equal(must(reqs[2].Wait()).Count, 3)
		ok(mpi.Waitall(reqs...))
	})
}

func TestIsendValueCopiesAndIrecvValueReplaces(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		sent, got := map[string]int{"new": 1}, map[string]int{"old": 1}
		sending := mpi.IsendValue(c, sent, 0, 0)
		clear(sent)
		ok(mpi.Waitall(sending, mpi.IrecvValue(c, &got, 0, 0)))
		equal(fmt.Sprint(got), "map[new:1]")
		numbers := []int{1}
		equal(must(mpi.IrecvValue(c, &got, mpi.ProcNull, 0).Wait()).Source, mpi.ProcNull)
		must(mpi.IrecvAlloc(c, &numbers, mpi.ProcNull, 0).Wait())
		equal(len(got)+len(numbers), 0)
	})
}

// meddling makes a call when it is decoded, which would deadlock under the engine's lock.
type meddling struct{}

var meddle func()

func (meddling) GobEncode() ([]byte, error) { return nil, nil }
func (*meddling) GobDecode([]byte) error {
	meddle()
	return nil
}

func TestDecodingMethodsMayMakeCalls(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		meddle = func() { ok(mpi.Send(c, []int{5}, 0, 1)) }
		got := []int{0}
		ok(mpi.Waitall(mpi.Irecv(c, got, 0, 1), mpi.IrecvValue(c, new(meddling), 0, 0), mpi.IsendValue(c, meddling{}, 0, 0)))
		equal(got[0], 5)
	})
}

func TestFailedReceiveOfUnknownLengthLeavesItsTarget(t *testing.T) {
	ranktest.Goroutines(t, 1, func(world *mpi.Comm) {
		c, text, numbers := must(world.Dup()), "kept", []int32{7}
		start := func(c *mpi.Comm) []mpi.Request {
			return []mpi.Request{mpi.IrecvValue(c, &text, 0, 0), mpi.IrecvAlloc(c, &numbers, mpi.AnySource, 0)}
		}
		allFail := func(reqs []mpi.Request, class error) {
			fails(errOf(reqs[0].Wait()), class, "IrecvValue on rank 0")
			fails(errOf(reqs[1].Wait()), class, "IrecvAlloc on rank 0")
		}
		for _, r := range start(c) {
			ok(r.Cancel())
			equal(must(r.Wait()).Cancelled, true)
		}
		ctx, cancel := context.WithCancel(context.Background())
		reqs := start(c.WithContext(ctx))
		cancel()
		<-reqs[0].Done()
		allFail(reqs, context.Canceled)
		allFail(start(c.WithContext(ctx)), context.Canceled)

		reqs = start(c)
		ok(mpi.SendValue(c, 1, 0, 0))
		ok(mpi.Send(c, make([]byte, 5), 0, 0))
		allFail(reqs, mpi.ErrType)

		fails(errOf(mpi.IrecvValue[int](c, nil, 0, 0).Wait()), mpi.ErrBuffer, "nil")
		fails(errOf(mpi.IrecvAlloc[int](c, nil, 0, 0).Wait()), mpi.ErrBuffer, "nil")
		fails(errOf(mpi.IrecvValue(c, &text, 1, 0).Wait()), mpi.ErrRank)
		fails(errOf(mpi.IsendValue(c, func() {}, 0, 0).Wait()), mpi.ErrType, "IsendValue")
		fails(errOf(mpi.IrecvAlloc(nil, &numbers, 0, 0).Wait()), mpi.ErrComm)

		reqs = start(c)
		ok(c.Revoke())
		allFail(reqs, mpi.ErrRevoked)
		allFail(start(c), mpi.ErrRevoked)
		equal(text, "kept")
		same(numbers, []int32{7})
	}, unchecked)
}

func TestSendrecvValueAroundARing(t *testing.T) {
	ranktest.Goroutines(t, 3, func(c *mpi.Comm) {
		text := func(rank int) string { return strings.Repeat(fmt.Sprint(rank), 100_000) }
		left, right := (c.Rank()+2)%3, (c.Rank()+1)%3
		_, _, err := mpi.SendrecvValue(c, "refused", right, 0, 3, 0)
		fails(err, mpi.ErrRank, "SendrecvValue", "source 3")
		_, _, err = mpi.SendrecvValue(c, func() {}, right, 0, left, 0)
		fails(err, mpi.ErrType, "SendrecvValue")
		got, status, err := mpi.SendrecvValue(c, text(c.Rank()), right, 0, left, 0)
		ok(err)
		expect(got == text(left) && status.Source == left, "got %.20s from rank %d", got, status.Source)
	})
}
