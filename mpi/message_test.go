package mpi_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

type sendMode struct {
	send  func(*mpi.Comm, []byte, int, int, ...mpi.Option) error
	isend func(*mpi.Comm, []byte, int, int, ...mpi.Option) mpi.Request
	init  func(*mpi.Comm, []byte, int, int, ...mpi.Option) (*mpi.Persistent, error)
}

// The ready mode is last, for the tests that cannot promise a receive.
var sendModes = []sendMode{
	{mpi.Send[byte], mpi.Isend[byte], mpi.SendInit[byte]},
	{mpi.Ssend[byte], mpi.Issend[byte], mpi.SsendInit[byte]},
	{mpi.Bsend[byte], mpi.Ibsend[byte], mpi.BsendInit[byte]},
	{mpi.Rsend[byte], mpi.Irsend[byte], mpi.RsendInit[byte]},
}

// start sends in one of the three forms.
func (m sendMode) start(form int, c *mpi.Comm, buf []byte, dest, tag int, opts ...mpi.Option) mpi.Request {
	switch form {
	case 0:
		ok(m.send(c, buf, dest, tag, opts...))
		return mpi.Request{}
	case 1:
		return m.isend(c, buf, dest, tag, opts...)
	}
	p := must(m.init(c, buf, dest, tag, opts...))
	defer func() { ok(p.Free()) }()
	return p.Start()
}

func TestEveryModeAndSizeRoundARing(t *testing.T) {
	for _, n := range []int{1, 2, 3} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			ranktest.Run(t, n, func(c *mpi.Comm) {
				ok(c.Session().AttachBuffer(mpi.BufferAutomatic))
				next, prev := (c.Rank()+1)%n, (c.Rank()+n-1)%n
				for _, size := range protocolSizes {
					out, want, in := pattern(size, c.Rank()), append(pattern(size, prev), 0), make([]byte, size+1)
					for i := range 3 * len(sendModes) {
						clear(in)
						recv := mpi.Irecv(c, in, prev, i)
						ok(c.Barrier())
						must(sendModes[i/3].start(i%3, c, out, next, i).Wait())
						equal(must(recv.Wait()), mpi.Status{Source: prev, Tag: i, Count: size, Bytes: size})
						same(in, want)
					}
				}
			})
		})
	}
}

func TestSendToSelfNeverBlocks(t *testing.T) {
	ranktest.Run(t, 2, func(world *mpi.Comm) {
		for _, c := range []*mpi.Comm{world, world.Session().Self()} {
			for _, size := range protocolSizes {
				out := pattern(size, 1)
				ok(mpi.Send(c, out, c.Rank(), 0))
				clear(out)
				must(mpi.Recv(c, out, c.Rank(), 0))
				same(out, pattern(size, 1))
			}
		}
	}, "TUTTI_BUDGET=0")
}

func TestSynchronousSendWaitsForItsReceive(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for _, size := range []int{0, 8, 1 << 20} {
			for shift := range 2 {
				peer := (c.Rank() + shift) % 2
				send := mpi.Issend(c, pattern(size, 3), peer, 0)
				must(c.Probe(peer, 0))
				ok(c.Barrier())
				expect(pending(send), "complete before its receive")
				ok(c.Barrier())
				got, _, err := mpi.RecvAlloc[byte](c, peer, 0)
				ok(err)
				same(got, pattern(size, 3))
				must(send.Wait())
				ok(c.Barrier())
			}
		}
	})
}

func TestProcNull(t *testing.T) {
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		want, buf := mpi.Status{Source: mpi.ProcNull, Tag: mpi.AnyTag}, []byte{7}
		for i := range 3 * len(sendModes) {
			must(sendModes[i/3].start(i%3, c, buf, mpi.ProcNull, 0).Wait())
		}
		equal(must(mpi.Recv(c, buf, mpi.ProcNull, 1)), want)
		equal(must(mpi.Irecv(c, buf, mpi.ProcNull, 1).Wait()), want)
		equal(must(c.Probe(mpi.ProcNull, 1)), want)
		equal(must(mpi.SendrecvReplace(c, buf, mpi.ProcNull, 0, mpi.ProcNull, 0)), want)
		m, _, err := c.Mprobe(mpi.ProcNull, 1)
		equal(must(mpi.Mrecv(must(m, err), buf)), want)
		v, status, err := mpi.RecvValue[string](c, mpi.ProcNull, 0)
		equal(must(v, err), "")
		equal(status, want)
		equal(buf[0], 7)
	})
}

func TestSendrecv(t *testing.T) {
	ranktest.Run(t, 3, func(c *mpi.Comm) {
		next, prev := (c.Rank()+1)%3, (c.Rank()+2)%3
		for _, size := range protocolSizes {
			buf := make([]byte, size)
			status := must(mpi.Sendrecv(c, pattern(size, c.Rank()), next, 4, buf, mpi.AnySource, mpi.AnyTag))
			equal(status, mpi.Status{Source: prev, Tag: 4, Count: size, Bytes: size})
			same(buf, pattern(size, prev))
			must(mpi.SendrecvReplace(c, buf, next, 5, prev, 5))
			same(buf, pattern(size, next))
		}
		buf := make([]int, 4)
		fails(errOf(mpi.Sendrecv(c, buf[:3], next, 0, buf[2:], prev, 0)), mpi.ErrBuffer, "overlap")
		must(mpi.Sendrecv(c, buf[:2], next, 0, buf[2:], prev, 0))
	})
}

func TestTruncationWritesNothingPastTheBuffer(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		for _, size := range protocolSizes[1:] {
			for i, room := range []int{0, size / 2, size - 1, 0, size / 2, size - 1} {
				peer, in := (c.Rank()+size)%2, bytes.Repeat([]byte{0xee}, size)
				var recv mpi.Request
				if i < 3 {
					recv = mpi.Irecv(c, in[:room], peer, 0)
				}
				ok(c.Barrier())
				send := mpi.Isend(c, pattern(size, 0), peer, 0)
				if ok(c.Barrier()); i >= 3 {
					recv = mpi.Irecv(c, in[:room], peer, 0)
				}
				status, err := recv.Wait()
				fails(err, mpi.ErrTruncate, "Irecv", fmt.Sprint("rank ", c.Rank()), fmt.Sprint(size))
				equal(status.Count, room)
				same(in, append(pattern(room, 0), bytes.Repeat([]byte{0xee}, size-room)...))
				must(send.Wait())
			}
		}
	})
}

func TestProbes(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		if c.Rank() == 1 {
			ok(c.Barrier())
			time.Sleep(5 * time.Millisecond)
			for tag, n := range []int{3, 50_000, 0} {
				ok(mpi.Send(c, make([]float64, n), 0, tag))
			}
			ok(mpi.Send(c, []byte{1, 2, 3}, 0, 9))
			return
		}
		_, found, err := c.Iprobe(mpi.AnySource, mpi.AnyTag)
		equal(must(found, err), false)
		m, _, err := c.Improbe(1, 0)
		equal(must(m, err), nil)
		ok(c.Barrier())
		status := must(c.Probe(mpi.AnySource, 1))
		equal(status.Source, 1)
		equal(status.GetCount(mpi.TypeOf[float64]()), 50_000)
		equal(status.GetCount(mpi.TypeOf[[3]float64]()), mpi.Undefined)
		equal(status.GetElements(mpi.TypeOf[[3]float64]()), 50_000)

		m, status, err = c.Mprobe(1, mpi.AnyTag)
		equal(must(status, err).Tag, 0)
		equal(must(mpi.Recv(c, make([]float64, 60_000), 1, mpi.AnyTag)).Count, 50_000)
		equal(must(mpi.Mrecv(m, make([]float64, 5))).Count, 3)
		fails(errOf(mpi.Mrecv(m, make([]float64, 5))), mpi.ErrRequest, "already")

		for m = nil; m == nil; ok(err) {
			m, _, err = c.Improbe(1, 2)
		}
		equal(must(mpi.Imrecv[float64](m, nil).Wait()).Tag, 2)
		_, _, err = mpi.RecvAlloc[int16](c, 1, 9)
		fails(err, mpi.ErrType, "RecvAlloc", "3 bytes")
	})
}

func TestValuesAndStructs(t *testing.T) {
	type tree struct {
		Name string
		Kids []*tree
	}
	type padded struct {
		Flag bool
		X    [2]float64
	}
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		if c.Rank() == 0 {
			ok(mpi.SendValue(c, &tree{"a", []*tree{{Name: "b"}}}, 1, 0))
			ok(mpi.SendValue[*tree](c, nil, 1, 0))
			ok(mpi.SendValue[any](c, 7, 1, 0))
			ok(mpi.SendValue(c, "text", 1, 0))
			fails(mpi.SendValue(c, func() {}, 1, 0), mpi.ErrType, "SendValue")
			ok(mpi.Send(c, []padded{{true, [2]float64{1, 2}}, {}}, 1, 0))
			return
		}
		got, _, err := mpi.RecvValue[tree](c, 0, 0)
		equal(must(got, err).Kids[0].Name, "b")
		none, _, err := mpi.RecvValue[*tree](c, 0, 0)
		equal(must(none, err), nil)
		boxed, _, err := mpi.RecvValue[any](c, 0, 0)
		equal(must(boxed, err), 7)
		_, _, err = mpi.RecvValue[int](c, 0, 0)
		fails(err, mpi.ErrType, "RecvValue", "int")
		structs, status, err := mpi.RecvAlloc[padded](c, 0, 0)
		same(must(structs, err), []padded{{true, [2]float64{1, 2}}, {}})
		equal(status, mpi.Status{Count: 2, Bytes: 34})
	})
}

func TestBadArgumentsLeaveTheLibraryUsable(t *testing.T) {
	type linked struct{ Next *int }
	var kept *mpi.Comm
	ranktest.Goroutines(t, 1, func(c *mpi.Comm) {
		buf := []int{1, 2}
		fails(mpi.Send(c, buf, 1, 0), mpi.ErrRank, "Send", "rank 0", "destination 1")
		fails(mpi.Send(c, buf, mpi.AnySource, 0), mpi.ErrRank, "AnySource")
		fails(mpi.Send(c, buf, 0, mpi.AnyTag), mpi.ErrTag, "AnyTag")
		fails(mpi.Ssend(c, buf, 0, math.MaxInt32+1), mpi.ErrTag, "Ssend", "2147483648")
		fails(errOf(mpi.Recv(c, buf, -7, 0)), mpi.ErrRank, "source -7")
		fails(errOf(mpi.Irecv(c, buf, 0, -9).Wait()), mpi.ErrTag, "Irecv", "-9")
		fails(errOf(c.Probe(5, 0)), mpi.ErrRank, "Probe")
		fails(errOf(mpi.SendInit(c, buf, 5, 0)), mpi.ErrRank, "SendInit")
		fails(mpi.Send(c, []linked{{}}, 0, 0), mpi.ErrType, "Next", "SendValue")
		fails(errOf(mpi.Recv(c, []string{""}, 0, 0)), mpi.ErrType, "Recv on rank 0")
		fails(mpi.Send(c, buf, 0, 0, mpi.As(mpi.TypeOf[int](), 3)), mpi.ErrBuffer, "16")
		fails(mpi.Send(c, buf, 0, 0, mpi.As(mpi.TypeOf[int](), -1)), mpi.ErrCount, "-1")
		fails(mpi.Send(c, buf, 0, 0, mpi.As(nil, 1)), mpi.ErrType, "nil")
		fails(mpi.Send(c, buf, 0, 0, mpi.RecvAs(mpi.TypeOf[int](), 1)), mpi.ErrArg, "RecvAs")
		fails(mpi.Send(c, buf, 0, 0, mpi.Option{}), mpi.ErrArg)
		fails(mpi.Bsend(c, buf, 0, 0), mpi.ErrBuffer, "AttachBuffer")
		fails(mpi.Send(nil, buf, 0, 0), mpi.ErrComm, "nil")
		fails(errOf(mpi.Isend(new(mpi.Comm), buf, 0, 0).Wait()), mpi.ErrComm, "nil")
		fails(errOf(mpi.Mrecv(nil, buf)), mpi.ErrRequest, "nil")
		ok(mpi.Send(c, buf, 0, mpi.MaxTag))
		equal(must(mpi.Recv(c, buf, mpi.AnySource, mpi.AnyTag)).Tag, mpi.MaxTag)
		kept = c
	})
	fails(mpi.Send(kept, []int{1}, 0, 0), mpi.ErrSession, "finalized")
	fails(errOf(kept.Ibarrier().Wait()), mpi.ErrSession, "Ibarrier")
	fails(kept.Session().Finalize(), mpi.ErrSession)
	fails(errOf(mpi.Alloc[int](kept, 1)), mpi.ErrSession)
}

func TestBsendsFromOneVariableNeverWait(t *testing.T) {
	const sends = 10_000
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		x := []int{0}
		if c.Rank() == 1 {
			awaitNews("sent")
			for i := range sends {
				must(mpi.Recv(c, x, 0, 0))
				equal(x[0], i)
			}
			return
		}
		ok(c.Session().AttachBuffer(sends * (8 + mpi.BsendOverhead)))
		for x[0] = range sends {
			ok(mpi.Bsend(c, x, 1, 0))
		}
		announce("sent")
		ok(c.Session().DetachBuffer())
	})
}

func TestBufferOfExactlyTheDocumentedSize(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		s, peer := c.Session(), 1-c.Rank()
		for _, size := range protocolSizes {
			ok(s.AttachBuffer(size + mpi.BsendOverhead - 1))
			fails(s.AttachBuffer(1), mpi.ErrBuffer, "already")
			fails(mpi.Bsend(c, pattern(size, 0), peer, 0), mpi.ErrBuffer, "Bsend")
			ok(c.AttachBuffer(size + mpi.BsendOverhead))
			buf := pattern(size, 0)
			ok(mpi.Bsend(c, buf, peer, 0))
			clear(buf)
			flush := c.IflushBuffer()
			if size >= 2<<20 {
				fails(mpi.Bsend(c, buf[:1], peer, 0), mpi.ErrBuffer)
				expect(pending(flush), "flushed before the message left")
			}
			ok(c.Barrier())
			must(mpi.Recv(c, buf, peer, 0))
			same(buf, pattern(size, 0))
			must(flush.Wait())
			ok(c.DetachBuffer())
			ok(s.FlushBuffer())
			ok(s.DetachBuffer())
		}
		fails(s.DetachBuffer(), mpi.ErrBuffer)
		fails(s.AttachBuffer(-5), mpi.ErrArg, "-5")
	})
}

func TestAlloc(t *testing.T) {
	ranktest.Run(t, 2, func(c *mpi.Comm) {
		const n = 1 << 20
		peer := 1 - c.Rank()
		for round := range 3 {
			buf := must(mpi.Alloc[byte](c, 2*n+1))
			expect(!slices.ContainsFunc(buf, func(b byte) bool { return b != 0 }), "not zeroed")
			copy(buf[1:], pattern(n, c.Rank()+round))
			recv := mpi.Irecv(c, buf[n+1:], peer, 0)
			fails(mpi.Free(buf), mpi.ErrBuffer, "in use")
			ok(c.Barrier())
			again := must(mpi.SendInit(c, buf[1:n+1], peer, 0))
			ok(mpi.Waitall(again.Start(), recv))
			same(buf[n+1:], pattern(n, peer+round))
			fails(mpi.Free(buf[1:]), mpi.ErrBase)
			ok(mpi.Free(buf))
			fails(mpi.Free(buf), mpi.ErrBase)
			fails(errOf(again.Start().Wait()), mpi.ErrBuffer, "freed")
			ok(again.Free())
		}
		fails(mpi.Free(make([]int, 4)), mpi.ErrBase)
		fails(errOf(mpi.Alloc[int](c, -1)), mpi.ErrCount)
		fails(errOf(mpi.Alloc[int](c, 1<<50)), mpi.ErrNoMem)
		fails(errOf(mpi.Alloc[int](c, math.MaxInt)), mpi.ErrNoMem)
		fails(errOf(mpi.Alloc[*int](c, 1)), mpi.ErrType)
		ok(mpi.Free(must(mpi.Alloc[int](c, 0))))

		late := must(mpi.Alloc[int](c, 10))
		ok(c.Session().Finalize())
		late[9] = 1
		ok(mpi.Free(late))
	}, "TUTTI_CROSS_COPY=off")
}
