package mpi_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

func ExamplePsendInit() {
	err := mpi.Local(2, func(world *mpi.Comm) error {
		squares := make([]int, 4)
		if world.Rank() == 1 {
			receive, err := mpi.PrecvInit(world, squares, 1, 0, 0)
			if err != nil {
				return err
			}
			_, err = receive.Start().Wait()
			fmt.Println(squares)
			return err
		}
		send, err := mpi.PsendInit(world, squares, len(squares), 1, 0)
		if err != nil {
			return err
		}
		round := send.Start()
		for i := range squares {
			go func() {
				squares[i] = i * i
				_ = send.Pready(i) // if the transfer fails, so does Wait
			}()
		}
		_, err = round.Wait()
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: [0 1 4 9]
}

func awaitPartition(p *mpi.Persistent, partition int) {
	for !must(p.Parrived(partition)) {
	}
}

func TestPartitionsFromManyGoroutines(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		random := rand.New(rand.NewPCG(7, 7)) // the same on all ranks
		for trial := range lessIfBrief(24, 8) {
			sends, receives := 1+random.IntN(12), 1+random.IntN(12)
			size := sends * receives * []int{0, 1, 41, 9000}[trial%4]
			shift := random.IntN(3) // 0 is to itself
			dest, source := (c.Rank()+shift)%3, (c.Rank()+3-shift)%3
			out, in := make([]byte, size), make([]byte, size)
			send, receive := must(mpi.PsendInit(c, out, sends, dest, 5)), must(mpi.PrecvInit(c, in, receives, source, 5))
			for round := range 3 {
				mine, theirs := pattern(size, 3*round+c.Rank()), pattern(size, 3*round+source)
				rounds := mpi.Startall(send, receive)
				var workers sync.WaitGroup
				for _, i := range random.Perm(sends) {
					workers.Go(func() {
						copy(out[i*size/sends:], mine[i*size/sends:(i+1)*size/sends])
						ok(send.Pready(i))
					})
				}
				for _, i := range random.Perm(receives) {
					awaitPartition(receive, i)
					same(in[i*size/receives:(i+1)*size/receives], theirs[i*size/receives:(i+1)*size/receives])
				}
				equal(must(rounds[1].Wait()), mpi.Status{Source: source, Tag: 5, Count: size, Bytes: size})
				must(rounds[0].Wait())
				workers.Wait()
			}
			ok(send.Free())
			ok(receive.Free())
		}
	})
}

func TestPartitionsMoveAsTheyBecomeReady(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for _, sixth := range []int{8, 100_000} {
			buf, want := make([]byte, 6*sixth), pattern(6*sixth, 1)
			if c.Rank() == 0 {
				send := must(mpi.PsendInit(c, want, 3, 1, 0))
				round := send.Start()
				ok(send.PreadyList(2, 1))
				awaitNews(fmt.Sprint("half", sixth)) // with no call
				equal(pending(round), true)
				ok(send.PreadyRange(0, 0))
				must(round.Wait())
				continue
			}
			receive := must(mpi.PrecvInit(c, buf, 2, 0, 0))
			round := receive.Start()
			awaitPartition(receive, 1)
			same(buf[3*sixth:], want[3*sixth:])
			same(buf[:2*sixth], make([]byte, 2*sixth))
			equal(must(receive.Parrived(0)), false)
			announce(fmt.Sprint("half", sixth))
			must(round.Wait())
			same(buf, want)
			equal(must(receive.Parrived(0)), true)
		}
	})
}

func TestPartitionedTransfersPairUpByInit(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		c := must(world.Session().Self().IntercommCreate(0, world, 1-world.Rank(), 0))
		tags, bufs, ends := []int{1, 2, 1, 1}, make([][]int, 4), make([]*mpi.Persistent, 4)
		if world.Rank() == 0 {
			for i, tag := range tags {
				bufs[i] = make([]int, 2)
				ends[i] = must(mpi.PsendInit(c, bufs[i], 2, 0, tag))
			}
			ok(ends[0].Free()) // and its partner too, unused
			ok(c.Free())
			for round := range 3 { // ahead of the receiver
				for i := 3; i > 0; i-- {
					bufs[i][0], bufs[i][1] = i, round
					request := ends[i].Start()
					ok(ends[i].PreadyList(1, 0))
					must(request.Wait())
				}
			}
			ok(world.Barrier())
			return
		}
		ordinary := mpi.Irecv(c, make([]int, 9), mpi.AnySource, mpi.AnyTag)
		ok(world.Barrier())
		for _, i := range []int{1, 0, 2, 3} {
			bufs[i] = make([]int, 2)
			ends[i] = must(mpi.PrecvInit(c, bufs[i], 1, 0, tags[i]))
		}
		ok(ends[0].Free())
		for round := range 3 {
			ok(mpi.Waitall(mpi.Startall(ends[1:]...)...))
			for i := 1; i < 4; i++ {
				same(bufs[i], []int{i, round})
			}
		}
		ok(ordinary.Cancel())
		equal(must(ordinary.Wait()).Cancelled, true)
	}, "TUTTI_EAGER_LIMIT=64")
}

func TestPartitionsWithLayouts(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		pair := must(must(mpi.TypeOf[int32]().Vector(2, 1, 2)).Resized(0, 16))
		every2nd := must(mpi.TypeOf[int32]().Resized(0, 8))
		for _, sends := range []int{1, 2, 3, 4, 6, 12} { // 4 and 12 cut the receiver's items
			out, in, want := make([]int32, 24), make([]int32, 24), make([]int32, 24)
			send := must(mpi.PsendInit(c, out, sends, 1-c.Rank(), 0, mpi.As(every2nd, 12/sends)))
			receive := must(mpi.PrecvInit(c, in, 3, 1-c.Rank(), 0, mpi.RecvAs(pair, 2), mpi.WithInfo(nil)))
			for round := range 2 {
				for i := range out {
					if out[i] = int32(100*round + i + 1); i%2 == 0 {
						want[i] = out[i]
					}
				}
				rounds := mpi.Startall(receive, send)
				ok(send.PreadyRange(sends/2, sends-1))
				awaitPartition(receive, 2)
				same(in[16:], want[16:])
				if sends > 1 {
					ok(send.PreadyRange(0, sends/2-1))
				}
				ok(mpi.Waitall(rounds...))
				same(in, want)
			}
		}
	})
}

func TestPartitionedBadInput(t *testing.T) {
	ranktest.Run(t, 1, func(c *mpi.Comm) {
		buf, word := make([]int, 6), mpi.TypeOf[int]()
		for _, init := range []func(*mpi.Comm, []int, int, int, int, ...mpi.Option) (*mpi.Persistent, error){mpi.PsendInit[int], mpi.PrecvInit[int]} {
			fails(errOf(init(c, buf, 0, 0, 0)), mpi.ErrArg, "Init on rank 0", "0 partitions")
			fails(errOf(init(c, nil, mpi.MaxPartitions+1, 0, 0)), mpi.ErrArg)
			fails(errOf(init(c, buf, 4, 0, 0)), mpi.ErrCount, "6 elements", "4 equal")
			fails(errOf(init(c, buf, 4, 0, 0, mpi.As(word, 2))), mpi.ErrBuffer)
			fails(errOf(init(c, buf, 1<<20, 0, 0, mpi.As(word, 1<<44))), mpi.ErrCount)
			fails(errOf(init(c, buf, 2, 1, 0)), mpi.ErrRank)
			fails(errOf(init(c, buf, 2, mpi.AnySource, 0)), mpi.ErrRank, "AnySource")
			fails(errOf(init(c, buf, 2, 0, mpi.AnyTag)), mpi.ErrTag, "AnyTag")
			fails(errOf(init(nil, buf, 2, 0, 0)), mpi.ErrComm)
		}
		got := make([]int, 6)
		send, receive := must(mpi.PsendInit(c, buf, 3, 0, 0)), must(mpi.PrecvInit(c, got, 2, 0, 0))
		fails(send.Pready(0), mpi.ErrRequest, "Pready on rank 0", "Start")
		equal(must(receive.Parrived(1)), true)
		rounds := mpi.Startall(send, receive)
		fails(errOf(send.Start().Wait()), mpi.ErrRequest, "pending")
		fails(rounds[0].Cancel(), mpi.ErrRequest, "cancelled")
		fails(rounds[1].Cancel(), mpi.ErrRequest, "cancelled")
		fails(send.Pready(3), mpi.ErrArg, "partition 3")
		fails(send.Pready(-1), mpi.ErrArg, "partition -1")
		fails(send.PreadyRange(2, 1), mpi.ErrArg, "PreadyRange")
		fails(send.PreadyRange(0, math.MaxInt), mpi.ErrArg, "partition 3")
		fails(send.PreadyRange(math.MinInt, math.MaxInt), mpi.ErrArg)
		fails(send.PreadyList(0, 1, 0), mpi.ErrRequest, "partition 0", "twice")
		fails(errOf(receive.Parrived(2)), mpi.ErrArg, "Parrived", "partition 2")
		fails(receive.Pready(0), mpi.ErrRequest, "not a partitioned send")
		fails(errOf(send.Parrived(0)), mpi.ErrRequest, "not a partitioned receive")
		fails((*mpi.Persistent)(nil).Pready(0), mpi.ErrRequest)
		equal(must((*mpi.Persistent)(nil).Parrived(0)), true)
		equal(must(receive.Parrived(0)), false) // the refused calls have sent nothing
		buf[5] = 9
		ok(send.PreadyList())
		ok(send.Pready(2))
		fails(send.PreadyRange(0, 2), mpi.ErrRequest, "partition 2", "twice")
		ok(send.Free())
		ok(send.PreadyRange(0, 1))
		ok(mpi.Waitall(rounds...))
		same(got, buf)

		send, receive = must(mpi.PsendInit(c, buf, 3, mpi.ProcNull, 0)), must(mpi.PrecvInit(c, got, 2, mpi.ProcNull, 0))
		rounds = mpi.Startall(send, receive)
		ok(send.Pready(1))
		equal(must(receive.Parrived(1)), true)
		must(rounds[0].Wait())
		equal(must(rounds[1].Wait()).Source, mpi.ProcNull)
	})
}

func TestPartitionedSizesMustAgree(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		const size = 1 << 19
		for room, class := range []error{mpi.ErrTruncate, mpi.ErrCount} {
			in := make([]byte, size-2+4*room)
			send, receive := must(mpi.PsendInit(c, pattern(size, 0), 2, 1-c.Rank(), 0)), must(mpi.PrecvInit(c, in, 2, 1-c.Rank(), 0))
			for range 2 {
				rounds := mpi.Startall(send, receive)
				ok(send.PreadyRange(0, 1))
				must(rounds[0].Wait())
				fails(errOf(rounds[1].Wait()), class, "PrecvInit", fmt.Sprint(size), fmt.Sprint(len(in)))
				fails(errOf(receive.Parrived(0)), class)
				same(in, make([]byte, len(in)))
			}
		}
	})
}

func TestHalfARoundEndsWithItsCommunicator(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		for canceller := range 2 {
			ctx, cancel := context.WithCancel(context.Background())
			c, buf := must(world.Dup()).WithContext(ctx), make([]int, 1<<17)
			init := []func(*mpi.Comm, []int, int, int, int, ...mpi.Option) (*mpi.Persistent, error){mpi.PsendInit[int], mpi.PrecvInit[int]}[c.Rank()]
			p := must(init(c, buf, 2, 1-c.Rank(), 0))
			round, want := p.Start(), mpi.ErrRevoked
			if c.Rank() == 0 {
				ok(p.Pready(0))
			} else {
				awaitPartition(p, 0)
			}
			if ok(world.Barrier()); c.Rank() == canceller {
				cancel()
				want = context.Canceled
			}
			fails(errOf(round.Wait()), want)
			if c.Rank() == 0 {
				fails(p.Pready(1), want)
			} else {
				fails(errOf(p.Parrived(1)), want)
			}
			cancel()
		}
	})
}

func TestFinalizeEndsHalfARound(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		send, receive := must(mpi.PsendInit(c, []int{1, 2}, 2, 1-c.Rank(), 0)), must(mpi.PrecvInit(c, []int{0, 0}, 2, 1-c.Rank(), 0))
		rounds := mpi.Startall(send, receive, must(mpi.PrecvInit(c, []int{0}, 1, 1-c.Rank(), 1)))
		ok(send.Pready(0))
		ok(c.Session().Finalize())
		for _, round := range rounds {
			fails(errOf(round.Wait()), mpi.ErrSession)
		}
	}, unchecked)
}

func TestPartitionedRoundsAllocateNothing(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		send, receive := must(mpi.PsendInit(c, make([]int, 8), 4, 0, 0)), must(mpi.PrecvInit(c, make([]int, 8), 2, 0, 0))
		equal(testing.AllocsPerRun(100, func() {
			sent, received := send.Start(), receive.Start()
			ok(send.PreadyRange(0, 1))
			ok(send.PreadyList(3, 2))
			awaitPartition(receive, 1)
			must(sent.Wait())
			must(received.Wait())
		}), 0)
	}, unchecked, "TUTTI_TRACE=")
}

func TestHalfARoundEndsWithItsPeer(t *testing.T) {
	ranktest.Survive(t, 2, []int{1}, func(c *mpi.Comm, die func()) {
		send, receive := must(mpi.PsendInit(c, []int{1, 2}, 2, 1-c.Rank(), 0)), must(mpi.PrecvInit(c, []int{0, 0}, 2, 1-c.Rank(), 0))
		rounds := mpi.Startall(send, receive)
		if c.Rank() == 1 {
			awaitPartition(receive, 0)
			die()
		}
		_ = send.Pready(0) // the peer may be dead before it returns
		fails(errOf(rounds[0].Wait()), mpi.ErrProcFailed)
		fails(errOf(rounds[1].Wait()), mpi.ErrProcFailed)
		fails(send.Pready(1), mpi.ErrProcFailed)
		fails(errOf(receive.Start().Wait()), mpi.ErrProcFailed)
	})
}
