package mpi_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/tutti-mpi/tutti/internal/testkit/ranktest"
	"github.com/tutti-mpi/tutti/mpi"
)

// Each rank sends from several goroutines. A stream is one of them, and has tags of its own.
const (
	streams       = 3
	tagsPerStream = 3
	maxTraffic    = 2<<20 + 100
)

type plannedSend struct{ id, source, dest, tag, size int }

// planTraffic gives all ranks the same list, in the order of each stream.
func planTraffic(seed uint64, ranks, sends int) []plannedSend {
	r := rand.New(rand.NewPCG(seed, 0))
	plan := make([]plannedSend, sends)
	for i := range plan {
		size := r.IntN(200)
		if r.IntN(3) == 0 {
			size = protocolSizes[r.IntN(len(protocolSizes))]
			size = max(0, size/(1+r.IntN(2)*r.IntN(30))+r.IntN(3)-1)
		}
		plan[i] = plannedSend{i, r.IntN(ranks), r.IntN(ranks), r.IntN(streams * tagsPerStream), size}
	}
	return plan
}

// trafficBuffer is message bytes in memory of a random kind: plain, from Alloc, or every other byte.
type trafficBuffer struct {
	mem     []byte
	stride  int
	opts    []mpi.Option
	release func()
}

func newTrafficBuffer(c *mpi.Comm, r *rand.Rand, size int) trafficBuffer {
	switch r.IntN(6) {
	case 0:
		mem := must(mpi.Alloc[byte](c, size))
		return trafficBuffer{mem, 1, nil, func() { ok(mpi.Free(mem)) }}
	case 1:
		return trafficBuffer{make([]byte, 2*size), 2, []mpi.Option{mpi.As(must(mpi.TypeOf[byte]().Vector(size, 1, 2)), 1)}, func() {}}
	}
	return trafficBuffer{make([]byte, size), 1, nil, func() {}}
}

// spread returns data as it lies in the buffer.
func (b trafficBuffer) spread(data []byte) []byte {
	if b.stride == 1 {
		return data
	}
	wide := make([]byte, len(data)*b.stride)
	for i, x := range data {
		wide[i*b.stride] = x
	}
	return wide
}

func sendStream(c *mpi.Comm, r *rand.Rand, plan []plannedSend, stream int) {
	var reqs []mpi.Request
	for _, m := range plan {
		if m.source == c.Rank() && m.tag/tagsPerStream == stream {
			buf := newTrafficBuffer(c, r, m.size)
			defer buf.release()
			copy(buf.mem, buf.spread(pattern(m.size, m.id)))
			reqs = append(reqs, sendModes[r.IntN(3)].start(r.IntN(3), c, buf.mem, m.dest, m.tag, buf.opts...))
		}
	}
	ok(mpi.Waitall(reqs...))
}

type postedReceive struct {
	source, tag int
	buf         trafficBuffer
	request     mpi.Request
}

func (p *postedReceive) accepts(source, tag int) bool {
	return (p.source == source || p.source == mpi.AnySource) && (p.tag == tag || p.tag == mpi.AnyTag)
}

// matchModel is the messages that a rank has yet to receive.
type matchModel []plannedSend

// check takes the receives in the order of posting. MPI leaves open which
// stream one gets, but within that it must be the first message that it accepts.
func (model *matchModel) check(p *postedReceive, status mpi.Status) {
	expect(p.accepts(status.Source, status.Tag), "pattern (%d, %d) got %+v", p.source, p.tag, status)
	i := slices.IndexFunc(*model, func(m plannedSend) bool {
		return m.source == status.Source && m.tag/tagsPerStream == status.Tag/tagsPerStream && p.accepts(m.source, m.tag)
	})
	expect(i >= 0, "nobody sent %+v", status)
	m := (*model)[i]
	*model = slices.Delete(*model, i, i+1)
	n := min(m.size, len(p.buf.mem)/p.buf.stride)
	expect(status.Tag == m.tag && status.Count == n, "got %+v, want %+v", status, m)
	if n < m.size {
		fails(status.Err, mpi.ErrTruncate)
	} else {
		ok(status.Err)
	}
	same(p.buf.mem[:n*p.buf.stride], p.buf.spread(pattern(n, m.id)))
	rest := p.buf.mem[n*p.buf.stride:]
	same(rest[:min(len(rest), 256)], make([]byte, min(len(rest), 256)))
}

// receiveAny blocks for any message, in one of three ways.
func receiveAny(c *mpi.Comm, r *rand.Rand) (p postedReceive, status mpi.Status) {
	p.source, p.tag = mpi.AnySource, mpi.AnyTag
	switch r.IntN(3) {
	case 0:
		m, probed, err := c.Mprobe(p.source, p.tag)
		p.buf = newTrafficBuffer(c, r, must(probed, err).Bytes)
		status, _ = mpi.Mrecv(m, p.buf.mem, p.buf.opts...)
	case 1:
		probed := must(c.Probe(p.source, p.tag))
		p.buf = newTrafficBuffer(c, r, probed.Bytes)
		status = must(mpi.Recv(c, p.buf.mem, probed.Source, probed.Tag, p.buf.opts...))
	default:
		p.buf = newTrafficBuffer(c, r, receiveRoom(r))
		status, _ = mpi.Recv(c, p.buf.mem, p.source, p.tag, p.buf.opts...)
	}
	return p, status
}

func receiveRoom(r *rand.Rand) int {
	return []int{100, 5000, 70_000, 70_000, 300_000, maxTraffic}[r.IntN(6)]
}

func receiveAll(c *mpi.Comm, r *rand.Rand, model matchModel) {
	for len(model) > 0 {
		// One message is always left for the blocking receive after these.
		batch := make([]postedReceive, r.IntN(min(len(model), 8)))
		for i := range batch {
			p := &batch[i]
			p.source = []int{mpi.AnySource, r.IntN(c.Size())}[r.IntN(2)]
			p.tag = []int{mpi.AnyTag, r.IntN(streams * tagsPerStream)}[r.IntN(2)]
			p.buf = newTrafficBuffer(c, r, receiveRoom(r))
			p.request = mpi.Irecv(c, p.buf.mem, p.source, p.tag, p.buf.opts...)
		}
		last, lastStatus := receiveAny(c, r)
		for i := range batch {
			p := &batch[i]
			ok(p.request.Cancel())
			if status, _ := p.request.Wait(); !status.Cancelled {
				model.check(p, status)
			} else {
				expect(!p.accepts(lastStatus.Source, lastStatus.Tag), "a later receive overtook (%d, %d)", p.source, p.tag)
			}
			p.buf.release()
		}
		model.check(&last, lastStatus)
		last.buf.release()
	}
}

func TestRandomTrafficAgainstModel(t *testing.T) {
	seeds := uint64(2)
	if ranktest.Large() {
		seeds = 4
	}
	for i, config := range []struct {
		ranks    int
		settings []string
	}{
		{2, nil},
		{4, nil},
		{3, []string{"TUTTI_CROSS_COPY=off", "TUTTI_EAGER_LIMIT=100"}},
		{3, []string{"TUTTI_BUDGET=2KiB", "TUTTI_EAGER_LIMIT=512KiB"}},
		{18, nil}, // smaller rings, and more of them than are always watched
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			ranktest.Run(t, config.ranks, func(c *mpi.Comm) {
				ok(c.AttachBuffer(mpi.BufferAutomatic))
				for seed := range seeds {
					seed += uint64(100 * i)
					plan := planTraffic(seed, c.Size(), lessIfBrief(400, 150))
					random := func(role int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(1+c.Rank()*10+role))) }
					var senders sync.WaitGroup
					for stream := range streams {
						senders.Go(func() { sendStream(c, random(stream), plan, stream) })
					}
					receiveAll(c, random(streams), slices.DeleteFunc(slices.Clone(plan), func(m plannedSend) bool { return m.dest != c.Rank() }))
					senders.Wait()
					ok(c.Barrier())
				}
			}, config.settings...)
		})
	}
}
