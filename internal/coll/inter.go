package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// On an intercommunicator, barriers, broadcasts and reductions cross between
// the groups through their leaders, the ranks 0. The phases before and after
// are ordinary collectives of one group.
// Cost: those phases, and one round of n bytes.

func remoteLeader() int { return sched.Remote(0) }

// joinBarriers follows the barrier of each group, and tells it that the other has arrived too.
func joinBarriers(s *sched.Builder, t *team) {
	var signal datatype.Buffer
	if t.me == 0 {
		s.Fence()
		s.Send(signal, remoteLeader())
		s.Recv(signal, remoteLeader())
	}
	binomialBcast(s, t.tree(0), signal)
}

func interBcast(s *sched.Builder, t *team, buf datatype.Buffer, root int) {
	if root == Root {
		s.Send(buf, remoteLeader())
		return
	}
	if t.me == 0 {
		s.Recv(buf, sched.Remote(root))
		s.Fence()
	}
	bcast(s, t, buf, 0)
}

// reduceAndSend reduces within the team, and has its leader send the result to a peer.
func reduceAndSend(s *sched.Builder, t *team, mine datatype.Buffer, peer int) {
	if t.me != 0 {
		reduceTo(s, t, mine, datatype.Buffer{}, 0)
		return
	}
	total := mine
	if t.size > 1 {
		total = s.Scratch(mine.Count, mine.Type)
		reduceTo(s, t, mine, total, 0)
		s.Fence()
	}
	s.Send(total, peer)
}

func interReduce(s *sched.Builder, t *team, mine, result datatype.Buffer, root int) {
	if root == Root {
		s.Recv(result, remoteLeader())
	} else {
		reduceAndSend(s, t, mine, sched.Remote(root))
	}
}

func interAllreduce(s *sched.Builder, t *team, mine, result datatype.Buffer) {
	reduceAndSend(s, t, mine, remoteLeader())
	interBcast(s, t, result, 0)
}

func interReduceScatter(s *sched.Builder, t *team, mine *blocks, result datatype.Buffer) {
	whole := mine.run(0, t.size)
	reduceAndSend(s, t, whole, remoteLeader())
	f := fan{isRoot: t.me == 0, own: result}
	if f.isRoot {
		total := result
		if t.size > 1 {
			total = s.Scratch(whole.Count, whole.Type)
		}
		s.Recv(total, remoteLeader())
		s.Fence()
		f.all = blocks{buf: total.Slice(0, mine.buf.Count), counts: mine.counts}
	}
	f.linear(s, &partners{team: *t, count: t.size})
}
