package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func ExampleComm_GrequestStart() {
	err := mpi.Local(1, func(world *mpi.Comm) error {
		work, err := world.GrequestStart()
		if err != nil {
			return err
		}
		go func() {
			n, err := io.WriteString(io.Discard, "a slow write")
			_ = work.Complete(mpi.Status{Count: n, Err: err}) // only a second call fails
		}()
		statuses := make([]mpi.Status, 2)
		err = mpi.WaitallStatus([]mpi.Request{work.Request(), world.Ibarrier()}, statuses)
		fmt.Println("wrote", statuses[0].Count)
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: wrote 12
}

func TestGrequestWaitsWithMessages(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		other, g := 1-c.Rank(), must(c.GrequestStart())
		_, done, _ := g.Request().Test()
		equal(done, false)
		later := mpi.Irecv(c, []int{0}, other, 2)
		go func() {
			status := must(mpi.SendrecvReplace(c, []int{1, 2, 3}, other, 1, other, 1))
			status.Err = io.ErrShortWrite
			ranktest.OK(g.Complete(status))
		}()
		i, status, err := mpi.Waitany(later, g.Request())
		equal(i, 1)
		equal(status, mpi.Status{Source: other, Tag: 1, Count: 3, Bytes: 24, Err: io.ErrShortWrite})
		equal(err, io.ErrShortWrite)
		equal(must(g.Request().Wait()), emptyStatus)
		ranktest.Fails(g.Complete(mpi.Status{}), mpi.ErrRequest, "Complete", "already")
		ranktest.OK(c.Barrier())
		ranktest.OK(mpi.Waitall(mpi.Isend(c, []int{0}, other, 2), later))
	})
}

func TestGrequestCancelAndFree(t *testing.T) {
	ranktest.Run(t, 1, func(c *mpi.Comm) {
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		for _, stop := range []func(mpi.Request){func(r mpi.Request) { ranktest.OK(r.Cancel()) }, func(mpi.Request) { cancel() }} {
			g := must(c.WithContext(ctx).GrequestStart())
			ranktest.OK(g.Context().Err())
			stop(g.Request())
			<-g.Context().Done()
			_, done, _ := g.Request().GetStatus()
			equal(done, false)
			ranktest.OK(g.Complete(mpi.Status{Cancelled: true}))
			equal(must(g.Request().Wait()).Cancelled, true)
		}

		freed := must(c.GrequestStart())
		freed.Request().Free()
		next := must(c.GrequestStart())
		ranktest.OK(freed.Context().Err())
		ranktest.OK(freed.Complete(mpi.Status{Tag: 1}))
		ranktest.OK(next.Complete(mpi.Status{Tag: 2}))
		equal(must(freed.Request().Wait()), emptyStatus)
		equal(must(next.Request().Wait()).Tag, 2)

		ranktest.Fails(ranktest.ErrOf((*mpi.Comm)(nil).GrequestStart()), mpi.ErrComm, "GrequestStart")
		ranktest.Fails(ranktest.ErrOf(c.GrequestStart(mpi.As(mpi.TypeOf[int](), 1))), mpi.ErrArg, "GrequestStart")
		ranktest.Fails(new(mpi.Grequest).Complete(mpi.Status{}), mpi.ErrRequest, "never started")
	})
}

func TestGetStatusOfListsDeliversNothing(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		other, statuses := 1-c.Rank(), make([]mpi.Status, 3)
		reqs := []mpi.Request{{}, mpi.Irecv(c, []int{0}, other, 1), mpi.Irecv(c, []int{0}, other, 2)}
		i, _, done, _ := mpi.GetStatusAny(reqs...)
		indices, _, _ := mpi.GetStatusSome(reqs...)
		ranktest.Expect(i == mpi.Undefined && !done && indices != nil && len(indices) == 0, "%d %v %v", i, done, indices)
		ranktest.OK(c.Barrier())

		ranktest.OK(mpi.Send(c, []int{7}, other, 2))
		for !done {
			i, statuses[0], done, _ = mpi.GetStatusAny(reqs...)
		}
		equal([2]int{i, statuses[0].Tag}, [2]int{2, 2})
		indices, _, _ = mpi.GetStatusSome(reqs...)
		ranktest.Same(indices, []int{2})
		equal(must(mpi.GetStatusAll(reqs, statuses)), false)
		ranktest.OK(c.Barrier())

		ranktest.OK(mpi.Send(c, []int{7, 8}, other, 1))
		var err error
		for done = false; !done; {
			done, err = mpi.GetStatusAll(reqs, statuses)
		}
		ranktest.Fails(err, mpi.ErrInStatus)
		ranktest.Expect(statuses[0] == emptyStatus && errors.Is(statuses[1].Err, mpi.ErrTruncate) && statuses[2].Tag == 2, "%+v", statuses)
		ranktest.Fails(ranktest.ErrOf(mpi.GetStatusAll(reqs, nil)), mpi.ErrArg, "GetStatusAll")
		ranktest.Fails(mpi.Waitall(reqs...), mpi.ErrTruncate)

		i, _, done, _ = mpi.GetStatusAny(reqs...)
		indices, _, _ = mpi.GetStatusSome(reqs...)
		ranktest.Expect(i == mpi.Undefined && done && indices == nil, "%d %v %v", i, done, indices)
	})
}

func TestSetElements(t *testing.T) {
	mixed := mpi.TypeOf[struct {
		A int8
		B [2]float64
		C int32
	}]()
	var s mpi.Status
	for n, bytes := range []int{0, 1, 9, 17, 21, 22, 30, 38, 42} {
		if err := s.SetElements(mixed, n); err != nil || s.Bytes != bytes || s.GetElements(mixed) != n {
			t.Errorf("%d elements: %d bytes, %v; want %d", n, s.Bytes, err, bytes)
		}
	}
	if err := s.SetElements(mpi.TypeOf[complex128](), 1<<40); err != nil || s.GetCount(mpi.TypeOf[complex128]()) != 1<<40 {
		t.Errorf("%+v, %v", s, err)
	}
	for _, c := range []struct {
		t    *mpi.Datatype
		n    int
		want error
	}{
		{mixed, -1, mpi.ErrCount}, {mixed, math.MaxInt, mpi.ErrCount}, {mpi.TypeOf[struct{}](), 1, mpi.ErrCount},
		{nil, 1, mpi.ErrType}, {mpi.TypeOf[string](), 1, mpi.ErrType},
	} {
		if err := s.SetElements(c.t, c.n); !errors.Is(err, c.want) || s.Bytes != 16<<40 {
			t.Errorf("%d elements: %d bytes, %v; want %v", c.n, s.Bytes, err, c.want)
		}
	}
}

func TestIsendrecvAroundARing(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		const long = 1 << 16
		next, previous := (c.Rank()+1)%3, (c.Rank()+2)%3
		got, both := []int{0}, make([]int, long)
		both[long-1] = c.Rank()
		first := mpi.Isendrecv(c, []int{c.Rank()}, next, 1, got, previous, 1)
		second := mpi.IsendrecvReplace(c, both, previous, 2, mpi.AnySource, 2)
		equal(must(second.Wait()), mpi.Status{Source: next, Tag: 2, Count: long, Bytes: 8 * long})
		equal(must(first.Wait()).Source, previous)
		equal([2]int{got[0], both[long-1]}, [2]int{previous, next})
	})
}
