package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// A scenario is one rank of a communicator of one size, on which conditions are evaluated.
type scenario struct {
	comm       place // if unknown, so is every rank, and size is that of every communicator
	rank, size int
	mayFail    bool             // otherwise every error is nil
	roots      *rootGuesses     // if nil, a comparison of the rank with an unknown value is unknown
	seen       func(comm place) // if not nil, it is told of each Rank
}

// rootGuesses gives each unknown value that a rank is compared with for equality a rank of its own.
type rootGuesses struct {
	keys    []string
	ofCalls []string // the keys of the roots of the function's collectives
}

// An evaluation computes expressions in a scenario. A value that it cannot tell is nil.
type evaluation struct {
	*program
	scenario
	call  *ast.CallExpr // whose callee's result is being computed, or nil
	outer *evaluation   // that of call
	depth int
	loop  *ast.AssignStmt // gives the first values of a loop's variables, or is nil
}

func (ev evaluation) value(e ast.Expr) constant.Value {
	e = ast.Unparen(e)
	if value := ev.info.Types[e].Value; value != nil || e == nil {
		return value
	}
	if ev.depth++; ev.depth > 2*maxDepth {
		return nil
	}
	if v := ev.variable(e); v != nil && ev.call != nil && ev.stable(v) {
		if index := slices.Index(parameters(ev.helper(ev.call).sig), v); index >= 0 {
			return ev.outer.value(ev.argument(ev.call, index))
		}
	}
	if q := ev.queryOf(e); q.method != "" {
		return ev.answer(q)
	}
	switch e := e.(type) {
	case *ast.Ident:
		if a, ok := ev.definition(ev.variable(e)); ok && a.result == 0 {
			return ev.value(a.value)
		}
		for _, a := range ev.firstValues() {
			if ev.variable(a.target) == ev.variable(e) {
				return ev.value(a.value)
			}
		}
		return ev.overridden(e)
	case *ast.SelectorExpr:
		return ev.field(e)
	case *ast.UnaryExpr:
		if x := ev.value(e.X); x != nil && (e.Op == token.NOT || e.Op == token.SUB) {
			return constant.UnaryOp(e.Op, x, 0)
		}
	case *ast.BinaryExpr:
		return ev.binary(e.X, e.Op, e.Y)
	case *ast.CallExpr:
		return ev.result(e)
	}
	return nil
}

// overridden returns the value of a variable that is declared, and then set by one if statement of the same block.
func (ev evaluation) overridden(use *ast.Ident) constant.Value {
	v := ev.variable(use)
	all := ev.assigned[v]
	if v == nil || v.Kind() != types.LocalVar || ev.addressed[v] || len(all) == 0 || len(all) > 2 {
		return nil
	}
	var first constant.Value
	if len(all) == 2 && all[0].target.Pos() == v.Pos() {
		first = ev.value(all[0].value)
	} else if len(all) == 1 && types.Identical(v.Type(), types.Typ[types.Bool]) {
		first = constant.MakeBool(false)
	}
	second := all[len(all)-1]
	guard, ok := ev.parent[ev.parent[second.node]].(*ast.IfStmt)
	if !ok || second.target.Pos() == v.Pos() || ev.parent[second.node] != guard.Body || use.Pos() < guard.End() ||
		ev.parent[guard].Pos() > v.Pos() || !within(use, ev.parent[guard]) {
		return nil
	}
	switch ev.value(guard.Cond) {
	case constant.MakeBool(true):
		return ev.value(second.value)
	case constant.MakeBool(false):
		return first
	}
	return nil
}

// field returns the value of one that is set in one place, from the rank in a communicator of the same struct.
func (ev evaluation) field(e *ast.SelectorExpr) constant.Value {
	v := ev.variable(e)
	if v == nil || !v.IsField() || ev.addressed[v] || len(ev.assigned[v]) != 1 || len(ev.arms(ev.assigned[v][0].node)) > 0 {
		return nil
	}
	a := ev.assigned[v][0]
	var comm place
	there := evaluation{program: ev.program, depth: ev.depth, scenario: scenario{seen: func(seen place) { comm = seen }}}
	there.value(a.value)
	path := ev.sibling(a, comm)
	if path == "" || ev.answer(query{"Rank", ev.ranksOf(ev.placeOfSibling(e, path))}) == nil {
		return nil
	}
	there.scenario = scenario{comm: comm, rank: ev.rank, size: ev.size}
	return there.value(a.value)
}

func (ev evaluation) firstValues() []assignment {
	if ev.loop == nil {
		return nil
	}
	return assignmentsOf(ev.loop)
}

func (ev evaluation) answer(q query) constant.Value {
	for at := &ev; at.call != nil; at = at.outer {
		q.comm = ev.ranksOf(ev.helper(at.call).atCall(at.call, q.comm))
	}
	if ev.seen != nil && q.method == "Rank" && q.comm.known() {
		ev.seen(q.comm)
	}
	switch {
	case q.method == "Size" && ev.size > 0 && (!ev.comm.known() || q.comm == ev.comm):
		return constant.MakeInt64(int64(ev.size))
	case q.method == "Rank" && ev.comm.known() && q.comm == ev.comm:
		return constant.MakeInt64(int64(ev.rank))
	}
	return nil
}

func (ev evaluation) result(call *ast.CallExpr) constant.Value {
	if ev.info.Types[call.Fun].IsType() && isInteger(ev.typeOf(call)) && isInteger(ev.typeOf(call.Args[0])) {
		if x := ev.value(call.Args[0]); x != nil && constant.Sign(x) >= 0 {
			return x
		}
	}
	if fn := ev.callee(call); fn != nil && fn.FullName() == "errors.Is" && !ev.mayFail {
		return constant.MakeBool(false)
	}
	if f := ev.helper(call); f != nil && f.sig.Results().Len() == 1 && len(f.body.List) == 1 && f.soleResult() != nil {
		inner := ev
		inner.call, inner.outer = call, &ev
		return inner.value(f.soleResult())
	}
	return nil
}

func (ev evaluation) binary(left ast.Expr, op token.Token, right ast.Expr) constant.Value {
	x, y := ev.value(left), ev.value(right)
	switch op {
	case token.LAND, token.LOR:
		decisive := constant.MakeBool(op == token.LOR)
		if x == decisive || y == decisive {
			return decisive
		}
	case token.EQL, token.NEQ:
		if !ev.mayFail && (isError(ev.typeOf(left)) && ev.info.Types[right].IsNil() || isError(ev.typeOf(right)) && ev.info.Types[left].IsNil()) {
			return constant.MakeBool(op == token.EQL)
		}
		if y == nil && x != nil {
			y = ev.guessRoot(left, right)
		} else if x == nil && y != nil {
			x = ev.guessRoot(right, left)
		}
	}
	if x == nil || y == nil || x.Kind() != y.Kind() || x.Kind() != constant.Int && x.Kind() != constant.Bool {
		return nil
	}
	switch op {
	case token.EQL, token.NEQ, token.LSS, token.LEQ, token.GTR, token.GEQ:
		return constant.MakeBool(constant.Compare(x, op, y))
	case token.SHL, token.SHR:
		if by, ok := constant.Uint64Val(y); ok && by < 64 {
			return constant.Shift(x, op, uint(by))
		}
		return nil
	case token.QUO, token.REM:
		if constant.Sign(y) == 0 {
			return nil
		}
		if op == token.QUO {
			op = token.QUO_ASSIGN // which asks for integer division
		}
	}
	return constant.BinaryOp(x, op, y)
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

func (ev evaluation) guessRoot(rank, other ast.Expr) constant.Value {
	if ev.roots == nil || ev.queryOf(ast.Unparen(rank)).method != "Rank" || ev.dependsOnRank(other) {
		return nil
	}
	key := ev.key(other)
	// A value that changes may give each rank its turn. Then they all call a collective, but not with one root.
	changes := slices.ContainsFunc(ev.variablesIn(other), func(v *types.Var) bool { return len(ev.assigned[v]) > 1 || ev.inLoop(v) })
	if changes && !slices.Contains(ev.roots.ofCalls, key) {
		return nil
	}
	if !slices.Contains(ev.roots.keys, key) {
		ev.roots.keys = append(ev.roots.keys, key)
	}
	return constant.MakeInt64(int64(slices.Index(ev.roots.keys, key) % ev.size))
}
