package check

import (
	"fmt"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// A place is a position in the order of a communicator's collectives, of its persistent ones, or of its agreements.
type place struct {
	context    uint64
	persistent bool
	agreement  bool
	number     uint64
}

// creation is the kind of a collective that is none of package coll's, and is known by its way or its name.
const creation coll.Kind = 255

// A record is one rank's collective call, as another rank gets to see it.
type record struct {
	place
	caller
	peer        int    // from which it has come
	object      string // the name of the communicator, file or window
	kind        coll.Kind
	way         int // of an access to a file
	blocking    bool
	split       bool
	promise     comm.Assert // those of a Fence that all ranks must make
	cancellable bool
	root        int // as rankOf has it, or ProcNull if the caller need not know it
	op          string
	common      []signature // empty if the rank has no part in the data
	group       int         // the first member of its own group, if it has shares
	shares      []signature // of a ReduceScatter between groups: the blocks, on which only its own group must agree
	edge                    // with the rank that sees the record
}

// An edge is the blocks, other than empty ones, that a rank sends to another and expects from it.
type edge struct{ out, in []signature }

func newRecord(o *operation, f *coll.Footprint) *record {
	e := o.event
	r := &record{
		place: place{e.Comm.Context(), e.Persistent, e.Agreement > 0, e.Place + e.Agreement}, caller: o.caller, object: e.Comm.Title(),
		kind: creation, way: e.Way, blocking: e.Blocking, split: e.Split,
		promise: e.Promise & (comm.NoPrecede | comm.NoSucceed), cancellable: e.Comm.Origin("").Ctx != nil, root: comm.ProcNull, group: comm.ProcNull,
	}
	a := e.Args
	if a == nil {
		return r
	}
	r.kind = a.Kind
	if a.Kind.Rooted() && a.Root == comm.Root {
		r.root = o.rank
	} else if a.Kind.Rooted() && a.Root >= 0 {
		r.root = rankOf(e.Comm.Process(), partners(e.Comm)[a.Root])
	}
	for _, buf := range f.Common {
		s := signatureOf(buf)
		s.raw = s.raw && !a.Kind.Reduces()
		r.common = append(r.common, s)
	}
	if local, remote := e.Comm.Members(); a.Kind == coll.ReduceScatter && len(remote) > 0 {
		r.group = rankOf(e.Comm.Process(), local[0])
		whole := f.Common[0]
		for _, count := range a.Recv.Counts[:len(local)] {
			r.shares = append(r.shares, signatureOf(whole.Slice(0, count)))
		}
	}
	if a.Kind.Reduces() && r.common != nil {
		r.op = a.Op.String()
		if !a.Op.Commutative() {
			r.op += ", not commutative"
		}
	}
	return r
}

// head encodes all but the edge, which follows it.
func (r *record) head(p *comm.Process) writer {
	return make(writer, 0, 128).number(askRecord).word(r.context).flag(r.persistent).flag(r.agreement).word(r.number).caller(r.caller).text(r.object).
		number(int(r.kind)).number(r.way).flag(r.blocking).flag(r.split).number(int(r.promise)).flag(r.cancellable).member(p, r.root).text(r.op).signatures(r.common).
		member(p, r.group).signatures(r.shares)
}

func (r *reader) record(p *comm.Process, from int) *record {
	theirs := &record{
		place{r.word(), r.flag(), r.flag(), r.word()}, r.caller(), from, r.text(),
		coll.Kind(r.number()), r.number(), r.flag(), r.flag(), comm.Assert(r.number()), r.flag(), r.member(p), r.text(), r.signatures(),
		r.member(p), r.signatures(), edge{r.signatures(), r.signatures()},
	}
	theirs.rank = rankOf(p, from)
	return theirs
}

func (w writer) signatures(all []signature) writer {
	w = w.number(len(all))
	for _, s := range all {
		w = w.signature(s)
	}
	return w
}

func (r *reader) signatures() (all []signature) {
	for range r.length() {
		all = append(all, r.signature())
	}
	return all
}

func (r *record) where() string {
	if r.agreement {
		return fmt.Sprintf("agreement %d on %s", r.number, r.object)
	}
	if r.persistent {
		return fmt.Sprintf("persistent collective %d on %s", r.number, r.object)
	}
	return fmt.Sprintf("collective %d on %s", r.number, r.object)
}

// disagreement compares two calls at one place, and returns nil if they match.
func disagreement(a, b *record) *finding {
	found := func(broken *rule, says func(*record) string) *finding {
		return &finding{broken, a.where(), []string{a.side(says(a)), b.side(says(b))}}
	}
	switch nothing := func(*record) string { return "" }; {
	case !a.sameKind(b):
		return found(otherKind, nothing)
	case a.split != b.split:
		return found(splitAgainstWhole, nothing)
	case a.blocking != b.blocking:
		return found(otherForm, nothing)
	case a.promise != b.promise:
		return found(otherPromise, (*record).saysPromise)
	case a.root != b.root && (a.root >= 0 && b.root >= 0 || a.root == b.rank || b.root == a.rank):
		return found(otherRoot, (*record).saysRoot)
	case a.common == nil || b.common == nil:
		return nil
	case a.op != b.op:
		return found(otherOp, func(r *record) string { return "has op " + errs.Say(r.op) })
	}
	if broken, i := firstDifference(a.common, b.common); broken != nil {
		return found(broken, func(r *record) string { return "has " + describe(r.common, i) })
	}
	if broken, i := firstDifference(a.shares, b.shares); broken != nil && a.group == b.group {
		return found(broken, func(r *record) string { return "has " + describe(r.shares, i) })
	}
	return nil
}

func (r *record) sameKind(other *record) bool {
	return r.kind == other.kind && r.way == other.way &&
		(r.kind != creation || r.way > 0 || r.call == other.call || !sameLanguage(r.call, other.call))
}

func (r *record) saysPromise() string {
	return errs.Say(map[comm.Assert]string{
		0: "asserts neither NoPrecede nor NoSucceed", comm.NoPrecede: "asserts NoPrecede", comm.NoSucceed: "asserts NoSucceed",
		comm.NoPrecede | comm.NoSucceed: "asserts NoPrecede and NoSucceed",
	}[r.promise])
}

func (r *record) saysRoot() string {
	if r.root < 0 {
		return "passes ProcNull"
	}
	return "has root " + named(r.root)
}

// misfit compares the blocks that one call sends with those that another expects of it.
func misfit(from, to *record, sent, expected []signature) *finding {
	broken, i := firstDifference(sent, expected)
	if broken == nil {
		return nil
	}
	return &finding{broken, from.where(), []string{
		from.side(fmt.Sprintf("sends %s to rank %s", describe(sent, i), named(to.rank))),
		to.side(fmt.Sprintf("expects %s from rank %s", describe(expected, i), named(from.rank))),
	}}
}

func firstDifference(a, b []signature) (broken *rule, index int) {
	for i := range max(len(a), len(b)) {
		switch x, y := at(a, i), at(b, i); {
		case x.bytes != y.bytes && (x.count != y.count || x.item == y.item):
			return otherSize, i
		case x.bytes != y.bytes || !x.sameTypes(y):
			return otherType, i
		}
	}
	return nil, 0
}

func at(blocks []signature, i int) signature {
	if i < len(blocks) {
		return blocks[i]
	}
	return signature{}
}

func describe(blocks []signature, i int) string {
	if len(blocks) > 1 {
		return fmt.Sprintf("%v in block %d", at(blocks, i), i)
	}
	return at(blocks, i).String()
}
