package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A search looks for a path from the start of an operation to a mistake, on which nothing may have ended the operation.
//
// It cannot tell whether two conditions go together. So where a start is itself conditional, a branch
// counts only if both of its ways lead to a mistake, and a conditional end counts as an end.
type search struct {
	*function
	start    ast.Node            // nil for the function's entry, from where no branch can be chosen freely
	ends     func(ast.Node) bool // the node may end the operation, or take it out of sight
	wrong    func(ast.Node) bool // the node is the mistake
	leaving  bool                // so is a return that is no failure
	single   bool                // what ends it would end no other operation
	cautious bool                // the operation may be void on some ranks, and any condition may tell which
	blind    func(ast.Node) bool // if not nil: past the node, a mistake cannot be told
}

// find returns the mistake, or nil.
func (s search) find() ast.Node {
	courses := []*course{s.course(scenario{size: 4})}
	if comms := s.branchedOn(); len(comms) > 0 && !s.cautious {
		courses = s.job(comms[0], nil)
	} else if s.start != nil {
		courses[0] = s.course(scenario{})
	}
	for _, c := range courses {
		if mistake := s.findOn(c); mistake != nil {
			return mistake
		}
	}
	return nil
}

func (s search) findOn(c *course) ast.Node {
	g := s.flow()
	first, index := g.blocks[0], -1
	if s.start != nil {
		if first, index = g.locate(s.start); !c.reached[first] {
			return nil
		}
	}
	mistakes := map[*cfg.Block]ast.Node{} // those that follow from the top of a block
	follow := func(b *cfg.Block, nodes []ast.Node) ast.Node {
		for _, n := range nodes {
			switch {
			case s.start != nil && s.ends(n):
				return nil
			case s.wrong(n):
				return n
			case s.blind != nil && s.blind(n):
				return nil
			}
		}
		if s.leaving && g.succeeds(b) {
			return b.Return()
		}
		ways, all := s.ways(b, c)
		var mistake ast.Node
		for _, next := range slices.Backward(ways) {
			if mistakes[next] != nil {
				mistake = mistakes[next]
			} else if all {
				return nil
			}
		}
		return mistake
	}
	open := slices.DeleteFunc(slices.Clone(g.blocks), func(b *cfg.Block) bool { return !c.reached[b] || s.endsBefore(b, c) })
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(open) {
			if mistakes[b] == nil {
				mistakes[b] = follow(b, b.Nodes)
				changed = changed || mistakes[b] != nil
			}
		}
	}
	return follow(first, first.Nodes[index+1:])
}

// ways returns the successors of b that count, and whether all of them must lead to a mistake.
func (s search) ways(b *cfg.Block, c *course) (ways []*cfg.Block, all bool) {
	ways = c.next(b)
	if doomed := s.flow().doomed; !doomed[b] {
		ways = slices.DeleteFunc(slices.Clone(ways), func(next *cfg.Block) bool { return doomed[next] })
	}
	if len(ways) < 2 {
		return ways, false
	}
	br := s.branchOf(b)
	free := s.start != nil && !s.cautious && within(br.statement, s.certainArm(c))
	switch {
	case isLoop(br.statement):
		if !free && s.start != nil && !within(s.start, br.statement) && slices.ContainsFunc(headOf(br.statement), s.dependsOnRank) {
			return ways[1:], false // it may be empty on the ranks that start
		}
		return ways, false
	case s.start == nil || br.left == nil:
		return ways, true
	case s.repeatedGuard(br) >= 0:
		return ways[s.repeatedGuard(br):][:1], false
	case br.statement.Pos() < s.start.Pos() && s.usualWay(br) >= 0:
		return ways[s.usualWay(br):][:1], false
	}
	return ways, !free || br.statement.End() < s.start.Pos()
}

// certainArm returns the largest part of the function in which reaching the start takes no undecided branch.
func (s search) certainArm(c *course) ast.Node {
	for _, a := range s.arms(s.start) {
		if isLoop(a.statement) || !s.isDecided(a.statement, c) {
			return a.body
		}
	}
	return s.body
}

func (f *function) isDecided(statement ast.Node, c *course) bool {
	return !slices.ContainsFunc(f.flow().blocks, func(b *cfg.Block) bool {
		return c.reached[b] && len(c.next(b)) == 2 && f.branchOf(b).statement == statement
	})
}

// repeatedGuard returns the way that a branch takes if the start is under the same lasting condition, or -1.
func (s search) repeatedGuard(br branch) int {
	if br.right != nil || !s.lasts(br.left) {
		return -1
	}
	for _, a := range s.arms(s.start) {
		if guard, ok := a.statement.(*ast.IfStmt); ok && s.key(guard.Cond) == s.key(br.left) {
			return slices.Index([]ast.Node{guard.Body, guard.Else}, a.body)
		}
	}
	return -1
}

// lasts reports whether e has one value throughout the function.
func (s search) lasts(e ast.Expr) bool {
	return !contains(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			return s.queryOf(n).method == ""
		case *ast.IndexExpr, *ast.StarExpr, *ast.UnaryExpr:
			return true
		case *ast.Ident:
			v := s.variable(n)
			return v != nil && (v.IsField() || !s.stable(v) || s.inLoop(v))
		}
		return false
	})
}

func (p *program) inLoop(v *types.Var) bool {
	return slices.ContainsFunc(p.assigned[v], func(a assignment) bool {
		return isLoop(a.node) || isLoop(p.parent[a.node]) || slices.ContainsFunc(p.arms(a.node), func(a arm) bool { return isLoop(a.statement) })
	})
}

// usualWay returns the way that a test of a loop's variable for one value takes on the other turns, or -1.
func (s search) usualWay(br branch) int {
	test, ok := ast.Unparen(br.left).(*ast.BinaryExpr)
	if !ok || br.right != nil || test.Op != token.EQL && test.Op != token.NEQ || s.hasEnd(br.statement) {
		return -1
	}
	counts := func(e ast.Expr) bool {
		return slices.ContainsFunc(s.assigned[s.variable(e)], func(a assignment) bool { return isLoop(a.node) || isLoop(s.parent[a.node]) })
	}
	if !counts(test.X) && !counts(test.Y) {
		return -1
	}
	return slices.Index([]token.Token{token.NEQ, token.EQL}, test.Op)
}

func (s search) hasEnd(statement ast.Node) bool {
	return slices.ContainsFunc(s.flow().blocks, func(b *cfg.Block) bool {
		return slices.ContainsFunc(b.Nodes, func(n ast.Node) bool { return within(n, statement) && !within(s.start, n) && s.ends(n) })
	})
}

// endsBefore reports whether b follows a statement that may be trusted to end the operation whenever that is needed.
func (s search) endsBefore(b *cfg.Block, c *course) bool {
	switch b.Kind {
	case cfg.KindIfDone, cfg.KindSwitchDone, cfg.KindSelectDone:
		return s.start != nil && !within(s.start, b.Stmt) && !s.isDecided(b.Stmt, c) && s.hasEnd(b.Stmt) && !s.isOnlyEnd(b.Stmt)
	case cfg.KindForDone, cfg.KindRangeDone:
		return s.start != nil && s.hasEnd(b.Stmt) && !s.startsEachTurn(b.Stmt, c)
	}
	return false
}

// isOnlyEnd reports whether all that ends the operation is under one plain if, in the block of its start.
// Then no other condition can make up for that one.
func (s search) isOnlyEnd(statement ast.Node) bool {
	guard, ok := statement.(*ast.IfStmt)
	if !ok || !s.single || s.cautious || guard.Else != nil || !slices.Equal(s.arms(guard), s.arms(s.start)) || guard.Pos() < s.start.Pos() {
		return false
	}
	return !slices.ContainsFunc(s.flow().blocks, func(b *cfg.Block) bool {
		return slices.ContainsFunc(b.Nodes, func(n ast.Node) bool { return !within(n, guard.Body) && s.ends(n) })
	})
}

func (s search) startsEachTurn(loop ast.Node, c *course) bool {
	body := s.certainArm(c)
	return s.parent[body] == loop && !contains(body, func(n ast.Node) bool {
		_, jumps := n.(*ast.BranchStmt)
		return jumps && n.Pos() < s.start.Pos()
	})
}

// surelyRuns reports whether f reaches n on some rank, whichever way its other conditions go, unless it fails.
func (f *function) surelyRuns(n ast.Node) bool {
	return search{function: f, wrong: func(outer ast.Node) bool { return within(n, outer) }}.find() != nil
}
