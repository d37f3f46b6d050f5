package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// A query is a value that is the Rank or the Size of a communicator.
type query struct {
	method string
	comm   place
}

// queryOf returns the zero query for any other value.
func (p *program) queryOf(e ast.Expr) query {
	if call, ok := e.(*ast.CallExpr); ok {
		if fn := p.api(call); fn != nil && handleOf(fn) == "Comm" && (fn.Name() == "Rank" || fn.Name() == "Size") {
			return query{fn.Name(), p.ranksOf(p.placeOfArgument(call, 0))}
		}
		return query{}
	}
	v := p.variable(e)
	if v == nil || !isInteger(v.Type()) {
		return query{}
	}
	q, cached := p.queries[v]
	if !cached {
		p.queries[v] = query{} // ends a cycle
		q = p.queryOfVariable(v)
		p.queries[v] = q
	}
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok && v.IsField() && q.method != "" {
		selection := p.info.Selections[selector]
		embedded := fieldPath(selection.Recv(), selection.Index()[:len(selection.Index())-1])
		q.comm = p.ranksOf(p.placeOf(selector.X).extend(embedded + q.comm.path))
	}
	return q
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// queryOfVariable gives a field's communicator as a path from the field's struct.
func (p *program) queryOfVariable(v *types.Var) query {
	if a, ok := p.definition(v); ok {
		return p.queryOf(a.value)
	}
	var each []query
	switch {
	case p.addressed[v]:
	case v.IsField():
		for _, a := range p.assigned[v] {
			each = append(each, p.queryOfField(a))
		}
	case isParameter(v) && p.stable(v):
		for _, f := range p.functions {
			if index := slices.Index(parameters(f.sig), v); index >= 0 {
				for _, call := range f.callers() {
					each = append(each, f.queryOfArgument(call, index))
				}
			}
		}
	}
	if each = slices.Compact(each); len(each) != 1 {
		return query{}
	}
	return each[0]
}

// queryOfField looks for the communicator among the other fields of the struct.
func (p *program) queryOfField(a assignment) query {
	q := p.queryOf(a.value)
	if !q.comm.known() {
		return query{}
	}
	switch target := a.target.(type) {
	case nil:
		for field, value := range p.fieldValues(a.node.(*ast.CompositeLit)) {
			if isHandle(field.Type()) && p.ranksOf(p.placeOf(value)) == q.comm {
				return query{q.method, place{path: "." + field.Name()}}
			}
		}
	case *ast.SelectorExpr:
		if len(p.info.Selections[target].Index()) > 1 {
			break
		}
		for field := range structOf(p.typeOf(target.X)).Fields() {
			if path := "." + field.Name(); isHandle(field.Type()) && p.ranksOf(p.placeOf(target.X).extend(path)) == q.comm {
				return query{q.method, place{path: path}}
			}
		}
	}
	return query{}
}

// queryOfArgument looks for the communicator among the other arguments of a call of f.
func (f *function) queryOfArgument(call *ast.CallExpr, index int) query {
	q := f.queryOf(f.argument(call, index))
	for i, v := range parameters(f.sig) {
		if q.comm.known() && isHandle(v.Type()) && f.ranksOf(f.placeOfArgument(call, i)) == q.comm {
			return query{q.method, f.ranksOf(place{root: v})}
		}
	}
	return query{}
}

// callers returns the calls of f in its package.
func (f *function) callers() (calls []*ast.CallExpr) {
	for _, use := range f.uses[f.object] {
		for outer := range f.ancestors(use) {
			if call, ok := outer.(*ast.CallExpr); ok && f.callee(call) == f.object {
				calls = append(calls, call)
				break
			}
		}
	}
	return calls
}

// dependsOnRank reports whether a rank, or a branch on one, may have gone into the value of e.
func (p *program) dependsOnRank(e ast.Node) bool { return p.tainted(e, map[ast.Node]bool{}) }

func (p *program) tainted(root ast.Node, seen map[ast.Node]bool) bool {
	if seen[root] {
		return false
	}
	seen[root] = true
	return contains(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if fn := p.api(n); fn != nil {
				return fn.Name() == "Rank"
			}
			f := p.helper(n)
			return f != nil && f.soleResult() != nil && p.tainted(f.soleResult(), seen)
		case *ast.Ident:
			return p.queryOf(n).method == "Rank" || slices.ContainsFunc(p.assigned[p.variable(n)], func(a assignment) bool {
				return a.value != nil && p.tainted(a.value, seen) || p.guardedByRank(a.node, seen)
			})
		}
		return false
	})
}

func (p *program) guardedByRank(n ast.Node, seen map[ast.Node]bool) bool {
	return slices.ContainsFunc(p.arms(n), func(a arm) bool {
		return slices.ContainsFunc(headOf(a.statement), func(part ast.Node) bool { return p.tainted(part, seen) })
	})
}

// headOf returns the expressions that choose among a statement's arms.
func headOf(statement ast.Node) (parts []ast.Node) {
	switch s := statement.(type) {
	case *ast.IfStmt:
		parts = []ast.Node{s.Cond}
	case *ast.ForStmt:
		parts = []ast.Node{s.Cond}
	case *ast.RangeStmt:
		parts = []ast.Node{s.X}
	case *ast.SwitchStmt:
		parts = []ast.Node{s.Tag}
		for _, clause := range s.Body.List {
			for _, e := range clause.(*ast.CaseClause).List {
				parts = append(parts, e)
			}
		}
	}
	return slices.DeleteFunc(parts, func(n ast.Node) bool { return n == nil })
}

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
