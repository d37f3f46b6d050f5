package file

import (
	"iter"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
)

// party is the ranks of a file, as its accesses reach them. They form a tree in which a
// rank's descendants follow it directly, so that what is gathered there stays in rank order.
type party struct {
	wire
	rank, size int
}

// wire carries messages between the ranks. Tests put a model in its place.
type wire interface {
	SendBytes(data []byte, dest, tag int) error
	RecvBytes(into []byte, source, tag int) ([]byte, error)
	// measure waits for a message, and returns its length.
	measure(source, tag int) (int, error)
	startSend(data []byte, dest, tag int) transfer
	startRecv(into []byte, source, tag int) transfer
}

type transfer interface{ Wait() engine.Status }

// The tags on the file's communicator.
const (
	tagNote = iota
	tagRuns
	tagData
)

const radix = 4

// children yields, in order, those that lie less than a power of radix from the rank, or else all.
func (p *party) children(within int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for step := 1; step < within && p.rank%(step*radix) == 0; step *= radix {
			for child := p.rank + step; child < min(p.size, p.rank+step*radix); child += step {
				if !yield(child) {
					return
				}
			}
		}
	}
}

// parent is not for rank 0.
func (p *party) parent() int {
	step := radix
	for p.rank%step == 0 {
		step *= radix
	}
	return p.rank - p.rank%step
}

// recvWhole receives a message of any length, into room if it fits.
func (p *party) recvWhole(room []byte, source, tag int) ([]byte, error) {
	n, err := p.measure(source, tag)
	if err != nil {
		return room[:0], err
	}
	return p.RecvBytes(grown(room, n), source, tag)
}

type privateWire struct{ comm.Private }

func partyOf(c comm.Private) party { return party{privateWire{c}, c.Rank(), c.Size()} }

func (w privateWire) measure(source, tag int) (int, error) {
	var status engine.Status
	w.Probe("", source, tag, true, &status)
	return status.Bytes, status.Err
}

func (w privateWire) startSend(data []byte, dest, tag int) transfer {
	return w.Isend(comm.NewTransfer("", datatype.Bytes(data), dest, tag))
}

func (w privateWire) startRecv(into []byte, source, tag int) transfer {
	return w.Irecv(comm.NewTransfer("", datatype.Bytes(into), source, tag))
}
