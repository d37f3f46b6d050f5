package coll

import "github.com/tutti-mpi/tutti/internal/datatype"

// Footprint is what a call means, whatever the algorithm: the memory that it
// uses on this rank, and the blocks on which ranks must agree.
type Footprint struct {
	// Reads is never written. Memory that is used in place is among the Writes.
	Reads, Writes []datatype.Buffer
	// Common has the same type signatures on all ranks where it is not nil.
	Common []datatype.Buffer
	// The blocks in Out for a partner match, in order, those that it has In from this rank.
	Out, In []Block
}

// Block is the data for one partner, or from one. On an intercommunicator that is a remote rank.
type Block struct {
	Partner int
	datatype.Buffer
}

// Reduces reports whether the collective has an op.
func (k Kind) Reduces() bool { return k >= Reduce && k <= Exscan }

// Rooted reports whether the collective has a root.
func (k Kind) Rooted() bool { return k.rooted() }

// Footprint describes a call that Build has accepted.
func (c *Call) Footprint(g *Group) (f Footprint) {
	switch {
	case c.Kind == Barrier || c.Kind.rooted() && c.Root == ProcNull:
	case c.Kind == Bcast && g.isRoot(c.Root):
		f.Common, f.Reads = one(c.Recv.Buffer), one(c.Recv.Buffer)
	case c.Kind == Bcast:
		f.Common, f.Writes = one(c.Recv.Buffer), one(c.Recv.Buffer)
	case c.Kind == Gather || c.Kind == Gatherv:
		f = c.gatherFootprint(g, &c.Send, &c.Recv)
	case c.Kind == Scatter || c.Kind == Scatterv:
		f = c.gatherFootprint(g, &c.Recv, &c.Send)
		f.Reads, f.Writes, f.Out, f.In = f.Writes, f.Reads, f.In, f.Out
	case c.Kind <= Alltoallw:
		f = c.exchangeFootprint(g)
	case c.Kind == ReduceScatter || c.Kind == ReduceScatterBlock:
		f = c.reduceScatterFootprint(g)
	case c.Kind.Reduces():
		f = c.reductionFootprint(g)
	default:
		f = c.neighborFootprint(g.Neighbors)
	}
	return f
}

func one(b datatype.Buffer) []datatype.Buffer { return []datatype.Buffer{b} }

// memory returns the n blocks of a side, as one buffer if they are uniform.
func (side *Side) memory(f form, n int) []datatype.Buffer {
	if f == uniform {
		return one(side.Slice(0, side.Count*n))
	}
	b, all := side.blocks(f), make([]datatype.Buffer, n)
	for i := range all {
		all[i] = b.at(i)
	}
	return all
}

// forEach gives each of n partners its block of a side, or the whole side if it is single.
func (side *Side) forEach(f form, n int, single bool) []Block {
	b, all := side.blocks(f), make([]Block, n)
	for i := range all {
		if all[i] = (Block{i, side.Buffer}); !single {
			all[i].Buffer = b.at(i)
		}
	}
	return all
}

func (c *Call) gatherFootprint(g *Group, own, all *Side) (f Footprint) {
	form, n, isRoot := c.Kind.form(), g.partners().count, g.isRoot(c.Root)
	if !c.InPlace && c.Root != Root {
		if f.Reads = one(own.Buffer); isRoot || form != uniform {
			f.Out = []Block{{c.Root, own.Buffer}}
		}
	}
	switch {
	case isRoot && form == uniform:
		f.Writes, f.Common = all.memory(form, n), one(all.Buffer)
		if f.Out != nil {
			f.In = []Block{{g.Rank, all.Buffer}}
		}
	case isRoot:
		f.Writes, f.In = all.memory(form, n), all.forEach(form, n, false)
		if c.InPlace {
			f.Out = f.In[g.Rank:][:1]
		}
	case form == uniform:
		f.Common = one(own.Buffer)
	}
	return f
}

func (c *Call) exchangeFootprint(g *Group) (f Footprint) {
	form, n, single := c.Kind.form(), g.partners().count, c.Kind == Allgather || c.Kind == Allgatherv
	f.Writes = c.Recv.memory(form, n)
	switch {
	case c.InPlace:
	case single:
		f.Reads = one(c.Send.Buffer)
	default:
		f.Reads = c.Send.memory(form, n)
	}
	if g.RemoteSize > 0 || !single && form != uniform {
		if f.In = c.Recv.forEach(form, n, false); c.InPlace {
			f.Out = f.In
		} else {
			f.Out = c.Send.forEach(form, n, single)
		}
		return f
	}
	mine := c.Recv.Buffer
	if f.Common = one(mine); form != uniform {
		f.Common, mine = f.Writes, f.Writes[g.Rank]
	}
	if !c.InPlace {
		f.Out, f.In = []Block{{g.Rank, c.Send.Buffer}}, []Block{{g.Rank, mine}}
	}
	return f
}

func (c *Call) reductionFootprint(g *Group) (f Footprint) {
	if f.Common = one(c.Recv.Buffer); !c.InPlace && (c.Kind != Reduce || c.Root != Root) {
		f.Common, f.Reads = one(c.Send.Buffer), one(c.Send.Buffer)
	}
	if c.InPlace || (c.Kind != Reduce || g.isRoot(c.Root)) && (c.Kind != Exscan || g.Rank > 0) {
		f.Writes = one(c.Recv.Buffer)
	}
	return f
}

func (c *Call) reduceScatterFootprint(g *Group) (f Footprint) {
	input := c.Send
	if c.InPlace {
		input = c.Recv
	}
	input.Count, input.Counts, input.Displs = c.Recv.Count, c.Recv.Counts, nil
	b := input.blocks(c.Kind.form())
	whole := one(b.run(0, g.Size))
	if f.Common, f.Writes = whole, whole; !c.InPlace {
		f.Reads, f.Writes = whole, one(c.Recv.Slice(0, b.at(g.Rank).Count))
	}
	if c.Kind == ReduceScatter && g.RemoteSize == 0 {
		f.Common = input.memory(counted, g.Size)
	}
	return f
}

func (c *Call) neighborFootprint(n *Neighbors) (f Footprint) {
	form, single := c.Kind.form(), c.Kind == NeighborAllgather || c.Kind == NeighborAllgatherv
	for i, b := range c.Send.forEach(form, len(n.Out), single) {
		if b.Partner = n.Out[i]; b.Partner < 0 {
			continue
		}
		if f.Out = append(f.Out, b); !single || f.Reads == nil {
			f.Reads = append(f.Reads, b.Buffer)
		}
	}
	in := c.Recv.forEach(form, len(n.In), false)
	for turn := range in {
		if i := n.arrival(turn); n.In[i] >= 0 {
			f.In, f.Writes = append(f.In, Block{n.In[i], in[i].Buffer}), append(f.Writes, in[i].Buffer)
		}
	}
	return f
}
