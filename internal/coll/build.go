package coll

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// Build checks the arguments of c, and adds this rank's steps to s. It keeps
// neither c nor its slices. After an error, s has no new steps.
func Build(s *sched.Builder, g *Group, c *Call) error {
	if c.Kind.rooted() {
		if err := checkRoot(g, c.Root); err != nil || c.Root == ProcNull {
			return err
		}
	}
	if c.InPlace {
		if err := checkInPlace(g, c); err != nil {
			return err
		}
	}
	switch c.Kind {
	case Barrier:
		buildBarrier(s, g)
		return nil
	case Bcast:
		return buildBcast(s, g, c)
	case Gather, Gatherv, Scatter, Scatterv:
		return buildFan(s, g, c)
	case Allgather, Allgatherv:
		return buildAllgather(s, g, c)
	case Alltoall, Alltoallv, Alltoallw:
		return buildAlltoall(s, g, c)
	case Reduce, Allreduce, Scan, Exscan:
		return buildReduction(s, g, c)
	case ReduceScatter, ReduceScatterBlock:
		return buildReduceScatter(s, g, c)
	case NeighborAllgather, NeighborAllgatherv, NeighborAlltoall, NeighborAlltoallv, NeighborAlltoallw:
		return buildNeighbor(s, g, c)
	default:
		return errs.New(errs.Arg, "%v is not a collective", c.Kind)
	}
}

func buildBarrier(s *sched.Builder, g *Group) {
	if g.Hosts != nil {
		g.Hosts.barrier(s, g.Table)
		return
	}
	t := g.team()
	barrier(s, &t)
	if g.RemoteSize > 0 {
		joinBarriers(s, &t)
	}
}

func buildBcast(s *sched.Builder, g *Group, c *Call) error {
	buf := c.Recv.Buffer
	if err := c.Recv.checkBuffer("broadcast", buf); err != nil {
		return err
	}
	s.AgreeOnLength(buf.Size())
	t := g.team()
	switch {
	case g.RemoteSize > 0:
		interBcast(s, &t, buf, c.Root)
	case g.Hosts != nil:
		g.Hosts.bcast(s, g.Table, buf, c.Root)
	default:
		bcast(s, &t, buf, c.Root)
	}
	return nil
}

// buildFan builds the gathers and scatters, which are mirror images.
func buildFan(s *sched.Builder, g *Group, c *Call) error {
	var out, in region
	f, p := fan{inward: c.Kind == Gather || c.Kind == Gatherv, root: c.Root}, g.partners()
	own, ownSide, ownName, all, allSide, allName := &out, &c.Send, sending, &in, &c.Recv, receiving
	if !f.inward {
		own, ownSide, ownName, all, allSide, allName = all, allSide, allName, own, ownSide, ownName
	}
	if !c.InPlace && c.Root != Root {
		if err := own.single(ownName, ownSide); err != nil {
			return err
		}
		f.own = own.buf
	}
	if f.isRoot = g.isRoot(c.Root); f.isRoot {
		if err := all.divided(allName, allSide, c.Kind.form(), p.count); err != nil {
			return err
		}
		if err := checkPair(&p, &out, &in, c.InPlace); err != nil {
			return err
		}
		if f.all = all.blocks; c.InPlace {
			f.own = all.at(p.me)
		}
	}
	f.run(s, &p, c.Kind)
	return nil
}

// checkPair checks the two sides of a call against each other.
func checkPair(p *partners, out, in *region, inPlace bool) error {
	if !inPlace && !p.remote {
		if err := checkOwn(out.at(p.me), in.at(p.me)); err != nil {
			return err
		}
	}
	return checkApart(out, in)
}

// checkExchange checks a call in which every rank has a block for each partner, or one for all.
func checkExchange(p *partners, c *Call, out, in *region) error {
	err := in.divided(receiving, &c.Recv, c.Kind.form(), p.count)
	switch {
	case err != nil || c.InPlace:
	case c.Kind == Allgather || c.Kind == Allgatherv:
		err = out.single(sending, &c.Send)
	default:
		err = out.divided(sending, &c.Send, c.Kind.form(), p.count)
	}
	if err != nil {
		return err
	}
	return checkPair(p, out, in, c.InPlace)
}

func buildAllgather(s *sched.Builder, g *Group, c *Call) error {
	var out, in region
	p := g.partners()
	if err := checkExchange(&p, c, &out, &in); err != nil {
		return err
	}
	switch {
	case p.remote:
		pairwiseExchange(s, &p, &out.blocks, &in.blocks, batch, false)
	case c.InPlace:
		allgather(s, &p.team, c.Kind, in.at(p.me), &in.blocks)
	default:
		allgather(s, &p.team, c.Kind, out.buf, &in.blocks)
	}
	return nil
}

func buildAlltoall(s *sched.Builder, g *Group, c *Call) error {
	var out, in region
	p := g.partners()
	if err := checkExchange(&p, c, &out, &in); err != nil {
		return err
	}
	if c.InPlace {
		alltoall(s, &p, c.Kind, &in.blocks, &in.blocks)
	} else {
		alltoall(s, &p, c.Kind, &out.blocks, &in.blocks)
	}
	return nil
}

func buildReduction(s *sched.Builder, g *Group, c *Call) error {
	gives, gets := true, true
	switch c.Kind {
	case Reduce:
		gives, gets = c.Root != Root, g.isRoot(c.Root)
	case Scan, Exscan:
		if g.RemoteSize > 0 {
			return errs.New(errs.Comm, "%v is not defined on an intercommunicator", c.Kind)
		}
		gets = c.Kind == Scan || g.Rank > 0 || c.InPlace
	}
	mine, result := c.Recv.Buffer, datatype.Buffer{}
	if gets {
		result = c.Recv.Buffer
		if err := c.Recv.checkBuffer(receiving, result); err != nil {
			return err
		}
	}
	if gives && !c.InPlace {
		mine = c.Send.Buffer
		if err := c.Send.checkBuffer(sending, mine); err != nil {
			return err
		}
		if gets {
			if err := checkOwn(mine, result); err != nil {
				return err
			}
			if err := checkOperands(mine, result); err != nil {
				return err
			}
		}
	}
	if err := bind(s, c, mine); err != nil {
		return err
	}
	s.AgreeOnLength(mine.Size())
	if mine.Size() == 0 {
		mine, result = empty, empty
	}
	t := g.team()
	switch {
	case c.Kind == Allreduce && g.Hosts.serves(s):
		g.Hosts.allreduce(s, g.Table, mine, result)
	case c.Kind == Reduce && g.Hosts.serves(s):
		g.Hosts.reduce(s, g.Table, mine, result, c.Root)
	case c.Kind == Allreduce && g.RemoteSize == 0:
		allreduce(s, &t, mine, result)
	case c.Kind == Allreduce:
		interAllreduce(s, &t, mine, result)
	case c.Kind == Reduce && g.RemoteSize == 0:
		reduceTo(s, &t, mine, result, c.Root)
	case c.Kind == Reduce:
		interReduce(s, &t, mine, result, c.Root)
	case c.Kind == Scan:
		doublingScan(s, &t, mine, result)
	default:
		doublingExscan(s, &t, mine, result)
	}
	finishAverage(s, g, c.Kind, result)
	return nil
}

// finishAverage divides this rank's result, if it has one, by the number of ranks whose terms are in it.
func finishAverage(s *sched.Builder, g *Group, kind Kind, result datatype.Buffer) {
	if !s.Op.Averages() || result.Size() == 0 {
		return
	}
	terms := g.Size
	switch {
	case g.RemoteSize > 0:
		terms = g.RemoteSize
	case kind == Scan:
		terms = g.Rank + 1
	case kind == Exscan:
		terms = g.Rank
	}
	if terms > 1 {
		s.Fence() // the sum may still be on its way in or out
		s.Divide(result, terms)
	}
}

// checkOperands checks a reduction's input against its result.
func checkOperands(mine, result datatype.Buffer) error {
	switch {
	case result.Size() == 0:
		return nil
	case mine.Type != result.Type:
		return errs.New(errs.Type, "a reduction has one datatype, but sends %v and receives %v", mine.Type, result.Type)
	case spanOf(mine).meets(spanOf(result)):
		return errOverlap()
	}
	return nil
}

// bind gives the schedule its operation. An empty buffer of no type needs none.
func bind(s *sched.Builder, c *Call, mine datatype.Buffer) (err error) {
	if mine.Type != nil {
		s.Op, err = c.Op.Bind(mine.Type)
	}
	return err
}

func buildReduceScatter(s *sched.Builder, g *Group, c *Call) error {
	input, name := c.Send, sending
	if c.InPlace {
		input, name = c.Recv, receiving
	}
	input.Count, input.Counts, input.Displs = c.Recv.Count, c.Recv.Counts, nil
	var mine region
	if err := mine.divided(name, &input, c.Kind.form(), g.Size); err != nil {
		return err
	}
	result, whole := c.Recv.Buffer, mine.run(0, g.Size)
	result.Count = mine.at(g.Rank).Count
	if err := c.Recv.checkBuffer(receiving, result); err != nil {
		return err
	}
	if !c.InPlace {
		if err := checkOperands(whole, result); err != nil {
			return err
		}
	}
	if err := bind(s, c, whole); err != nil {
		return err
	}
	if mine.counts != nil {
		s.AgreeOnCounts(mine.counts, mine.buf.Size())
	} else {
		s.AgreeOnLength(result.Size())
	}
	if whole.Size() == 0 {
		mine.blocks, result = blocks{buf: empty}, empty
	}
	t := g.team()
	if g.RemoteSize > 0 {
		interReduceScatter(s, &t, &mine.blocks, result)
	} else {
		reduceScatter(s, &t, c.Kind, &mine.blocks, result, c.InPlace)
	}
	finishAverage(s, g, c.Kind, result)
	return nil
}
