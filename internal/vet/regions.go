package vet

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A bound is an index: an unknown base, which may be absent, plus a number.
type bound struct {
	base   string
	offset int64
}

// end is the bound of a region that runs to the end of its buffer.
var end = bound{base: "len"}

func (b bound) plus(n int64) bound { return bound{b.base, b.offset + n} }

// below reports whether b is surely less than other.
func (b bound) below(other bound) bool { return b.base == other.base && b.offset < other.offset }

// A region is a range of the elements of a buffer.
type region struct {
	buffer    place
	low, high bound
	from      []ast.Expr // the expressions whose values make it this memory
	inPart    bool       // it stands for some unknown part of the range
}

func (r region) whole() bool { return r.low == bound{} && r.high == end }

func (r region) somePart() region {
	r.inPart = true
	return r
}

// overlaps reports whether two regions surely share an element, given that neither is empty.
func (r region) overlaps(other region) bool {
	if other.inPart {
		return r.buffer == other.buffer && (r.low == bound{} || r.low == other.low || r.low.below(other.low)) &&
			(r.high == end || r.high == other.high || other.high.below(r.high))
	}
	startsBefore := func(a, b region) bool {
		return a.low == bound{} || a.low == b.low || a.low.below(b.high) || b.high == end
	}
	return r.buffer == other.buffer && startsBefore(r, other) && startsBefore(other, r)
}

func (p *program) boundOf(e ast.Expr, buffer place) bound {
	if value := p.info.Types[e].Value; value != nil {
		if n, exact := constant.Int64Val(constant.ToInt(value)); exact {
			return bound{offset: n}
		}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		if y := p.boundOf(e.Y, buffer); y.base == "" && e.Op == token.ADD {
			return p.boundOf(e.X, buffer).plus(y.offset)
		} else if y.base == "" && e.Op == token.SUB {
			return p.boundOf(e.X, buffer).plus(-y.offset)
		}
	case *ast.CallExpr:
		if p.builtin(e) == "len" && p.placeOf(e.Args[0]) == buffer {
			return end
		}
	}
	if slices.ContainsFunc(callsIn(e), func(call *ast.CallExpr) bool { return !p.isPrimitive(call) && p.queryOf(call).method == "" }) {
		return bound{base: p.pass.Fset.Position(e.Pos()).String()} // which equals no other
	}
	return bound{base: p.key(e)}
}

// regionOf returns the memory that a slice refers to. Its buffer may be unknown.
func (p *program) regionOf(e ast.Expr) region {
	e = ast.Unparen(e)
	if slice, ok := e.(*ast.SliceExpr); ok {
		r := p.regionOf(slice.X)
		if slice.Low != nil || slice.High != nil {
			if !r.whole() {
				r = region{buffer: p.placeOf(slice.X), high: end, from: []ast.Expr{slice.X}}
			}
			r.from = append(r.from, slice)
		}
		if slice.Low != nil {
			r.low = p.boundOf(slice.Low, r.buffer)
		}
		if slice.High != nil {
			r.high = p.boundOf(slice.High, r.buffer)
		}
		if r.low == r.high {
			return region{}
		}
		return r
	}
	if a, ok := p.definition(p.variable(e)); ok && a.value.Pos() < e.Pos() && isSlice(p.typeOf(e)) && p.isFixedSlice(a.value) {
		r := p.regionOf(a.value)
		r.from = append(r.from, e)
		return r
	}
	return region{buffer: p.placeOf(e), high: end, from: []ast.Expr{e}}
}

func isSlice(t types.Type) bool {
	_, ok := t.Underlying().(*types.Slice)
	return ok
}

// isFixedSlice reports whether e is a stable variable, or a part of one between stable bounds.
func (p *program) isFixedSlice(e ast.Expr) bool {
	whole := e
	if slice, ok := e.(*ast.SliceExpr); ok {
		whole = slice.X
	}
	_, named := whole.(*ast.Ident)
	return named && p.variable(whole) != nil && !contains(e, func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		return ok && p.variable(name) != nil && (p.variable(name).IsField() || !p.stable(p.variable(name)))
	})
}

func (p *program) regionOfOperand(call *ast.CallExpr, o operand) region {
	arg := p.argument(call, o.Parameter)
	if arg != nil && o.Path == "" {
		return p.regionOf(arg)
	}
	r := region{buffer: p.placeOfOperand(call, o), high: end}
	if arg != nil {
		r.from = []ast.Expr{arg}
	}
	return r
}

// hasLayout reports whether a call of the API has options, which may make it use only part of a buffer.
func (p *program) hasLayout(call *ast.CallExpr) bool {
	fn := p.api(call)
	return fn != nil && p.argument(call, parameterNamed(fn, "opts")) != nil
}

// pendingRegions returns those that the operation which a call starts uses.
func (p *program) pendingRegions(call *ast.CallExpr) (regions []region) {
	if p.hasLayout(call) || slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return strings.HasSuffix(types.ExprString(arg), "ProcNull") }) {
		return nil
	}
	for _, o := range p.summaryOf(call).Pending {
		regions = append(regions, p.regionOfOperand(call, o))
	}
	for i := 0; p.api(call) != nil && startsRequest(p.api(call)) && p.argument(call, i) != nil; i++ {
		a, ok := p.definition(p.variable(p.argument(call, i)))
		if init, made := a.value.(*ast.CallExpr); ok && made && p.api(init) != nil && apiType(p.typeOf(a.target)) == "Persistent" {
			regions = append(regions, slices.DeleteFunc(p.pendingRegions(init), func(r region) bool {
				return slices.ContainsFunc(r.from, func(e ast.Expr) bool { return !p.isFixedSlice(e) })
			})...)
		}
	}
	return slices.DeleteFunc(regions, func(r region) bool { return !r.buffer.known() })
}

// The functions of the standard library that write to their first argument.
var writesArgument = pattern(`^(slices\.(Reverse|Sort.*)|sort\.(Float64s|Ints|Slice|SliceStable)|crypto/rand\.Read|\(\*os\.File\)\.Read(At)?|\(encoding/binary\..*\)\.PutUint.*)$`)

// written returns the regions that the statement or expression n writes to.
func (p *program) written(n ast.Node) (all []region) {
	if isDeferred(n) {
		return nil
	}
	for _, a := range assignmentsOf(n) {
		all = append(all, p.assignedRegions(a)...)
	}
	for _, call := range callsIn(n) {
		fn := p.callee(call)
		switch {
		case p.builtin(call) == "clear", fn != nil && writesArgument().MatchString(fn.FullName()):
			all = append(all, p.regionOf(call.Args[0]))
		case p.builtin(call) == "copy":
			r := p.regionOf(call.Args[0])
			r.high = r.low.plus(1) // the source may be short
			all = append(all, r)
		case len(call.Args) > 1 && (p.builtin(call) == "append" || fn != nil && p.helper(call) == nil && strings.HasPrefix(fn.Name(), "Append")):
			if reused, ok := ast.Unparen(call.Args[0]).(*ast.SliceExpr); ok && reused.High != nil && reused.Max == nil && p.key(reused.High) == "0" {
				all = append(all, p.regionOf(reused.X).somePart())
			}
		case fn != nil && fn.FullName() == "io.ReadFull":
			all = append(all, p.regionOf(p.argument(call, 1)))
		}
		for _, o := range p.summaryOf(call).Writes {
			if p.api(call) == nil || p.hasLayout(call) {
				all = append(all, p.regionOfOperand(call, o).somePart())
			} else {
				all = append(all, p.regionOfOperand(call, o))
			}
		}
	}
	return all
}

// assignedRegions returns the element that an assignment changes, and those that the first and last turns of its loop do.
func (p *program) assignedRegions(a assignment) (regions []region) {
	for e := a.target; ; {
		switch part := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			if selection := p.info.Selections[part]; selection == nil || selection.Indirect() {
				return regions
			}
			e = part.X
		case *ast.IndexExpr:
			regions = append(regions, p.elementRegions(part, a.node)...)
			if _, inline := p.typeOf(part.X).Underlying().(*types.Array); !inline {
				return regions
			}
			e = part.X
		default:
			if _, inline := p.typeOf(part).Underlying().(*types.Array); inline && p.info.Uses[asIdent(part)] != nil && part == a.target {
				regions = append(regions, p.regionOf(part))
			}
			return regions
		}
	}
}

func asIdent(e ast.Expr) *ast.Ident {
	name, _ := e.(*ast.Ident)
	return name
}

func (p *program) elementRegions(element *ast.IndexExpr, statement ast.Node) []region {
	r := p.regionOf(element.X)
	index := p.boundOf(element.Index, r.buffer)
	if !r.whole() {
		return []region{r.somePart()}
	}
	at := func(b bound) region { return region{buffer: r.buffer, low: b, high: b.plus(1)} }
	regions := []region{at(index)}
	arms := p.arms(statement)
	if len(arms) == 0 || contains(arms[0].body, func(n ast.Node) bool { _, jumps := n.(*ast.BranchStmt); return jumps }) {
		return regions
	}
	counts := func(counter ast.Expr) bool { return counter != nil && p.key(counter) == index.base }
	switch loop := arms[0].statement.(type) {
	case *ast.RangeStmt:
		if counts(loop.Key) && index.offset == 0 && p.placeOf(loop.X) == p.placeOf(element.X) {
			regions = append(regions, r)
		}
	case *ast.ForStmt:
		step, steps := loop.Post.(*ast.IncDecStmt)
		test, tests := loop.Cond.(*ast.BinaryExpr)
		first := assignmentsOf(loop.Init)
		if steps && step.Tok == token.INC && counts(step.X) && tests && counts(test.X) && len(first) == 1 && counts(first[0].target) && first[0].value != nil {
			regions = append(regions, at(p.boundOf(first[0].value, r.buffer).plus(index.offset)))
			switch test.Op {
			case token.LEQ:
				regions = append(regions, at(p.boundOf(test.Y, r.buffer).plus(index.offset)))
			case token.LSS:
				regions = append(regions, at(p.boundOf(test.Y, r.buffer).plus(index.offset-1)))
			}
		}
	}
	return regions
}
