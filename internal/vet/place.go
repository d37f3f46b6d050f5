package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A place is a variable, or a field or element that is reached from one. The zero place is an unknown one.
type place struct {
	root *types.Var
	path string // such as ".halo[0]"
}

func (at place) known() bool { return at.root != nil }

func (at place) extend(path string) place {
	if !at.known() {
		return place{}
	}
	return place{at.root, at.path + path}
}

// holds reports whether other is at, or is reached from it.
func (at place) holds(other place) bool {
	rest, ok := strings.CutPrefix(other.path, at.path)
	return ok && at.known() && at.root == other.root && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// key is equal for two expressions that are written alike over the same variables.
func (p *program) key(e ast.Expr) string {
	if value := p.info.Types[e].Value; value != nil {
		return value.ExactString()
	}
	key := types.ExprString(ast.Unparen(e))
	for _, v := range p.variablesIn(e) {
		key += fmt.Sprint("@", v.Pos())
	}
	return key
}

func (p *program) placeOf(e ast.Expr) place {
	switch e := e.(type) {
	case *ast.Ident:
		return place{root: p.variable(e)}
	case *ast.ParenExpr:
		return p.placeOf(e.X)
	case *ast.StarExpr:
		return p.placeOf(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return p.placeOf(e.X)
		}
	case *ast.CallExpr:
		if p.api(e) != nil && p.name(e) == "World" {
			return p.placeOfArgument(e, 0).extend(".World()")
		}
	case *ast.IndexExpr:
		if len(callsIn(e.Index)) == 0 {
			return p.placeOf(e.X).extend("[" + p.key(e.Index) + "]")
		}
	case *ast.SelectorExpr:
		selection := p.info.Selections[e]
		if selection == nil {
			return p.placeOf(e.Sel)
		}
		if selection.Kind() == types.FieldVal {
			return p.placeOf(e.X).extend(fieldPath(selection.Recv(), selection.Index()))
		}
	}
	return place{}
}

// fieldPath spells out the embedded fields too.
func fieldPath(t types.Type, indices []int) (path string) {
	for _, i := range indices {
		field := structOf(t).Field(i)
		path, t = path+"."+field.Name(), field.Type()
	}
	return path
}

// placeOfArgument is the place of [program.argument]. That of a promoted method's receiver is the embedded field.
func (p *program) placeOfArgument(call *ast.CallExpr, index int) place {
	arg := p.argument(call, index)
	if arg == nil {
		return place{}
	}
	if inner, ok := arg.(*ast.CallExpr); ok {
		if fn := p.api(inner); fn != nil && lineageOf(fn) == sameRanks {
			return p.placeOfArgument(inner, 0)
		}
	}
	at := p.placeOf(arg)
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && arg == method.X {
		selection := p.info.Selections[method]
		return at.extend(fieldPath(selection.Recv(), selection.Index()[:len(selection.Index())-1]))
	}
	return at
}

// atCall translates one of f's places for the caller.
func (f *function) atCall(call *ast.CallExpr, at place) place {
	o, ok := f.operandOf(at)
	if !ok {
		return place{}
	}
	return f.placeOfOperand(call, o)
}

// maxDepth bounds how many definitions and calls are followed in a row.
const maxDepth = 8

// ranksOf returns the earliest place whose handle has the same ranks as that at the given one.
func (p *program) ranksOf(at place) place { return p.ranksWithin(at, maxDepth) }

func (p *program) ranksWithin(at place, depth int) place {
	if !at.known() || !p.stable(at.root) {
		return place{}
	}
	if depth > 0 {
		if from, how := p.source(at, depth-1); how == sameRanks && from.known() {
			return from
		}
	}
	return at
}

// source returns the ranks of the handle from which that at a place was made, and how it was.
func (p *program) source(at place, depth int) (place, lineage) {
	if a, ok := p.definition(at.root); ok && at.path == "" && a.result == 0 {
		return p.sourceOfValue(a.value, "", depth)
	}
	for _, field := range fieldsAlong(at) {
		sets := slices.DeleteFunc(slices.Clone(p.assigned[field]), func(a assignment) bool { return a.target == nil })
		if len(sets) == 1 && len(p.assigned[field]) == 1 && sets[0].result == 0 && sets[0].value != nil {
			if target := p.placeOf(sets[0].target); target.holds(at) {
				return p.sourceOfValue(sets[0].value, at.path[len(target.path):], depth)
			}
		} else if len(sets) > 0 {
			return place{}, unrelated
		}
	}
	if a, ok := p.definition(at.root); ok && a.result == 0 {
		return p.sourceOfValue(a.value, at.path, depth)
	}
	return place{}, unrelated
}

func fieldsAlong(at place) (fields []*types.Var) {
	t := at.root.Type()
	for _, name := range strings.Split(at.path, ".")[1:] {
		object, _, _ := types.LookupFieldOrMethod(t, true, at.root.Pkg(), name)
		field, ok := object.(*types.Var)
		if !ok {
			break
		}
		fields, t = append(fields, field.Origin()), field.Type()
	}
	return fields
}

// sourceOfValue is source for what path selects from the value of e.
func (p *program) sourceOfValue(e ast.Expr, path string, depth int) (place, lineage) {
	if address, ok := e.(*ast.UnaryExpr); ok && address.Op == token.AND {
		e = address.X
	}
	switch e := e.(type) {
	case *ast.CompositeLit:
		for field, value := range p.fieldValues(e) {
			if rest, ok := strings.CutPrefix(path, "."+field.Name()); ok && (rest == "" || rest[0] == '.') {
				return p.sourceOfValue(value, rest, depth)
			}
		}
	case *ast.CallExpr:
		if fn := p.api(e); fn != nil && path == "" && fn.Name() != "World" {
			return p.ranksWithin(p.placeOfArgument(e, 0), depth), lineageOf(fn)
		}
		if f := p.helper(e); f != nil && depth > 0 && f.soleResult() != nil {
			from, how := p.sourceOfValue(f.soleResult(), path, depth-1)
			return p.ranksWithin(f.atCall(e, from), depth), how
		}
	}
	return p.ranksWithin(p.placeOf(e).extend(path), depth), sameRanks
}

// soleResult returns the first result of f's one return that is no failure, or nil.
func (f *function) soleResult() ast.Expr {
	var results []ast.Expr
	for _, ret := range f.returns() {
		if len(ret.Results) == 0 {
			return nil
		}
		if first := ast.Unparen(ret.Results[0]); !f.info.Types[first].IsNil() || !f.returnsError() {
			results = append(results, first)
		}
	}
	if len(results) != 1 {
		return nil
	}
	return results[0]
}

func (f *function) returns() (all []*ast.ReturnStmt) {
	for n := range ast.Preorder(f.body) {
		if ret, ok := n.(*ast.ReturnStmt); ok && f.enclosing(ret) == f {
			all = append(all, ret)
		}
	}
	return all
}
