package transport

import (
	"net/netip"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

// Fabric is a Transport whose device reaches the memory of the job's ranks. That includes this one, and those that another transport serves.
type Fabric interface {
	Transport
	// Expose lets peers read mem, which is not empty, and also change it if that is for a window. It returns nil if it cannot.
	Expose(mem []byte, forWindow bool) Exposure
	// HasAtomics reports whether it has every Verb for elements of a kind.
	HasAtomics(kind datatype.Kind) bool
	// Start begins an access. Those to one peer that overlap take effect in their order.
	Start(a *Access)
}

// Exposure is memory that peers can reach.
type Exposure interface {
	Region() Region
	// Withdraw ends that. No peer that lives may be accessing it, or start to: that can break their connection.
	Withdraw()
}

// Verb is what an Access does.
type Verb uint8

// The verbs. From Fetch on they are atomic for each element, but only towards each other. From Sum on, each commutes with itself.
const (
	Read Verb = iota
	Write
	Fetch
	Replace
	CompareAndSwap
	Sum
	Min
	Max
	And
	Or
	Xor
)

// Access is an operation on one range of exposed memory.
type Access struct {
	Peer   int
	Region Region
	Offset int
	Verb   Verb
	Kind   datatype.Kind // of an atomic's elements, which are aligned
	// Data goes to the peer, and Result gets what was there. Each is nil or as long as the range, and so is Compare.
	Data, Result, Compare []byte
	// Done is called from within Poll, when the peer's program can see the effect and the slices are free.
	Done func(*Access, error)
}

// Size returns the length of the range.
func (a *Access) Size() int { return max(len(a.Data), len(a.Result)) }

// FabricPlace is a rank's place on a fabric, before it knows of any other.
type FabricPlace interface {
	// Address is how the others reach it. Only ranks with the same Provider can.
	Address() []byte
	Provider() string
	// Join takes the addresses of all ranks. Lifelines is a transport to all of them that notices deaths, and is the result's from then on.
	Join(addresses [][]byte, lifelines Transport) Fabric
	// Close is for a place that will not Join.
	Close() error
}

// FabricConfig describes a rank that wants a FabricPlace.
type FabricConfig struct {
	Self, Size int
	// Job tells this job from any other. It is no secret from those who can watch the network.
	Job [16]byte
	// Addresses are those of this host that the rank may use, should the fabric run over IP.
	Addresses []netip.Addr
	// Sealed keeps all peers out of this rank's memory, as one that has been given up for dead may wake.
	Sealed bool
	// Finalized reports whether the program is done with MPI. It may be nil, and is called from any goroutine.
	Finalized func() bool
}

// OpenFabric is nil unless the program links libfabric's transport, which makes it dynamic.
var OpenFabric func(FabricConfig) (FabricPlace, error)
