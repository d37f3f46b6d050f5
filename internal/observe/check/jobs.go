package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/transport/tcp"
)

// A communicator that spans jobs is checked if all of them have the checker. The peer number of a process of
// another job means nothing to any other process, so it is not sent, and nothing to the user, so it is not shown.

// peerShift places such a process's peer number above its rank in its own world. Together they are its rank here.
const peerShift = 32

// rankOf returns the rank by which reports know a peer.
func rankOf(p *comm.Process, peer int) int {
	if !p.InOtherJob(peer) {
		return peer
	}
	return peer<<peerShift | int(p.Jobs.Identity(peer).Rank)
}

// named follows the word "rank" or "root" in a report.
func named(rank int) string {
	if rank>>peerShift > 0 {
		return fmt.Sprintf("%d of another job", uint32(rank))
	}
	return strconv.Itoa(rank)
}

// partnerName is named for a rank that a communicator's calls address.
func partnerName(c *comm.Comm, rank int) string { return named(rankOf(c.Process(), partners(c)[rank])) }

// member writes a result of rankOf, or ProcNull.
func (w writer) member(p *comm.Process, rank int) writer {
	if rank < 0 || !p.MetOtherJobs() {
		return w.flag(false).number(rank)
	}
	if peer := rank >> peerShift; peer > 0 {
		rank = peer
	}
	id := p.Jobs.Identity(rank)
	return w.flag(true).word(id.Job).number(int(id.Rank))
}

func (r *reader) member(p *comm.Process) int {
	if !r.flag() {
		return r.number()
	}
	return rankOf(p, p.Jobs.Peer(tcp.Identity{Job: r.word(), Rank: uint32(r.number())}))
}

// sameLanguage reports whether two calls can be told apart by their names.
func sameLanguage(a, b string) bool {
	return a != comm.UnnamedCall && b != comm.UnnamedCall && strings.HasPrefix(a, "MPI_") == strings.HasPrefix(b, "MPI_")
}
