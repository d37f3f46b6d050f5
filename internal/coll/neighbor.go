package coll

import (
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// neighborExchange starts all messages to and from a rank's neighbours at
// once. Edges from the rank to itself become copies.
// Cost: one round, and no byte moves twice.
func neighborExchange(s *sched.Builder, n *Neighbors, me int, out, in *blocks) {
	for i, peer := range n.Out {
		if peer >= 0 && peer != me {
			s.Send(out.at(i), peer)
		}
	}
	for turn := range n.In {
		if i := n.arrival(turn); n.In[i] >= 0 && n.In[i] != me {
			s.Recv(in.at(i), n.In[i])
		}
	}
	for from, to := range n.loops(me) {
		move(s, in.at(to), out.at(from))
	}
}

// arrival returns the block whose turn it is to be received. What a rank sends
// down a dimension first, its neighbour gets from above. The order matters when
// both neighbours are one rank, in a periodic dimension of size 1 or 2.
func (n *Neighbors) arrival(turn int) int {
	if n.Cartesian {
		return turn ^ 1
	}
	return turn
}

// loops yields the send and receive block of each edge from a rank to itself.
func (n *Neighbors) loops(me int) func(yield func(from, to int) bool) {
	return func(yield func(from, to int) bool) {
		turn := 0
		for from, peer := range n.Out {
			if peer != me {
				continue
			}
			for turn < len(n.In) && n.In[n.arrival(turn)] != me {
				turn++
			}
			if turn == len(n.In) || !yield(from, n.arrival(turn)) {
				return
			}
			turn++
		}
	}
}

func buildNeighbor(s *sched.Builder, g *Group, c *Call) error {
	n := g.Neighbors
	if n == nil {
		return errs.New(errs.Topology, "%v needs a communicator with a topology", c.Kind)
	}
	out, in := region{peers: n.Out}, region{peers: n.In}
	err := in.divided(receiving, &c.Recv, c.Kind.form(), len(n.In))
	switch {
	case err != nil || len(n.Out) == 0:
	case c.Kind == NeighborAllgather || c.Kind == NeighborAllgatherv:
		out.peers = nil
		err = out.single(sending, &c.Send)
	default:
		err = out.divided(sending, &c.Send, c.Kind.form(), len(n.Out))
	}
	if err != nil {
		return err
	}
	for from, to := range n.loops(g.Rank) {
		if err := checkOwn(out.at(from), in.at(to)); err != nil {
			return err
		}
	}
	if err := checkApart(&out, &in); err != nil {
		return err
	}
	neighborExchange(s, n, g.Rank, &out.blocks, &in.blocks)
	return nil
}
