package comm

import (
	"slices"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/sched"
	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// Process is what the communicators of one rank share. Its exported fields
// are set before the rank's first session opens, and only read from then on.
type Process struct {
	Engine   *engine.Engine
	Arena    *shmem.Arena // nil if no other process shares the host
	Table    *coll.Table  // nil for the built-in one
	World    []int        // the peer numbers of the job's ranks
	HostOf   []int        // the host of each peer number; nil if all are on one
	Crowded  bool         // see coll.Group; all ranks agree
	Survives bool         // the job goes on after a rank has died
	// SharesCores says that a rank which polls keeps another from running, and Directed that a test picks the order of events.
	SharesCores, Directed bool
	// CrossCopies lets windows reach into the memory of the host's other ranks.
	CrossCopies bool
	// HiddenThreads says that threads which Go cannot see may make calls, so that no wait is surely a deadlock. It may be set at any time.
	HiddenThreads atomic.Bool
	Observers     []Observer
	// Checked says that the first of them is the checker.
	Checked bool
	// Noted, unless nil, reports whether an earlier run of the program has printed the checker's note with this key.
	Noted func(key string) bool
	// Touches reports whether a pending operation of any rank in this process uses mem.
	Touches func(mem []byte) bool

	Jobs       Jobs       // set by dynamic.Attach
	Agreements Agreements // set by recovery.Attach

	buffer     bufferSlot             // for the sessions that have none
	lastSpread atomic.Pointer[spread] // a cache, see hostsOf
	counter    atomic.Pointer[Meter]  // see Count
	drawn      atomic.Uint64          // how many fresh contexts
	job        atomic.Uint64          // the job's number, or 0 while no communicator can span jobs
}

// Jobs is what communicators need of dynamic processes.
type Jobs interface {
	// Identity returns the name by which all processes know a peer.
	Identity(peer int) tcp.Identity
	// Peer undoes Identity.
	Peer(id tcp.Identity) int
	// Checks reports whether the job of a communicator's member has the checker.
	Checks(peer int) bool
	// Link returns the intercommunicator of c's group and another, which may be of other jobs.
	// It is collective over c, and only the root calls swap.
	Link(c *Comm, call string, root int, info map[string]string, swap Swap) (*Comm, error)
}

// A Swap takes the message of one group's root to the other's, and returns that one's. Its error names no call.
type Swap func(message []byte) ([]byte, error)

// Agreements is what observers need of a rank's fault-tolerant agreements.
type Agreements interface {
	// Voters returns the members of the agreement whose call waits for a message with this envelope, or nil.
	Voters(envelope match.Key) []int
}

// InOtherJob reports whether a peer belongs to another job. Such peers are numbered after this job's ranks.
func (p *Process) InOtherJob(peer int) bool { return peer >= len(p.World) }

// OpenToJobs is called before the rank first talks to another job. From then on
// its fresh contexts depend on the number of its own, so that they differ from theirs.
func (p *Process) OpenToJobs(own uint64) { p.job.Store(own) }

// MetOtherJobs reports whether OpenToJobs has been called.
func (p *Process) MetOtherJobs() bool { return p.job.Load() != 0 }

func (p *Process) spans(party sched.Party) bool {
	return p.job.Load() != 0 && (slices.ContainsFunc(party.Local, p.InOtherJob) || slices.ContainsFunc(party.Remote, p.InOtherJob))
}

func (p *Process) allCheck(party sched.Party) bool {
	return !slices.ContainsFunc(party.Peers(), func(peer int) bool { return !p.Jobs.Checks(peer) })
}

// worldParty is all the job's ranks.
func (p *Process) worldParty() sched.Party { return sched.Party{Rank: p.Engine.Self(), Local: p.World} }

// JobComm returns a communicator of all the job's ranks for the library's own use.
// It belongs to no session, so no Finalize closes it, and observers do not see it.
func (p *Process) JobComm(context uint64) *Comm {
	c := &Comm{state: newState(p, nil, context, p.worldParty()), session: p.NewScope(nil)}
	c.Hide()
	return c
}
