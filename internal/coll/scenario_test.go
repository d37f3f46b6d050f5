package coll

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/sched"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var (
	word    = datatype.Basic(datatype.KindUint32)
	twoWord = must(word.Contiguous(2))
	strided = must(word.Vector(2, 1, 2))
	ordered = reduce.New(func(in, inout []uint32) {
		for i := range in {
			inout[i] = compose(in[i], inout[i])
		}
	}, false)
)

// compose joins two maps x -> ax+b, each held in the halves of a word. It is associative, but not commutative.
func compose(f, g uint32) uint32 { return (f>>16)*(g>>16)<<16 | ((f>>16)*(g&0xffff)+f&0xffff)&0xffff }

func wordsBuffer(w []uint32) datatype.Buffer {
	return datatype.Buffer{Base: unsafe.Pointer(unsafe.SliceData(w)), Count: len(w), Type: word}
}

// scenario is one collective call on all ranks. Those from size on are the second group of an intercommunicator.
type scenario struct {
	kind             Kind
	table            *Table
	hostOf           func(rank int) int // nil on one host
	size, remoteSize int
	root, count      int
	inPlace          bool
	derived          bool // layouts have holes, and differ between ranks where MPI allows
	ordered          bool // the op is not commutative
	sparse           bool // in the v and w forms, all but a few blocks are empty
	neighbors        func(rank int) *Neighbors

	reductions map[[2]int][]uint32
}

func (sc *scenario) reduces() bool { return sc.kind >= Reduce && sc.kind <= Exscan }

// groups returns the first rank and the size of a rank's group, and of the group that it exchanges with.
func (sc *scenario) groups(rank int) (first, size, otherFirst, otherSize int) {
	switch {
	case sc.remoteSize == 0:
		return 0, sc.size, 0, sc.size
	case rank < sc.size:
		return 0, sc.size, sc.size, sc.remoteSize
	}
	return sc.size, sc.remoteSize, 0, sc.size
}

// In a sparse scenario, one block in sparseness has data.
const sparseness = 61

// data returns the block that a rank sends under a label. Its length in the v forms follows from the salt.
func (sc *scenario) data(rank, label, salt int) []uint32 {
	count := sc.count
	if sc.kind.form() != uniform {
		count *= (salt + 1) % 3
		if sc.sparse && salt%sparseness > 0 {
			return nil
		}
	}
	return sc.fill(rank, label, count)
}

func (sc *scenario) fill(rank, label, count int) []uint32 {
	if sc.derived {
		count *= 2
	}
	block := make([]uint32, count)
	for i := range block {
		block[i] = uint32(((uint64(rank)<<40+uint64(label)<<20+uint64(i)+1)*0x9e3779b97f4a7c15)>>32) | 1<<16
	}
	return block
}

// reduced is the naive reduction of the operands of the ranks from first up to end.
func (sc *scenario) reduced(first, end, count int) []uint32 {
	key := [2]int{first, end}
	if sc.reductions[key] == nil {
		total := sc.fill(end-1, 0, count)
		if end-1 > first {
			for i, left := range sc.reduced(first, end-1, count) {
				if sc.ordered {
					total[i] = compose(left, total[i])
				} else {
					total[i] += left
				}
			}
		}
		sc.reductions[key] = total
	}
	return sc.reductions[key]
}

// reference returns the blocks that a rank gives and must get, by the words of the standard.
func (sc *scenario) reference(rank int) (gives, gets [][]uint32) {
	first, size, other, otherSize := sc.groups(rank)
	one := func(block []uint32) [][]uint32 { return [][]uint32{block} }
	each := func(block func(peer int) []uint32) [][]uint32 {
		all := make([][]uint32, otherSize)
		for i := range all {
			all[i] = block(other + i)
		}
		return all
	}
	own := func(peer int) []uint32 { return sc.data(peer, 0, peer) }
	isRoot, isLeaf := rank == sc.root, sc.remoteSize == 0 || rank >= sc.size
	when := func(significant bool, blocks func() [][]uint32) [][]uint32 {
		if !significant {
			return nil
		}
		return blocks()
	}
	all := func() [][]uint32 { return each(own) }
	mine := func() [][]uint32 { return one(own(rank)) }
	total := func() [][]uint32 { return one(sc.reduced(other, other+otherSize, sc.count)) }
	switch sc.kind {
	case Barrier:
	case Bcast:
		gives, gets = when(isRoot, mine), when(isLeaf && !isRoot, func() [][]uint32 { return one(own(sc.root)) })
	case Gather, Gatherv:
		gives, gets = when(isLeaf, mine), when(isRoot, all)
	case Scatter, Scatterv:
		gives, gets = when(isRoot, all), when(isLeaf, mine)
	case Allgather, Allgatherv:
		gives, gets = mine(), all()
	case Alltoall, Alltoallv, Alltoallw:
		skew := 2
		if sc.inPlace {
			skew = 1
		}
		gives = each(func(peer int) []uint32 { return sc.data(rank, peer, rank+skew*peer) })
		gets = each(func(peer int) []uint32 { return sc.data(peer, rank, peer+skew*rank) })
	case Reduce:
		gives, gets = when(isLeaf, mine), when(isRoot, total)
	case Allreduce:
		gives, gets = mine(), total()
	case Scan:
		gives, gets = mine(), one(sc.reduced(0, rank+1, sc.count))
	case Exscan:
		gives, gets = mine(), when(rank > 0, func() [][]uint32 { return one(sc.reduced(0, rank, sc.count)) })
	case ReduceScatter, ReduceScatterBlock:
		count := sc.count * sc.size * max(sc.remoteSize, 1)
		gives = sc.cut(sc.fill(rank, 0, count), size)
		gets = one(sc.cut(sc.reduced(other, other+otherSize, count), size)[rank-first])
	default:
		return sc.neighborReference(rank)
	}
	return gives, gets
}

// cut divides the vector of a reduce-scatter. In the v form, each odd block takes the items of the one before.
func (sc *scenario) cut(vector []uint32, n int) [][]uint32 {
	parts, each := make([][]uint32, n), len(vector)/n
	for i := range parts {
		parts[i] = vector[i*each : (i+1)*each]
		if sc.kind == ReduceScatter && i%2 == 1 {
			parts[i-1], parts[i] = nil, vector[(i-1)*each:(i+1)*each]
		}
	}
	return parts
}

// neighborReference relies on a peer's block i, or i^1 on a grid, being the one for a rank's block i.
func (sc *scenario) neighborReference(rank int) (gives, gets [][]uint32) {
	n, gathers := sc.neighbors(rank), sc.kind <= NeighborAllgatherv
	block := func(from, i int) []uint32 {
		if gathers {
			i = 0
		}
		return sc.data(from, i, from+i)
	}
	for i := range n.Out {
		if i == 0 || !gathers {
			gives = append(gives, block(rank, i))
		}
	}
	for i, peer := range n.In {
		if n.Cartesian {
			i ^= 1
		}
		if peer < 0 {
			gets = append(gets, slices.Repeat([]uint32{untouched}, len(block(0, 0))))
		} else {
			gets = append(gets, block(peer, i))
		}
	}
	return gives, gets
}

const untouched = 0xeeeeeeee

// memory is one side of a rank's call.
type memory struct {
	Side
	words  []uint32
	places []datatype.Buffer
}

// lay makes room for blocks. Odd ranks place those of a v form backwards, with gaps.
func (sc *scenario) lay(rank int, blocks [][]uint32) memory {
	if blocks == nil {
		return memory{Side: Side{Buffer: datatype.Buffer{Count: -1}}} // not significant, so never looked at
	}
	layouts := []*datatype.Type{word}
	if sc.derived {
		if layouts = []*datatype.Type{strided, word, twoWord}; sc.reduces() {
			layouts = layouts[:1]
		}
	}
	n, backwards := len(blocks), len(blocks) > 1 && rank%2 == 1 && sc.kind.form() != uniform && !sc.reduces()
	m := memory{places: make([]datatype.Buffer, n), Side: Side{Counts: make([]int, n), Types: make([]*datatype.Type, n)}}
	if backwards {
		m.Displs = make([]int, n)
	}
	for i := range n {
		t := layouts[rank%len(layouts)]
		unit := t.Extent()
		if backwards {
			i = n - 1 - i
		}
		if sc.kind.form() == typed {
			t, unit = layouts[(rank+i)%len(layouts)], 1
		}
		if backwards {
			m.Limit += t.Extent()
			m.Displs[i] = m.Limit / unit
		}
		if m.Types[i] = t; len(blocks[i]) > 0 {
			m.Counts[i] = 4 * len(blocks[i]) / t.Size()
		}
		m.places[i] = datatype.Buffer{Offset: m.Limit, Count: m.Counts[i], Type: t}
		m.Limit += m.Counts[i] * t.Extent()
	}
	m.words = slices.Repeat([]uint32{untouched}, m.Limit/4+1)
	m.Buffer = datatype.Buffer{Base: wordsBuffer(m.words).Base, Count: m.Counts[0], Type: m.Types[0]}
	return m
}

// store puts blocks at their places from first on, in words that are laid out like m's.
func (m *memory) store(words []uint32, first int, blocks [][]uint32) {
	for i, block := range blocks {
		if len(block) == 0 {
			continue
		}
		place := m.places[first+i]
		place.Base = wordsBuffer(words).Base
		datatype.Copy(place, wordsBuffer(block))
	}
}

// call returns a rank's arguments, the words that it may write, and what they must become.
func (sc *scenario) call(rank int) (c Call, got, want []uint32) {
	gives, gets := sc.reference(rank)
	out, in := sc.lay(rank, gives), sc.lay(rank, gets)
	out.store(out.words, 0, gives)
	scatters := sc.kind == ReduceScatter || sc.kind == ReduceScatterBlock
	c = Call{Kind: sc.kind, Root: sc.root, Op: reduce.Sum, InPlace: sc.inPlace && (!sc.kind.rooted() || rank == sc.root)}
	if sc.ordered {
		c.Op = ordered
	}
	if scatters {
		in.Counts = out.Counts
	}
	switch {
	case !c.InPlace:
	case sc.kind == Scatter || sc.kind == Scatterv:
		in, gets = sc.lay(rank, nil), nil
	case sc.reduces():
		out.places[0].Count = in.Count
		in, out = out, sc.lay(rank, nil)
	case sc.kind >= Alltoall:
		in, out = out, sc.lay(rank, nil)
	default:
		in.store(in.words, rank, gives)
		out = sc.lay(rank, nil)
	}
	if c.Send, c.Recv = out.Side, in.Side; sc.kind == Bcast && rank == sc.root {
		c.Recv = out.Side
	}
	switch {
	case sc.remoteSize == 0 || rank >= sc.size:
	case rank == sc.root:
		c.Root = Root
	default:
		c.Root = ProcNull
	}
	want = slices.Clone(in.words)
	in.store(want, 0, gets)
	return c, in.words, want
}

// simulate builds and runs all schedules, and compares every rank's memory, holes included, with the reference.
func (sc *scenario) simulate(s *sched.Builder) (*simulator, error) {
	n := sc.size + sc.remoteSize
	sim := &simulator{hazards: n < 100}
	sc.reductions = map[[2]int][]uint32{}
	got, want := make([][]uint32, n), make([][]uint32, n)
	for rank := range n {
		first, size, other, otherSize := sc.groups(rank)
		g := Group{Rank: rank - first, Size: size, Table: sc.table}
		if sc.remoteSize > 0 {
			g.RemoteSize = otherSize
		}
		if sc.hostOf != nil {
			g.Hosts = NewHosts(rank, size, sc.hostOf)
		}
		if sc.neighbors != nil {
			g.Neighbors = sc.neighbors(rank)
		}
		var c Call
		c, got[rank], want[rank] = sc.call(rank)
		s.Reset()
		if err := Build(s, &g, &c); err != nil {
			return nil, fmt.Errorf("rank %d: %w", rank, err)
		}
		sim.add(s, c.Send.Base, c.Recv.Base, globalRanks(first, other))
	}
	if err := sim.run(); err != nil {
		return nil, err
	}
	for rank := range n {
		for i, w := range want[rank] {
			if got[rank][i] != w {
				return nil, fmt.Errorf("rank %d has %#x in word %d, want %#x", rank, got[rank][i], i, w)
			}
		}
	}
	return sim, nil
}

// grid is a Cartesian topology of rows that are periodic, and columns that are not.
func grid(size, width int) func(int) *Neighbors {
	return func(rank int) *Neighbors {
		row := rank - rank%width
		peers := []int{row + (rank+width-1)%width, row + (rank+1)%width, rank - width, rank + width}
		if peers[3] >= size {
			peers[3] = ProcNull
		}
		return &Neighbors{In: peers, Out: peers, Cartesian: true}
	}
}

// graph is a directed topology with a double edge and a loop.
func graph(size int) func(int) *Neighbors {
	return func(rank int) *Neighbors {
		n := new(Neighbors)
		for _, d := range []int{1, 0, 3, 1} {
			n.Out, n.In = append(n.Out, (rank+d)%size), append(n.In, (rank+3*size-d)%size)
		}
		return n
	}
}

// globalRanks numbers a schedule's peers, given the first ranks of the local and the remote group.
func globalRanks(local, remote int) func(peer int) int {
	return func(peer int) int {
		if rank, isRemote := sched.SplitPeer(peer); isRemote {
			return remote + rank
		}
		return local + peer
	}
}
