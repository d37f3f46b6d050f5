package abi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/group"
)

var groups = table[comm.Group]{kind: groupKind, predefined: [maxPredefined]*comm.Group{mpiGroupEmpty: {}}}

func (*Call) group(h handle) comm.Group { return *groups.get(h) }

func newGroup(g comm.Group) handle {
	if g.Size() == 0 {
		return mpiGroupEmpty
	}
	return groups.add(&g)
}

func (*Call) freeGroup(p address) {
	if p.handle() == mpiGroupEmpty { // which constructors return
		p.set(mpiGroupNull)
	} else {
		groups.free(p, mpiGroupNull)
	}
}

func (c *Call) groupOf(of interface{ members(string) *comm.Comm }, result address) {
	result.set(newGroup(must(of.members(c.name()).Group(c.name()))))
}

func (c *Call) remoteGroup(of *communicator, result address) {
	result.set(newGroup(must(of.core.RemoteGroup(c.name()))))
}

func (*Call) groupSize(g comm.Group, result ints) { result.set(g.Size()) }

func (*Call) groupRank(g comm.Group, result ints) { result.set(g.Rank()) }

func (*Call) compareGroups(a, b comm.Group, result ints) { result.set(int(a.Compare(b))) }

func (c *Call) translateRanks(from comm.Group, n int, ranks ints, to comm.Group, result ints) {
	result.write(must(from.TranslateRanks(c.name(), ranks.read(length(n)), to)), n)
}

func (*Call) combineGroups(combine func(a, b comm.Group) comm.Group, a, b comm.Group, result address) {
	result.set(newGroup(combine(a, b)))
}

type picker func(g comm.Group, call string, ranges []group.Range) (comm.Group, error)

func (c *Call) pickRanks(pick picker, g comm.Group, n int, ranks ints, result address) {
	result.set(newGroup(must(pick(g, c.name(), group.Singles(ranks.read(length(n)))))))
}

func (c *Call) pickRanges(pick picker, g comm.Group, n int, triples ints, result address) {
	ranges := each(array[[3]int32](triples.at, length(n)), func(r [3]int32) group.Range {
		return group.Range{First: int(r[0]), Last: int(r[1]), Stride: int(r[2])}
	})
	result.set(newGroup(must(pick(g, c.name(), ranges))))
}

// length checks that of a list which is no count of data.
func length(n int) int {
	if n < 0 {
		fail(errs.Arg, "the length %d is negative", n)
	}
	return n
}
