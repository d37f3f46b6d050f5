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

const kib = 1 << 10

// MaxLinear bounds the algorithms whose root talks to every rank, as that makes two rings resident for each.
const MaxLinear = 64

// builtIn lists each collective's algorithms. The first rule that fits wins, and
// the last fits everything. Bytes are those of one block for Gather, Scatter
// and Alltoall, and of the whole vector elsewhere.
var builtIn = Table{
	Barrier: {{use: linear, Crowding: Crowded, MinRanks: 3, MaxRanks: MaxLinear}, {use: dissemination}},
	Bcast: {
		{use: binomial, MaxBytes: 12 * kib},
		{use: linear, Crowding: Crowded, MinRanks: 3, MaxRanks: MaxLinear, MinBytes: 32*kib + 1}, // past the eager limit
		{use: binomial, Crowding: Crowded}, // cutting it up adds rounds, and no core is free to gain from them
		{use: pipeline, MinRanks: 3, MinShare: 256 * kib},
		{use: scatterAllgather, MinRanks: 8},
		{use: binomial},
	},
	Gather:     fanRules,
	Gatherv:    direct,
	Scatter:    fanRules,
	Scatterv:   direct,
	Allgather:  allgatherRules,
	Allgatherv: allgatherRules,
	Alltoall: {
		{use: bruck, MinRanks: 8, MaxBytes: 256},
		{use: batched, MaxBytes: 32 * kib},
		{use: pairwise},
	},
	Alltoallv: sparseRules,
	Alltoallw: sparseRules,
	Reduce: {
		{use: binomial, MaxBytes: 2 * kib},
		{use: reduceScatterGather, MinRanks: 3},
		{use: binomial},
	},
	Allreduce: {
		{use: linear, Crowding: Crowded, MinRanks: 3, MaxRanks: MaxLinear, MaxBytes: 2 * kib},
		{use: recursiveDoubling, MaxBytes: 2 * kib},
		{use: reduceScatterAllgather, Crowding: Crowded},
		{use: ring, MinRanks: 3, MinShare: 64 * kib},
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
	direct         = []Rule{{use: linear}}
	fanRules       = []Rule{{use: binomial, MinRanks: 8, MaxBytes: 2 * kib}, {use: linear}}
	allgatherRules = []Rule{{use: bruck, MinRanks: 4, MaxBytes: 512 * kib}, {use: ring}}
	// No size is known to all ranks, so pairwise runs only when forced.
	sparseRules        = []Rule{{use: batched}, {use: pairwise}}
	reduceScatterRules = []Rule{
		{use: ring, MaxRanks: 3},
		{use: ring, MinShare: 64 * kib},
		{use: recursiveHalving},
	}
)

// A Table holds the rules of each collective, the built-in ones last. All ranks need the same.
type Table [kinds][]Rule

// NewTable puts rules, which have passed [Rule.Check], before the built-in ones.
// Network names the transport between the job's hosts, and is empty if there is none.
func NewTable(rules []Rule, network string) *Table {
	t := new(Table)
	for _, r := range rules {
		if r.Network == "" || r.Network == network {
			t[r.kind] = append(t[r.kind], r)
		}
	}
	for kind := range kinds {
		t[kind] = append(t[kind], builtIn[kind]...)
	}
	return t
}

// BuiltIn lists the built-in rules of the collectives that have a choice.
func BuiltIn() (rules []Rule) {
	for kind := range kinds {
		for _, r := range builtIn[kind] {
			if r.kind = kind; len(builtIn[kind]) > 1 {
				rules = append(rules, r)
			}
		}
	}
	return rules
}

// Chosen names the algorithm that the table picks for all ranks of g, if the op is commutative.
func (g *Group) Chosen(kind Kind, bytes int) string {
	t := g.team()
	return algorithmNames[t.choose(kind, bytes, true)]
}

// choose picks the algorithm for a call. Its arguments must be equal on all members.
func (t *team) choose(kind Kind, bytes int, commutative bool) algorithm {
	rules := builtIn[kind]
	if t.table != nil {
		rules = t.table[kind]
	}
	// On more than two ranks a ring does not reduce in rank order.
	anyOrder := commutative || t.size <= 2
	for i := range rules {
		if r := &rules[i]; r.fits(t, bytes) && (anyOrder || r.use != ring) {
			return r.use
		}
	}
	return automatic
}
