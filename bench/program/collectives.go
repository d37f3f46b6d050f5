package program

import "strings"

// collective has all ranks make one call, and complete it if it only starts.
func (b *builder) collective(op string) {
	root := b.random.IntN(b.ranks)
	c := call{op: op, peer: root}
	name, persistent := strings.CutSuffix(op, "_init")
	name, nonblocking := strings.CutPrefix(name, "i")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "_own"), "v")
	b.begin(op, b.ranks, 1)
	for rank := range b.ranks {
		switch {
		case persistent:
			b.addSetup(rank, c)
			b.add(rank, call{op: "startall"}, call{op: "wait"})
		case nonblocking:
			b.add(rank, c, call{op: "wait"})
		default:
			b.add(rank, c)
		}
		b.model(name, rank, root)
	}
}

// model records what a collective leaves on a rank.
func (b *builder) model(name string, rank, root int) {
	switch {
	case name == "bcast" && rank != root:
		b.receives(rank, 0, root, 0)
	case name == "scatter":
		b.receives(rank, 0, root, rank)
	case name == "allreduce", name == "reduce" && rank == root:
		b.receivesSum(rank, 0, b.ranks, 0)
	case name == "reduce_scatter", name == "reduce_scatter_block":
		b.receivesSum(rank, 0, b.ranks, rank)
	case name == "scan":
		b.receivesSum(rank, 0, rank+1, 0)
	case name == "exscan":
		b.receivesSum(rank, 0, rank, 0)
	case name == "allgather", name == "gather" && rank == root:
		for sender := range b.ranks {
			b.receives(rank, sender, sender, 0)
		}
	case name == "alltoall":
		for sender := range b.ranks {
			b.receives(rank, sender, sender, rank)
		}
	case name == "neighbor_allgather":
		b.receives(rank, 0, b.left(rank), 0)
		b.receives(rank, 1, b.right(rank), 0)
	}
}

func allreduce(b *builder) {
	b.collective(b.pick("allreduce", "allreduce", "allreduce", "allreduce_own", "iallreduce", "allreduce_init"))
}

func rooted(b *builder) {
	b.collective(b.pick("bcast", "bcast", "ibcast", "reduce", "reduce_own", "ireduce", "gather", "gatherv", "scatter", "scatterv"))
}

func everyToEvery(b *builder) {
	b.collective(b.pick("allgather", "allgatherv", "iallgather", "alltoall", "alltoallv", "ialltoall", "reduce_scatter", "reduce_scatter_block"))
}

func prefix(b *builder) { b.collective(b.pick("scan", "exscan")) }

func barrier(b *builder) {
	b.n = 1
	b.collective(b.pick("barrier", "ibarrier"))
}

func neighbors(b *builder) {
	b.comm = ringComm
	b.collective("neighbor_allgather")
}

// overlapped shifts a message round the ring while a reduction is under way.
func overlapped(b *builder) {
	b.begin("iallreduce+sendrecv", 2, 2)
	end := b.completion()
	for rank := range b.ranks {
		exchange := call{op: "sendrecv", peer: b.right(rank), source: b.left(rank), tag: b.tag, block: 1}
		b.add(rank, call{op: "iallreduce"}, exchange, call{op: end})
		b.receivesSum(rank, 0, b.ranks, 0)
		b.receives(rank, 1, b.left(rank), 1)
	}
}

// newComm makes a communicator, reduces on it and frees it, as a library's entry point might.
func newComm(b *builder) {
	op := b.pick("comm_dup", "comm_split")
	b.begin(op, 1, 20)
	b.addToAll(call{op: op})
	for rank := range b.ranks {
		b.receivesSum(rank, 0, b.ranks, 0)
	}
}
