package mpi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/option"
)

// MaxPartitions is the most partitions that [PsendInit] and [PrecvInit] take.
const MaxPartitions = comm.MaxPartitions

// PsendInit makes a send of buf in equal partitions, each of which leaves when
// [Persistent.Pready] says that it is filled (MPI 5.0, chapter 4). With [As], the count is that of one partition.
//
// It is local, and matches only a [PrecvInit]. Of those with one source,
// destination and tag, the first made on each side are a pair for good, and so on.
func PsendInit[T any](c *Comm, buf []T, partitions, dest, tag int, opts ...Option) (*Persistent, error) {
	const call = "PsendInit"
	t := comm.NewTransfer(call, datatype.Buffer{}, dest, tag)
	if err := fillPartitions(t, buf, partitions, opts, option.SendAs); err != nil {
		return nil, c.core().Explain(call, err)
	}
	return persistent(c.core().PsendInit(partitions, t))
}

// PrecvInit makes the receive for a [PsendInit]. The buffers must be of one
// size, but may have different numbers of partitions. There are no wildcards.
func PrecvInit[T any](c *Comm, buf []T, partitions, source, tag int, opts ...Option) (*Persistent, error) {
	const call = "PrecvInit"
	t := comm.NewTransfer(call, datatype.Buffer{}, source, tag)
	if err := fillPartitions(t, buf, partitions, opts, option.RecvAs); err != nil {
		return nil, c.core().Explain(call, err)
	}
	return persistent(c.core().PrecvInit(partitions, t))
}

// fillPartitions is fill for a layout that describes one partition.
func fillPartitions[T any](t *comm.Transfer, buf []T, partitions int, opts []Option, side option.Kind) error {
	set, err := option.Parse(opts, option.As|side|option.WithInfo)
	if err != nil {
		return err
	}
	layout := set.Recv
	if side == option.SendAs {
		layout = set.Send
	}
	if layout.Count, err = comm.CountOfPartitions(partitions, layout.Count); err == nil {
		t.Buf, t.Unit, err = option.Buffer(buf, layout)
	}
	return err
}

// Pready sends a partition of the round that [Persistent.Start] has started.
// Any goroutine may call it, once for each partition. The partition must then
// stay unchanged until the round, which needs them all, has completed.
func (p *Persistent) Pready(partition int) error {
	return (*comm.Persistent)(p).ReadyRange("Pready", partition, partition)
}

// PreadyRange is [Persistent.Pready] for the partitions from low to high, both
// included. If it refuses one, it sends none.
func (p *Persistent) PreadyRange(low, high int) error {
	return (*comm.Persistent)(p).ReadyRange("PreadyRange", low, high)
}

// PreadyList is [Persistent.PreadyRange] for the listed partitions.
func (p *Persistent) PreadyList(partitions ...int) error {
	return (*comm.Persistent)(p).ReadyList("PreadyList", partitions)
}

// Parrived reports whether a partition of a receive holds this round's data, and
// so is the program's to use. It does not wait, and the round's request must still
// be completed. It is true between rounds, and returns the error of a round that has failed.
func (p *Persistent) Parrived(partition int) (bool, error) {
	return (*comm.Persistent)(p).Arrived("Parrived", partition)
}
