package vet

import (
	"go/ast"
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
		q.comm = p.ranksOf(p.placeOfSibling(selector, q.comm.path))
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

func (p *program) queryOfField(a assignment) query {
	q := p.queryOf(a.value)
	if path := p.sibling(a, q.comm); path != "" {
		return query{q.method, place{path: path}}
	}
	return query{}
}

// sibling returns the path of the field that holds comm, in the struct whose field a sets, or "".
func (p *program) sibling(a assignment, comm place) string {
	if !comm.known() {
		return ""
	}
	switch target := a.target.(type) {
	case nil:
		for field, value := range p.fieldValues(a.node.(*ast.CompositeLit)) {
			if isHandle(field.Type()) && p.ranksOf(p.placeOf(value)) == comm {
				return "." + field.Name()
			}
		}
	case *ast.SelectorExpr:
		if len(p.info.Selections[target].Index()) > 1 {
			break
		}
		for field := range structOf(p.typeOf(target.X)).Fields() {
			if path := "." + field.Name(); isHandle(field.Type()) && p.ranksOf(p.placeOf(target.X).extend(path)) == comm {
				return path
			}
		}
	}
	return ""
}

// placeOfSibling returns that of another field of the struct from which e selects one.
func (p *program) placeOfSibling(e *ast.SelectorExpr, path string) place {
	selection := p.info.Selections[e]
	return p.placeOf(e.X).extend(fieldPath(selection.Recv(), selection.Index()[:len(selection.Index())-1]) + path)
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
