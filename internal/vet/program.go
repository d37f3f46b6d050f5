package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// A program is the index of one package.
type program struct {
	pass      *analysis.Pass
	info      *types.Info
	parent    map[ast.Node]ast.Node
	functions []*function
	byNode    map[ast.Node]*function
	byObject  map[*types.Func]*function
	uses      map[types.Object][]*ast.Ident
	assigned  map[*types.Var][]assignment // of variables and of fields
	addressed map[*types.Var]bool
	queries   map[*types.Var]query
	unmatched []unmatched
	findings  []analysis.Diagnostic

	hasNullPeers bool // the package can come by ProcNull
}

// A function is a declared one or a literal.
type function struct {
	*program
	node    ast.Node
	object  *types.Func // nil for a literal
	sig     *types.Signature
	body    *ast.BlockStmt
	calls   []*ast.CallExpr // but for those in its literals
	graph   *graph          // made on first use
	summary *summary        // likewise
}

// An assignment gives a variable, a field or an element a value.
type assignment struct {
	node   ast.Node
	target ast.Expr
	value  ast.Expr // nil if there is no one expression for it
	result int      // which of value's results
	zero   bool     // it is a declaration with no value
}

func newProgram(pass *analysis.Pass) *program {
	p := &program{
		pass: pass, info: pass.TypesInfo,
		parent:    map[ast.Node]ast.Node{},
		byNode:    map[ast.Node]*function{},
		byObject:  map[*types.Func]*function{},
		uses:      map[types.Object][]*ast.Ident{},
		assigned:  map[*types.Var][]assignment{},
		addressed: map[*types.Var]bool{},
		queries:   map[*types.Var]query{},
	}
	for _, file := range pass.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				p.parent[n] = stack[len(stack)-1]
			}
			p.index(n)
			return true
		})
	}
	return p
}

func (p *program) index(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if object, ok := p.info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			p.add(&function{node: n, object: object, sig: object.Signature(), body: n.Body})
		}
	case *ast.FuncLit:
		p.add(&function{node: n, sig: p.info.TypeOf(n).(*types.Signature), body: n.Body})
	case *ast.CallExpr:
		if f := p.enclosing(n); f != nil {
			f.calls = append(f.calls, n)
		}
	case *ast.Ident:
		p.hasNullPeers = p.hasNullPeers || n.Name == "ProcNull" || n.Name == "CartShift"
		switch object := p.info.Uses[n].(type) {
		case *types.Func:
			p.uses[object.Origin()] = append(p.uses[object.Origin()], n)
		case *types.Var:
			p.uses[object.Origin()] = append(p.uses[object.Origin()], n)
		}
	case *ast.UnaryExpr:
		if v := p.variable(n.X); v != nil && n.Op == token.AND {
			p.addressed[v] = true
		}
	case *ast.CompositeLit:
		for field, value := range p.fieldValues(n) {
			p.assigned[field] = append(p.assigned[field], assignment{node: n, value: value})
		}
	}
	for _, a := range assignmentsOf(n) {
		if v := p.variable(a.target); v != nil && !a.zero {
			p.assigned[v] = append(p.assigned[v], a)
		}
	}
}

func (p *program) add(f *function) {
	f.program = p
	p.functions = append(p.functions, f)
	p.byNode[f.node] = f
	if f.object != nil {
		p.byObject[f.object] = f
	}
}

func assignmentsOf(n ast.Node) (all []assignment) {
	var targets, values []ast.Expr
	zero := false
	switch n := n.(type) {
	case *ast.AssignStmt:
		targets = n.Lhs
		if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
			values = n.Rhs
		}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			targets = append(targets, name)
		}
		values, zero = n.Values, len(n.Values) == 0
	case *ast.IncDecStmt:
		targets = []ast.Expr{n.X}
	case *ast.RangeStmt:
		targets = slices.DeleteFunc([]ast.Expr{n.Key, n.Value}, func(e ast.Expr) bool { return e == nil })
	}
	for i, target := range targets {
		a := assignment{node: n, target: ast.Unparen(target), zero: zero}
		if len(values) == len(targets) {
			a.value = ast.Unparen(values[i])
		} else if len(values) == 1 {
			a.value, a.result = ast.Unparen(values[0]), i
		}
		all = append(all, a)
	}
	return all
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

func (p *program) fieldValues(literal *ast.CompositeLit) iter.Seq2[*types.Var, ast.Expr] {
	return func(yield func(*types.Var, ast.Expr) bool) {
		fields := structOf(p.typeOf(literal))
		for i := 0; fields != nil && i < len(literal.Elts); i++ {
			field, value := fields.Field(i).Origin(), literal.Elts[i]
			if pair, ok := value.(*ast.KeyValueExpr); ok {
				field, value = p.variable(pair.Key), pair.Value
			}
			if !yield(field, ast.Unparen(value)) {
				return
			}
		}
	}
}

func (p *program) typeOf(e ast.Expr) types.Type {
	if t := p.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// variable returns the variable or field that e names, or nil.
func (p *program) variable(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := p.info.ObjectOf(e).(*types.Var); ok && e.Name != "_" {
			return v.Origin()
		}
	case *ast.SelectorExpr:
		return p.variable(e.Sel)
	}
	return nil
}

// variablesIn returns the variables under n, without fields.
func (p *program) variablesIn(n ast.Node) (all []*types.Var) {
	for n := range ast.Preorder(n) {
		if name, ok := n.(*ast.Ident); ok {
			if v := p.variable(name); v != nil && !v.IsField() {
				all = append(all, v)
			}
		}
	}
	return all
}

func (p *program) mentions(n ast.Node, v *types.Var) bool {
	return slices.Contains(p.variablesIn(n), v)
}

func isParameter(v *types.Var) bool { return v.Kind() == types.ParamVar || v.Kind() == types.RecvVar }

// stable reports whether v keeps the first value that it is given.
func (p *program) stable(v *types.Var) bool {
	if isParameter(v) {
		return !p.addressed[v] && len(p.assigned[v]) == 0
	}
	return !p.addressed[v] && len(p.assigned[v]) <= 1
}

// definition returns the one assignment of a stable variable, if that is sure to precede its uses.
func (p *program) definition(v *types.Var) (assignment, bool) {
	if v == nil || v.IsField() || !p.stable(v) || len(p.assigned[v]) != 1 {
		return assignment{}, false
	}
	a := p.assigned[v][0]
	a.value = p.unwrap(a.value)
	return a, a.value != nil && (a.target.Pos() == v.Pos() || len(p.arms(a.node)) == 0)
}

// unwrap returns g() for must(g()), where must is a helper that returns its first argument, and otherwise e.
func (p *program) unwrap(e ast.Expr) ast.Expr {
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 {
		return e
	}
	f := p.byObject[p.callee(call)]
	if f == nil || f.sig.Params().Len() != 2 || f.sig.Results().Len() != 1 {
		return e
	}
	if first := f.sig.Params().At(0); p.variable(f.soleResult()) != first || !p.stable(first) {
		return e
	}
	return ast.Unparen(call.Args[0])
}

func (p *program) ancestors(n ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for n = p.parent[n]; n != nil && yield(n); n = p.parent[n] {
		}
	}
}

// enclosing returns the innermost function around n, or nil.
func (p *program) enclosing(n ast.Node) *function {
	for outer := range p.ancestors(n) {
		if f := p.byNode[outer]; f != nil {
			return f
		}
	}
	return nil
}

// user returns the node that takes the value of e.
func (p *program) user(e ast.Node) ast.Node {
	for outer := range p.ancestors(e) {
		if _, parens := outer.(*ast.ParenExpr); !parens {
			return outer
		}
	}
	return nil
}

// An arm is the body of a loop or a branch.
type arm struct{ body, statement ast.Node }

// arms returns those around n in its function, the innermost first.
func (p *program) arms(n ast.Node) (all []arm) {
	for outer := range p.ancestors(n) {
		switch outer := outer.(type) {
		case *ast.FuncLit:
			return all
		case *ast.IfStmt:
			if n == outer.Body || n == outer.Else {
				all = append(all, arm{n, outer})
			}
		case *ast.ForStmt, *ast.RangeStmt:
			if _, body := n.(*ast.BlockStmt); body {
				all = append(all, arm{n, outer})
			}
		case *ast.CaseClause, *ast.CommClause:
			all = append(all, arm{outer, p.parent[p.parent[outer]]})
		}
		n = outer
	}
	return all
}

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

func isDeferred(n ast.Node) bool {
	_, deferred := n.(*ast.DeferStmt)
	return deferred
}

// owns reports whether v is declared in f's body, and no other function refers to it.
func (f *function) owns(v *types.Var) bool {
	return f.body.Pos() < v.Pos() && v.Pos() < f.body.End() && !f.addressed[v] && !f.shared(v)
}

// shared reports whether another function than f can refer to v.
func (f *function) shared(v *types.Var) bool {
	return v.Pos() < f.node.Pos() || v.Pos() > f.node.End() ||
		slices.ContainsFunc(f.uses[v], func(use *ast.Ident) bool { return f.enclosing(use) != f })
}

// callee returns the function or method that a call names, or nil.
func (p *program) callee(call *ast.CallExpr) *types.Func {
	if fn, ok := typeutil.Callee(p.info, call).(*types.Func); ok {
		return fn.Origin()
	}
	return nil
}

// api returns the function of the API that a call names, or nil.
func (p *program) api(call *ast.CallExpr) *types.Func {
	if fn := p.callee(call); isAPI(fn) {
		return fn
	}
	return nil
}

func (p *program) builtin(call *ast.CallExpr) string {
	if builtin, ok := typeutil.Callee(p.info, call).(*types.Builtin); ok {
		return builtin.Name()
	}
	return ""
}

// isPrimitive reports whether a call is a builtin or a conversion.
func (p *program) isPrimitive(call *ast.CallExpr) bool {
	return p.builtin(call) != "" || p.info.Types[call.Fun].IsType()
}

// helper returns the function of this package that a call runs, or nil.
func (p *program) helper(call *ast.CallExpr) *function {
	if fn := p.callee(call); fn != nil {
		if isAPI(fn) {
			return nil
		}
		return p.byObject[fn]
	}
	fun := ast.Unparen(call.Fun)
	if a, ok := p.definition(p.variable(fun)); ok {
		fun = a.value
	}
	return p.byNode[fun]
}

// argument returns what a call passes for one of its callee's [parameters], or nil.
func (p *program) argument(call *ast.CallExpr, index int) ast.Expr {
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && index >= 0 {
		if selection := p.info.Selections[method]; selection != nil && selection.Kind() == types.MethodVal {
			if index == 0 {
				return method.X
			}
			index--
		}
	}
	if index < 0 || index >= len(call.Args) {
		return nil
	}
	return ast.Unparen(call.Args[index])
}

// callsIn returns the calls that running n makes, which leaves out those in its function literals.
func callsIn(n ast.Node) (calls []*ast.CallExpr) {
	ast.Inspect(n, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	return calls
}

// name is what a finding calls the callee.
func (p *program) name(call *ast.CallExpr) string {
	if fn := p.callee(call); fn != nil {
		return fn.Name()
	}
	if v := p.variable(call.Fun); v != nil {
		return v.Name()
	}
	return "the function literal"
}
