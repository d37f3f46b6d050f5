package coll

type algorithm uint8

const (
	automatic algorithm = iota
	batched
	binomial
	bruck
	dissemination
	linear
	pairwise
	pipeline
	recursiveDoubling
	recursiveHalving
	reduceScatterAllgather
	reduceScatterGather
	ring
	scatterAllgather
)

var algorithmNames = [...]string{
	batched:                "batched",
	binomial:               "binomial",
	bruck:                  "bruck",
	dissemination:          "dissemination",
	linear:                 "linear",
	pairwise:               "pairwise",
	pipeline:               "pipeline",
	recursiveDoubling:      "recursive_doubling",
	recursiveHalving:       "recursive_halving",
	reduceScatterAllgather: "reduce_scatter_allgather",
	reduceScatterGather:    "reduce_scatter_gather",
	ring:                   "ring",
	scatterAllgather:       "scatter_allgather",
}

// rule says when to use an algorithm. A limit of zero does not apply.
type rule struct {
	use                algorithm
	minRanks, maxRanks int
	minBytes, maxBytes int
	minShare           int  // of bytes for each rank
	crowded            bool // only where ranks share cores
	unordered          bool // on more than two ranks, it needs a commutative op
}

const kib = 1 << 10

// maxCrowd bounds the algorithms whose root talks to every rank, as that makes two rings resident for each.
const maxCrowd = 64

// table lists each collective's algorithms. The first rule that fits wins, and
// the last fits everything. Bytes are those of one block for Gather, Scatter
// and Alltoall, and of the whole vector elsewhere.
var table = [kinds][]rule{
	Barrier: {{use: linear, crowded: true, minRanks: 3, maxRanks: maxCrowd}, {use: dissemination}},
	Bcast: {
		{use: binomial, maxBytes: 12 * kib},
		{use: linear, crowded: true, minRanks: 3, maxRanks: maxCrowd, minBytes: 32*kib + 1}, // past the eager limit
		{use: binomial, crowded: true},                                                      // cutting it up adds rounds, and no core is free to gain from them
		{use: pipeline, minRanks: 3, minShare: 256 * kib},
		{use: scatterAllgather, minRanks: 8},
		{use: binomial},
	},
	Gather:     fanRules,
	Gatherv:    direct,
	Scatter:    fanRules,
	Scatterv:   direct,
	Allgather:  allgatherRules,
	Allgatherv: allgatherRules,
	Alltoall: {
		{use: bruck, minRanks: 8, maxBytes: 256},
		{use: batched, maxBytes: 32 * kib},
		{use: pairwise},
	},
	Alltoallv: sparseRules,
	Alltoallw: sparseRules,
	Reduce: {
		{use: binomial, maxBytes: 2 * kib},
		{use: reduceScatterGather, minRanks: 3},
		{use: binomial},
	},
	Allreduce: {
		{use: linear, crowded: true, minRanks: 3, maxRanks: maxCrowd, maxBytes: 2 * kib},
		{use: recursiveDoubling, maxBytes: 2 * kib},
		{use: reduceScatterAllgather, crowded: true},
		{use: ring, minRanks: 3, minShare: 64 * kib, unordered: true},
		{use: reduceScatterAllgather},
	},
	ReduceScatter:      reduceScatterRules,
	ReduceScatterBlock: reduceScatterRules,
	Scan:               {{use: recursiveDoubling}},
	Exscan:             {{use: recursiveDoubling}},
	NeighborAllgather:  direct,
	NeighborAllgatherv: direct,
	NeighborAlltoall:   direct,
	NeighborAlltoallv:  direct,
	NeighborAlltoallw:  direct,
}

var (
	direct         = []rule{{use: linear}}
	fanRules       = []rule{{use: binomial, minRanks: 8, maxBytes: 2 * kib}, {use: linear}}
	allgatherRules = []rule{{use: bruck, minRanks: 4, maxBytes: 512 * kib}, {use: ring}}
	// No size is known to all ranks, so pairwise runs only when forced.
	sparseRules        = []rule{{use: batched}, {use: pairwise}}
	reduceScatterRules = []rule{
		{use: ring, maxRanks: 3, unordered: true},
		{use: ring, minShare: 64 * kib, unordered: true},
		{use: recursiveHalving},
	}
)

// choose picks the algorithm for a call. Its arguments must be equal on all members.
func (t *team) choose(kind Kind, bytes int, commutative bool) algorithm {
	rules := table[kind]
	anyOrder := commutative || t.size <= 2
	if t.forced != nil {
		for i := range rules {
			if r := &rules[i]; r.use == t.forced.use[kind] && (anyOrder || !r.unordered) {
				return r.use
			}
		}
	}
	for i := range rules {
		if r := &rules[i]; (anyOrder || !r.unordered) && (t.crowded || !r.crowded) && r.fits(t.size, bytes) {
			return r.use
		}
	}
	return automatic
}

func (r *rule) fits(ranks, bytes int) bool {
	return ranks >= r.minRanks && (r.maxRanks == 0 || ranks <= r.maxRanks) &&
		bytes >= r.minBytes && (r.maxBytes == 0 || bytes <= r.maxBytes) && bytes >= r.minShare*ranks
}
