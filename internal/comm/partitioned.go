package comm

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// MaxPartitions is the most partitions that a buffer may have.
const MaxPartitions = engine.MaxPartitions

// CountOfPartitions returns the items in so many partitions of count each.
func CountOfPartitions(partitions, count int) (int, error) {
	if partitions < 1 || partitions > MaxPartitions {
		return 0, errs.New(errs.Arg, "%d partitions is not from 1 to %d", partitions, MaxPartitions)
	}
	if count > math.MaxInt/partitions {
		return 0, errs.New(errs.Count, "%d partitions of %d items overflow", partitions, count)
	}
	return partitions * count, nil
}

// channel checks and completes ch, for a transfer whose envelope has that source.
func (c *Comm) channel(ch *engine.Channel, t *Transfer, source int) error {
	if _, err := CountOfPartitions(ch.Partitions, 0); err != nil {
		return err
	}
	switch {
	case t.Buf.Count%ch.Partitions != 0:
		return errs.New(errs.Count, "%d elements do not make %d equal partitions", t.Buf.Count, ch.Partitions)
	case t.Other == AnySource:
		return errs.New(errs.Rank, "a partitioned receive cannot take source %d (AnySource)", t.Other)
	case t.Tag == AnyTag:
		return errs.New(errs.Tag, "a partitioned receive cannot take tag %d (AnyTag)", t.Tag)
	}
	c.bind(t, source)
	ch.Op, ch.Lane, ch.Peers = t.Op, lanePartitions, c.state.party.Peers
	c.markPersistent(t)
	return nil
}

// watchRound shows the observers a round, as one message.
func (c *Comm) watchRound(activity Activity, t *Transfer, partitions int) *engine.Watch {
	if !c.state.observed {
		return nil
	}
	return c.Observe(&Event{Activity: activity, Call: t.Call, Rank: t.Other, Tag: t.Tag, Buf: t.Buf, Writes: activity == Receiving, Partitions: partitions, Made: t.made()})
}

// PsendInit makes a partitioned send. The buffer is that of all partitions.
func (c *Comm) PsendInit(partitions int, t *Transfer) (*Persistent, error) {
	ch := engine.Channel{Partitions: partitions, Senders: c.Size()}
	err := c.checkSend(t)
	if err == nil {
		err = c.channel(&ch, t, c.Rank())
	}
	if err != nil {
		return nil, c.Explain(t.Call, err)
	}
	send := c.state.engine.NewPsend(&ch, int(c.state.partitions.Add(int64(partitions)))-partitions)
	p := c.newPersistent(func() engine.Handle {
		if t.Other == ProcNull {
			return c.Finished(t.Call, nil)
		}
		return send.Start(c.watchRound(Sending, t, partitions))
	}, t.Buf)
	p.psend = send
	return p, nil
}

// PrecvInit makes a partitioned receive.
func (c *Comm) PrecvInit(partitions int, t *Transfer) (*Persistent, error) {
	return c.precvInit(engine.Channel{Partitions: partitions}, t)
}

// PrecvInitUpTo is PrecvInit with a buffer that may be longer than the send's. The standard forbids that, but
// Open MPI lets it pass, and MPICH delivers the data along with its error.
func (c *Comm) PrecvInitUpTo(partitions int, t *Transfer) (*Persistent, error) {
	return c.precvInit(engine.Channel{Partitions: partitions, MayBeLonger: true}, t)
}

func (c *Comm) precvInit(ch engine.Channel, t *Transfer) (*Persistent, error) {
	err := c.checkRecv(t)
	if err == nil {
		err = c.channel(&ch, t, t.Other)
	}
	if err != nil {
		return nil, c.Explain(t.Call, err)
	}
	ch.Senders = len(c.state.targets)
	receive := c.state.engine.NewPrecv(&ch)
	p := c.newPersistent(func() engine.Handle {
		if t.Other == ProcNull {
			return c.state.engine.Completed(ch.Origin, fromProcNull())
		}
		return receive.Start(c.watchRound(Receiving, t, ch.Partitions))
	}, t.Buf)
	p.precv = receive
	return p, nil
}

func (p *Persistent) notPartitioned(call, side string) error {
	err := errs.New(errs.Request, "the request is not a partitioned %s", side)
	if p == nil {
		return errs.In(call, Undefined, err)
	}
	return p.comm.Explain(call, err)
}

func (p *Persistent) ready(call string, n int, at func(int) int) error {
	if p == nil || p.psend == nil {
		return p.notPartitioned(call, "send")
	}
	return p.comm.Explain(call, p.psend.Ready(call, n, at))
}

// ReadyRange sends the partitions from low to high, both included.
func (p *Persistent) ReadyRange(call string, low, high int) error {
	if low > high && p != nil {
		return p.comm.Explain(call, errs.New(errs.Arg, "the range from partition %d to %d is empty", low, high))
	}
	// One more than any buffer has is enough to be refused, and does not overflow.
	return p.ready(call, int(min(uint(high-low), MaxPartitions))+1, func(i int) int { return low + i })
}

// ReadyList sends the listed partitions.
func (p *Persistent) ReadyList(call string, partitions []int) error {
	return p.ready(call, len(partitions), func(i int) int { return partitions[i] })
}

// Arrived reports whether a partition has been received. It has for a nil p.
func (p *Persistent) Arrived(call string, partition int) (bool, error) {
	if p == nil {
		return true, nil
	}
	if p.precv == nil {
		return false, p.notPartitioned(call, "receive")
	}
	arrived, err := p.precv.Arrived(partition)
	return arrived, p.comm.Explain(call, err)
}

func (all followers) eachOfPartitions(tell func(engine.PartitionFollower)) {
	for _, f := range all {
		if f, ok := f.(engine.PartitionFollower); ok {
			tell(f)
		}
	}
}

func (all followers) Ready(call string, first, n int) {
	all.eachOfPartitions(func(f engine.PartitionFollower) { f.Ready(call, first, n) })
}

func (all followers) Arrived(partition int) {
	all.eachOfPartitions(func(f engine.PartitionFollower) { f.Arrived(partition) })
}
