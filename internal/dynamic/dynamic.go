// Package dynamic joins jobs to each other: spawning, ports, names and disconnecting (MPI 5.0, sections 11.7 to 11.10).
//
// A process of another job gets the next free peer number past the job's own ranks, which therefore means
// nothing to any other process: what travels is its identity. A communicator with such a member spans.
//
// A call that the standard makes on no communicator takes its session's World or Self, to check and to name the rank in errors.
package dynamic

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/pmi"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// Config is what a rank needs to meet other jobs. It is set before the first session opens.
type Config struct {
	Job uint64 // tells this job from all others
	TLS bool
	// Checked says that the job has the checker, or will have by its first session.
	Checked bool
	// SharesMemory lets the rank do so with those of other jobs.
	SharesMemory bool
	// HostRanks of its own job are on its host, and may run on HostCores together.
	HostRanks, HostCores int
	// Listen opens a socket, and returns the addresses at which others reach it.
	Listen func() (net.Listener, []netip.Addr, error)
	// Lost, unless nil, hears under the engine's lock of the death of a connected process.
	Lost     func(tcp.Identity)
	Spawner  Spawner
	Names    pmi.Names
	Universe func() int // how many processes can usefully run, or 0 if that is unknown
	// ConnectTimeout is how long Connect waits at a port that accepts nobody, or 0 for ever.
	ConnectTimeout time.Duration
}

// Process is one rank's dealings with other jobs.
type Process struct {
	Config
	rank *comm.Process

	opening sync.Mutex // guards own; taken before the engine's lock
	own     contact    // its Port is 0 until the rank listens

	mu        sync.Mutex           // guards the rest; taken after the engine's lock
	numbers   map[tcp.Identity]int // indexes contacts
	contacts  []*contact           // by peer number, less the job's size; only the identity until a communicator has it
	ports     map[string]*tcp.Port // the open ones, by name
	abandoned []int                // peers that may count a tie which this rank does not
}

// Attach lets a rank meet other jobs. Nothing listens until a call needs it.
func Attach(rank *comm.Process, config Config) *Process {
	p := &Process{Config: config, rank: rank, numbers: map[tcp.Identity]int{}}
	rank.Jobs = p
	return p
}

func processOf(c *comm.Comm) *Process { return c.Process().Jobs.(*Process) }
