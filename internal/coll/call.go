package coll

import (
	"strconv"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Kind says which collective a Call is.
type Kind uint8

// The collectives of MPI 5.0, chapter 6 and section 8.6.
const (
	Barrier Kind = iota
	Bcast
	Gather
	Gatherv
	Scatter
	Scatterv
	Allgather
	Allgatherv
	Alltoall
	Alltoallv
	Alltoallw
	Reduce
	Allreduce
	ReduceScatter
	ReduceScatterBlock
	Scan
	Exscan
	NeighborAllgather
	NeighborAllgatherv
	NeighborAlltoall
	NeighborAlltoallv
	NeighborAlltoallw
	kinds
)

var kindNames = [kinds]string{
	"Barrier", "Bcast", "Gather", "Gatherv", "Scatter", "Scatterv", "Allgather", "Allgatherv",
	"Alltoall", "Alltoallv", "Alltoallw", "Reduce", "Allreduce", "ReduceScatter", "ReduceScatterBlock",
	"Scan", "Exscan", "NeighborAllgather", "NeighborAllgatherv", "NeighborAlltoall",
	"NeighborAlltoallv", "NeighborAlltoallw",
}

// String returns the name of the collective.
func (k Kind) String() string {
	if k >= kinds {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// form returns how the side with many blocks describes them.
func (k Kind) form() form {
	switch k {
	case Gatherv, Scatterv, Allgatherv, Alltoallv, ReduceScatter, NeighborAllgatherv, NeighborAlltoallv:
		return counted
	case Alltoallw, NeighborAlltoallw:
		return typed
	default:
		return uniform
	}
}

// The root arguments of the root's own group on an intercommunicator, as in the standard ABI.
const (
	Root     = -4 // passed by the root
	ProcNull = -3 // passed by the other ranks of its group
)

// Unlimited is the Limit of memory whose length is unknown.
const Unlimited = -1

// Group is what a rank knows of its communicator.
type Group struct {
	Rank, Size int
	RemoteSize int        // 0 for an intracommunicator
	Neighbors  *Neighbors // nil without a topology
	Hosts      *Hosts     // nil if they make no difference, and on an intercommunicator
	Table      *Table     // nil for the built-in one
	Spread     Spread     // of its own group
	Crowded    bool       // the job has at least two ranks to a core
}

// Neighbors lists a rank's sources and destinations. A negative one is ProcNull.
type Neighbors struct {
	In, Out []int
	// Cartesian says that both lists hold the lower and then the upper neighbour of each dimension.
	Cartesian bool
}

// Side is the memory that a call sends from or receives into.
type Side struct {
	// Buffer's Count is the items of one block. It is unused where Counts applies.
	datatype.Buffer
	// Counts and Displs place the blocks of the v and w forms. Displs are in
	// items, or in bytes for a w form; nil means packed in order.
	Counts, Displs []int
	// Types holds the type of each block of a w form.
	Types []*datatype.Type
	// Limit is the number of bytes that may be addressed from Base, or Unlimited.
	Limit int
	// MayOverlap lets blocks that are received share bytes. That is an error, which C programs make and other MPIs overlook.
	MayOverlap bool
}

// Call holds the arguments of a collective. Those that MPI calls not significant on a rank are ignored.
type Call struct {
	Kind Kind
	// Bcast uses Recv on all ranks. ReduceScatter takes its counts from
	// Recv.Counts, and ReduceScatterBlock its count from Recv.Count.
	Send, Recv Side
	Root       int
	Op         reduce.Op
	// InPlace is MPI_IN_PLACE: it stands for Recv in a scatter, and for Send elsewhere.
	InPlace bool
}
