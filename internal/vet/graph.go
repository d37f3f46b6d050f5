package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// A graph is the control flow of a function.
type graph struct {
	blocks []*cfg.Block
	doomed map[*cfg.Block]bool // every path from it fails
}

func (f *function) flow() *graph {
	if f.graph != nil {
		return f.graph
	}
	f.graph = &graph{doomed: map[*cfg.Block]bool{}} // a recursive call finds it empty
	blocks := cfg.New(f.body, func(call *ast.CallExpr) bool { return !f.neverReturns(call) }).Blocks
	for _, b := range blocks {
		if loop, ok := b.Stmt.(*ast.RangeStmt); ok && b.Kind == cfg.KindRangeBody {
			for _, a := range assignmentsOf(loop) {
				b.Nodes = slices.Insert(b.Nodes, 0, ast.Node(&ast.AssignStmt{Lhs: []ast.Expr{a.target}, Tok: loop.Tok, Rhs: []ast.Expr{&ast.BadExpr{}}}))
			}
		}
		f.graph.doomed[b] = len(b.Succs) == 0 && (b.Return() == nil || f.fails(b))
	}
	for changed := true; changed; {
		changed = false
		for _, b := range blocks {
			if !f.graph.doomed[b] && len(b.Succs) > 0 && !slices.ContainsFunc(b.Succs, func(next *cfg.Block) bool { return !f.graph.doomed[next] }) {
				f.graph.doomed[b], changed = true, true
			}
		}
	}
	f.graph.blocks = blocks
	return f.graph
}

func (g *graph) succeeds(b *cfg.Block) bool { return len(b.Succs) == 0 && !g.doomed[b] }

// locate returns the block that runs n, and the index there of the node that holds it.
func (g *graph) locate(n ast.Node) (*cfg.Block, int) {
	for _, b := range g.blocks {
		if i := slices.IndexFunc(b.Nodes, func(outer ast.Node) bool { return within(n, outer) }); i >= 0 && b.Live {
			return b, i
		}
	}
	return nil, 0
}

var (
	endsProgram = pattern(`^(Abort|Exit|FailNow|Fatal.*|Goexit|Kill|Panic.*|Skip|SkipNow|Skipf)$`)
	makesError  = pattern(`^(New|.*Err.*|Wrap.*|Cause)$`)
	complains   = pattern(`^(Error.*|Fail|Revoke|Usage)$`)
)

func (p *program) neverReturns(call *ast.CallExpr) bool {
	if f := p.helper(call); f != nil {
		return !f.returnsError() && f.alwaysFails() && !slices.ContainsFunc(f.flow().blocks, func(b *cfg.Block) bool { return b.Live && b.Return() != nil })
	}
	fn := p.callee(call)
	return p.builtin(call) == "panic" || fn != nil && endsProgram().MatchString(fn.Name())
}

func (f *function) alwaysFails() bool {
	g := f.flow()
	return len(g.blocks) > 0 && g.doomed[g.blocks[0]]
}

func (f *function) returnsError() bool {
	results := f.sig.Results()
	return results.Len() > 0 && isError(results.At(results.Len()-1).Type())
}

// fails reports whether a block's return gives up, after which it does not matter what is left undone.
func (f *function) fails(b *cfg.Block) bool {
	results := b.Return().Results
	if !f.returnsError() {
		var last constant.Value
		if len(results) > 0 {
			last = f.info.Types[results[len(results)-1]].Value
		}
		arms := f.arms(b.Return())
		isExitCode := last != nil && last.Kind() == constant.Int && constant.Sign(last) != 0 &&
			len(arms) > 0 && !slices.ContainsFunc(headOf(arms[0].statement), f.dependsOnRank)
		return last == constant.MakeBool(false) || isExitCode || len(arms) > 0 && slices.ContainsFunc(b.Nodes, func(n ast.Node) bool {
			return slices.ContainsFunc(callsIn(n), f.isComplaint)
		})
	}
	v := f.sig.Results().At(f.sig.Results().Len() - 1)
	if len(results) > 0 {
		last := ast.Unparen(results[len(results)-1])
		if v = f.variable(last); v == nil || v.Kind() == types.PackageVar {
			return f.isFailure(last)
		}
	}
	if f.isSingledOut(b.Return(), v) {
		return true
	}
	for _, n := range slices.Backward(b.Nodes) {
		for _, a := range assignmentsOf(n) {
			if f.variable(a.target) == v {
				return a.value != nil && f.isFailure(a.value)
			}
		}
	}
	a, ok := f.definition(v)
	return ok && f.isFailure(a.value)
}

// isSingledOut reports whether ret is in a branch that tests or receives the error v, as those of errors.As and of a select do.
func (p *program) isSingledOut(ret *ast.ReturnStmt, v *types.Var) bool {
	arms := p.arms(ret)
	if len(arms) == 0 {
		return false
	}
	switch body := arms[0].body.(type) {
	case *ast.CommClause:
		return body.Comm != nil && p.mentions(body.Comm, v)
	case *ast.CaseClause:
		s, ok := arms[0].statement.(*ast.SwitchStmt)
		if ok && s.Tag != nil && p.variable(s.Tag) == v {
			return len(body.List) > 0 && !p.info.Types[body.List[0]].IsNil()
		}
	}
	return slices.ContainsFunc(headOf(arms[0].statement), func(head ast.Node) bool {
		return slices.ContainsFunc(callsIn(head), func(call *ast.CallExpr) bool { return p.mentions(call, v) })
	})
}

func (p *program) isComplaint(call *ast.CallExpr) bool {
	fn := p.callee(call)
	return fn != nil && (complains().MatchString(fn.Name()) || fn.Pkg() != nil && fn.Pkg().Path() == "log") ||
		len(call.Args) > 0 && types.ExprString(call.Args[0]) == "os.Stderr"
}

// isFailure reports whether e looks like an error that is not nil.
func (p *program) isFailure(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		v := p.variable(e)
		return !p.info.Types[e].IsNil() && (v == nil || v.Kind() == types.PackageVar)
	}
	if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isError(p.typeOf(arg)) && p.isFailure(arg) }) {
		return true // it wraps one
	}
	if f := p.helper(call); f != nil {
		return f.alwaysFails()
	}
	fn := p.callee(call)
	if fn != nil && fn.FullName() == "errors.Join" {
		return slices.ContainsFunc(call.Args, p.isFailure)
	}
	return p.isPrimitive(call) || fn != nil && !isAPI(fn) && makesError().MatchString(fn.Name())
}

// A branch is the choice at the end of a block with two successors. The first is taken if left equals right.
type branch struct {
	statement   ast.Node
	left, right ast.Expr // right is nil for true; both are for a choice that has no condition
}

func (p *program) branchOf(b *cfg.Block) branch {
	last := func() ast.Expr { return b.Nodes[len(b.Nodes)-1].(ast.Expr) }
	switch s := b.Succs[0].Stmt.(type) {
	case *ast.IfStmt:
		return branch{s, s.Cond, nil}
	case *ast.ForStmt:
		return branch{s, s.Cond, nil}
	case *ast.CaseClause, *ast.CommClause:
		statement := p.parent[p.parent[s]]
		if s, ok := statement.(*ast.SwitchStmt); ok {
			return branch{s, last(), s.Tag}
		}
		return branch{statement: statement}
	default:
		return branch{statement: s}
	}
}

// decide returns the index of the successor that a block takes in a scenario, or -1 if it may take either.
func (p *program) decide(b *cfg.Block, in scenario) int {
	ev := evaluation{program: p, scenario: in}
	var taken constant.Value
	br := p.branchOf(b)
	switch s := br.statement.(type) {
	case *ast.RangeStmt:
		if n := ev.value(s.X); n != nil && n.Kind() == constant.Int && constant.Sign(n) <= 0 {
			return 1
		}
	case *ast.ForStmt: // only its first test can be told
		ev.loop, _ = s.Init.(*ast.AssignStmt)
		ev.mayFail, ev.roots = true, nil
		if ev.value(s.Cond) == constant.MakeBool(false) {
			return 1
		}
	default:
		if br.right != nil {
			taken = ev.binary(br.right, token.EQL, br.left)
		} else if br.left != nil {
			taken = ev.value(br.left)
		}
	}
	switch taken {
	case constant.MakeBool(true):
		return 0
	case constant.MakeBool(false):
		return 1
	}
	return -1
}

// A course is the graph as one scenario can run it.
type course struct {
	scenario
	decided map[*cfg.Block]int // the successors that are sure to be taken
	reached map[*cfg.Block]bool
}

func (f *function) course(in scenario) *course {
	c := &course{scenario: in, decided: map[*cfg.Block]int{}}
	for _, b := range f.flow().blocks {
		if len(b.Succs) == 2 && b.Live {
			if taken := f.decide(b, in); taken >= 0 {
				c.decided[b] = taken
			}
		}
	}
	c.reached = c.reach(f.flow().blocks[:1], func(*cfg.Block) bool { return true })
	return c
}

func (c *course) next(b *cfg.Block) []*cfg.Block {
	if taken, ok := c.decided[b]; ok {
		return b.Succs[taken : taken+1]
	}
	return b.Succs
}

// reach returns the blocks that follow from the given ones, those included, by way of allowed blocks alone.
func (c *course) reach(from []*cfg.Block, allowed func(*cfg.Block) bool) map[*cfg.Block]bool {
	reached := map[*cfg.Block]bool{}
	for todo := slices.Clone(from); len(todo) > 0; todo = todo[1:] {
		if b := todo[0]; !reached[b] && allowed(b) {
			reached[b] = true
			todo = append(todo, c.next(b)...)
		}
	}
	return reached
}

// branchedOn returns the communicators whose ranks are in f's conditions.
func (f *function) branchedOn() (comms []place) {
	f.course(scenario{seen: func(comm place) {
		if !slices.Contains(comms, comm) {
			comms = append(comms, comm)
		}
	}})
	return comms
}

// maxSize is the largest communicator that is tried.
const maxSize = 12

// job returns the courses of all ranks of comm. Its size is the least that brings out the most of f's code and of
// the differences between its ranks, which is the size that f was written for, as far as f tells.
func (f *function) job(comm place, roots *rootGuesses) (best []*course) {
	bestScore := -1
	for size := 2; size <= maxSize; size++ {
		var ranks []*course
		for rank := range size {
			ranks = append(ranks, f.course(scenario{comm: comm, rank: rank, size: size, roots: roots}))
		}
		score := 0
		for _, b := range f.flow().blocks {
			if len(b.Nodes) > 0 && !f.flow().doomed[b] && slices.ContainsFunc(ranks, func(c *course) bool { return c.reached[b] }) {
				score += len(f.flow().blocks)
			}
			if slices.ContainsFunc(ranks, func(c *course) bool { return !slices.Equal(c.next(b), ranks[0].next(b)) }) {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = ranks, score
		}
	}
	return best
}
