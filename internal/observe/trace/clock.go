package trace

import (
	"encoding/binary"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
)

// clock counts nanoseconds. It is monotonic, and is set once by the wall
// clock, so that the processes of a host agree without measuring.
type clock struct {
	base time.Time
	unix *atomic.Int64 // at base; tests move it
}

func newClock() clock {
	c := clock{time.Now(), new(atomic.Int64)}
	// Now reads the wall clock and then the monotonic one, so a pause between the two can only lower a sample.
	for range 4 {
		now := time.Now()
		c.unix.Store(max(c.unix.Load(), now.UnixNano()-int64(now.Sub(c.base))))
	}
	return c
}

func (c *clock) now() int64 { return c.unix.Load() + int64(time.Since(c.base)) }

// fix relates a rank's clock to the trace's, at one moment.
type fix struct {
	Local  int64
	Ahead  int64 // of rank 0's clock
	Origin int64 // the trace's time 0, on rank 0's clock
}

// timeline converts local times to the trace's. Between two fixes a clock drifts evenly.
type timeline struct {
	from  fix
	drift float64
}

func between(from, to fix) timeline {
	return timeline{from, float64(to.Ahead-from.Ahead) / float64(max(to.Local-from.Local, 1))}
}

func (t *timeline) convert(local int64) int64 {
	return max(local-t.from.Ahead-int64(t.drift*float64(local-t.from.Local))-t.from.Origin, 0)
}

// pings is the number of round trips that measure a clock.
const pings = 16

// bounds is how far another clock can be ahead of ours.
type bounds struct{ least, most int64 }

// narrow takes in that the other clock read theirs at some moment between sent and received.
func (b *bounds) narrow(sent, theirs, received int64) {
	b.least, b.most = max(b.least, theirs-received), min(b.most, theirs-sent)
}

// estimate trusts clocks that agree as far as we can tell: they may be one clock.
func (b *bounds) estimate() int64 {
	if b.least <= 0 && 0 <= b.most {
		return 0
	}
	return b.least + (b.most-b.least)/2
}

// leader returns the first rank of all on the host of one of them.
func (t *Tracer) leader(all comm.Private, rank int) int {
	if t.hostOf == nil {
		return 0
	}
	members, _ := all.Members()
	return slices.IndexFunc(members, func(member int) bool { return t.hostOf[member] == t.hostOf[members[rank]] })
}

// align is called by all ranks. The first measures the clock of each other host's first rank.
// If the job's rank 0 has died, its clock lives on in the last fix of the one that measures.
func (t *Tracer) align(all comm.Private) (f fix, err error) {
	self, size, own := all.Rank(), all.Size(), t.about.Fix.Ahead
	words := make([]int64, size+1) // by rank, and then the time
	for rank := 1; rank < size && self == 0 && err == nil; rank++ {
		if t.leader(all, rank) == rank {
			words[rank], err = t.measureClock(all, rank)
			words[rank] += own
		}
	}
	if self > 0 && t.leader(all, self) == self {
		err = t.answer(all)
	}
	words[0], words[size] = own, t.clock.now()-own
	if err == nil {
		err = all.Bcast(comm.Ints(words), 0)
	}
	// All ranks of a host get the same fix, so their events stay in order.
	ahead, now := words[t.leader(all, self)], words[size]
	f = (fix{now + ahead, ahead, t.about.Fix.Origin})
	if f.Origin == 0 {
		f.Origin = now
	}
	return f, err
}

func (t *Tracer) measureClock(all comm.Private, rank int) (ahead int64, err error) {
	b, reply := bounds{math.MinInt64, math.MaxInt64}, make([]byte, 8)
	for range pings {
		sent := t.clock.now()
		if err := all.SendBytes(nil, rank, tagClock); err != nil {
			return 0, err
		}
		if _, err := all.RecvBytes(reply, rank, tagClock); err != nil {
			return 0, err
		}
		b.narrow(sent, int64(binary.LittleEndian.Uint64(reply)), t.clock.now())
	}
	return b.estimate(), nil
}

func (t *Tracer) answer(all comm.Private) error {
	reply := make([]byte, 8)
	for range pings {
		if _, err := all.RecvBytes(nil, 0, tagClock); err != nil {
			return err
		}
		binary.LittleEndian.PutUint64(reply, uint64(t.clock.now()))
		if err := all.SendBytes(reply, 0, tagClock); err != nil {
			return err
		}
	}
	return nil
}
