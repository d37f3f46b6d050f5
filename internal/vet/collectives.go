package vet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// possibleCollectives returns the stems of those that n may make, also through the functions that it hands to others.
func (p *program) possibleCollectives(n ast.Node) (stems []string, opaque bool) {
	for n := range ast.Preorder(n) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		s := p.summaryOf(call)
		stems = append(stems, s.Possible...)
		opaque = opaque || s.Opaque || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			_, literal := ast.Unparen(arg).(*ast.FuncLit)
			_, callable := p.typeOf(arg).Underlying().(*types.Signature)
			return callable && !literal
		})
	}
	slices.Sort(stems)
	return slices.Compact(stems), opaque
}

func (f *function) sureCollectives() (all []sureCollective) {
	for _, call := range f.calls {
		for _, made := range f.summaryOf(call).Sure {
			var ok bool
			made.Handle, ok = f.operandOf(f.ranksOf(f.placeOfOperand(call, made.Handle)))
			if ok && !slices.Contains(all, made) && f.allRanksRun(call, made.Stem) {
				all = append(all, made)
			}
		}
	}
	return all
}

// allRanksRun reports whether every rank surely runs a call, or another with a collective of that stem.
func (f *function) allRanksRun(call *ast.CallExpr, stem string) bool {
	s := search{function: f, wrong: func(n ast.Node) bool { return f.surelyMakes(n, stem) }}
	b, _ := f.flow().locate(call)
	return b != nil && !f.flow().doomed[b] && s.findOn(f.course(scenario{size: 4})) != nil
}

// checkCollectives reports each that one rank of its communicator reaches, while another passes it by with nothing in its stead.
func (f *function) checkCollectives() {
	calls := slices.DeleteFunc(slices.Clone(f.calls), func(call *ast.CallExpr) bool { return len(f.summaryOf(call).Sure) == 0 })
	if len(calls) == 0 {
		return
	}
	roots := new(rootGuesses)
	for _, call := range calls {
		if fn := f.api(call); fn != nil {
			if root := f.argument(call, parameterNamed(fn, "root")); root != nil {
				roots.ofCalls = append(roots.ofCalls, f.key(root))
			}
		}
	}
	for _, comm := range f.branchedOn() {
		if f.isCalledBySome(comm) {
			continue
		}
		ranks := f.job(comm, roots)
		for _, call := range calls {
			for _, made := range f.summaryOf(call).Sure {
				if handle := f.placeOfOperand(call, made.Handle); f.involves(handle, comm, len(ranks)) || f.isPassedTogether(handle, comm) {
					f.checkCollective(call, made, ranks)
				}
			}
		}
	}
}

// isCalledBySome reports whether a caller keeps some ranks of comm out of f. They may make its collectives elsewhere.
func (f *function) isCalledBySome(comm place) bool {
	return slices.ContainsFunc(f.callers(), func(call *ast.CallExpr) bool {
		caller, theirs := f.enclosing(call), f.ranksOf(f.atCall(call, comm))
		if caller == nil || !slices.Contains(caller.branchedOn(), theirs) {
			return false
		}
		at, _ := caller.flow().locate(call)
		return slices.ContainsFunc(caller.job(theirs, new(rootGuesses)), func(c *course) bool { return !c.reached[at] })
	})
}

// isPassedTogether reports whether a caller of f passes a handle and a communicator whose ranks all belong to that.
func (f *function) isPassedTogether(handle, comm place) bool {
	return slices.ContainsFunc(f.callers(), func(call *ast.CallExpr) bool {
		return f.involves(f.atCall(call, handle), f.ranksOf(f.atCall(call, comm)), 0)
	})
}

// involves reports whether all ranks of comm, which has the given size, belong to a handle.
func (p *program) involves(handle, comm place, size int) bool {
	if handle = p.ranksOf(handle); !handle.known() {
		return false
	}
	// A grid may leave out the last ranks, but hardly the second.
	if from, how := p.source(handle, maxDepth); how == reordered && from == comm && size == 2 {
		return true
	}
	for range maxDepth {
		if comm == handle {
			return true
		}
		from, how := p.source(comm, maxDepth)
		if how == unrelated || !from.known() {
			break
		}
		comm = from
	}
	return false
}

func (f *function) checkCollective(call *ast.CallExpr, made sureCollective, ranks []*course) {
	g := f.flow()
	at, _ := g.locate(call)
	if g.doomed[at] {
		return
	}
	for _, caller := range ranks {
		for _, other := range ranks {
			if !caller.reached[at] || other.reached[at] || !slices.ContainsFunc(g.blocks, func(b *cfg.Block) bool { return other.reached[b] && g.succeeds(b) }) {
				continue
			}
			if fork := f.fork(at, caller, other); fork != nil && !f.hasMatch(at, made.Stem, fork, caller, other) {
				what := made.Name + " is collective"
				if f.api(call) == nil {
					what = fmt.Sprintf("%s calls the collective %s", f.name(call), made.Name)
				}
				text := fmt.Sprintf("%s, but the condition on line %d lets only some ranks reach it", what, f.line(f.branchOf(fork).condition()))
				f.unmatched = append(f.unmatched, unmatched{f, call, made.Stem, ranks[0].reached[at], text})
				return
			}
		}
	}
}

// An unmatched collective has no match within its function.
type unmatched struct {
	in      *function
	call    *ast.CallExpr
	stem    string
	onFirst bool // rank 0 reaches it
	text    string
}

// reportUnmatched leaves out the pairs in which one function is rank 0's side, and another that of the rest.
func (p *program) reportUnmatched() {
	for _, u := range p.unmatched {
		if !slices.ContainsFunc(p.unmatched, func(other unmatched) bool {
			return other.stem == u.stem && other.onFirst != u.onFirst && other.in != u.in && u.in.goesWith(other.in)
		}) {
			p.report(u.call, "collective", "%s", u.text)
		}
	}
}

// goesWith reports whether two functions are methods of one type, or have a caller in common.
func (f *function) goesWith(other *function) bool {
	if a, b := f.sig.Recv(), other.sig.Recv(); a != nil && b != nil && types.Identical(a.Type(), b.Type()) {
		return true
	}
	return slices.ContainsFunc(f.callers(), func(call *ast.CallExpr) bool {
		return slices.ContainsFunc(other.callers(), func(otherCall *ast.CallExpr) bool { return f.enclosing(call) == f.enclosing(otherCall) })
	})
}

func (br branch) condition() ast.Node {
	if br.left == nil {
		return br.statement
	}
	return br.left
}

// fork returns the last block that both ranks share on the caller's way to a block of its own.
func (f *function) fork(at *cfg.Block, caller, other *course) *cfg.Block {
	for _, b := range f.flow().blocks {
		if len(b.Succs) == 2 && caller.reached[b] && other.reached[b] && caller.alone(b, other)[at] {
			return b
		}
	}
	return nil
}

// hasMatch reports whether the other rank may make a collective with the stem in place of the caller's.
func (f *function) hasMatch(at *cfg.Block, stem string, fork *cfg.Block, caller, other *course) bool {
	caller, other = f.withFailures(caller), f.withFailures(other)
	notFork := func(b *cfg.Block) bool { return b != fork }
	instead, afterwards := other.reach(other.next(fork), notFork), caller.reach([]*cfg.Block{at}, notFork)
	return slices.ContainsFunc(f.flow().blocks, func(b *cfg.Block) bool {
		return other.reached[b] && slices.ContainsFunc(b.Nodes, func(n ast.Node) bool {
			stems, opaque := f.possibleCollectives(n)
			switch {
			case !opaque && !slices.Contains(stems, stem):
				return false
			case !caller.reached[b]:
				return !f.isMatchedNearby(b, stem, fork, caller, other)
			case instead[b] && !afterwards[b]:
				return true
			}
			return !opaque && f.underUnknownRankTest(n, other)
		})
	})
}

func (f *function) withFailures(c *course) *course {
	in := c.scenario
	in.mayFail = true
	return f.course(in)
}

// isMatchedNearby reports whether a block of the other rank has its own fork, past which the caller makes such a collective too.
func (f *function) isMatchedNearby(b *cfg.Block, stem string, except *cfg.Block, caller, other *course) bool {
	fork := f.fork(b, other, caller)
	if fork == nil || fork == except {
		return false
	}
	beyondExcept := caller.alone(except, other)
	for b := range caller.alone(fork, other) {
		if !beyondExcept[b] && slices.ContainsFunc(b.Nodes, func(n ast.Node) bool { return f.surelyMakes(n, stem) }) {
			return true
		}
	}
	return false
}

func (p *program) surelyMakes(n ast.Node, stem string) bool {
	return slices.ContainsFunc(callsIn(n), func(call *ast.CallExpr) bool {
		return slices.ContainsFunc(p.summaryOf(call).Sure, func(made sureCollective) bool { return made.Stem == stem })
	})
}

// alone returns the blocks that c runs after a fork, until it meets the other again.
func (c *course) alone(fork *cfg.Block, other *course) map[*cfg.Block]bool {
	return c.reach(c.next(fork), func(b *cfg.Block) bool { return !other.reached[b] })
}

func (f *function) underUnknownRankTest(n ast.Node, c *course) bool {
	return slices.ContainsFunc(f.arms(n), func(a arm) bool {
		return !f.isDecided(a.statement, c) && slices.ContainsFunc(headOf(a.statement), f.dependsOnRank)
	})
}
