package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

// elementsOf returns the type arguments that a call uses as the elements of buffers.
func (p *program) elementsOf(call *ast.CallExpr) (elements []types.Type) {
	fn := p.callee(call)
	if fn == nil || typeParameters(fn.Signature()).Len() == 0 {
		return nil
	}
	var args *types.TypeList
	if fn.Signature().Recv() != nil {
		t := p.typeOf(p.argument(call, 0))
		if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := types.Unalias(t).(*types.Named); ok && slices.Contains(slices.Collect(named.Origin().Methods()), fn) {
			args = named.TypeArgs()
		}
	}
	for n := range ast.Preorder(call.Fun) {
		if name, ok := n.(*ast.Ident); ok && p.info.Uses[name] == fn && args == nil {
			args = p.info.Instances[name].TypeArgs
		}
	}
	for _, i := range p.summaryOf(call).Elements {
		if i < args.Len() && !p.enclosing(call).probes() {
			elements = append(elements, args.At(i))
		}
	}
	return elements
}

// probes reports whether f asks a datatype for its Err, which tells it if a type has pointers.
func (f *function) probes() bool {
	return f != nil && slices.ContainsFunc(f.calls, func(call *ast.CallExpr) bool { return f.api(call) != nil && f.name(call) == "Err" })
}

// elementParameters returns the indices of the type parameters that f surely uses as elements, or within them.
func (f *function) elementParameters() (indices []int) {
	for param := range typeParameters(f.sig).TypeParams() {
		is := func(t types.Type) bool { return t == param }
		if slices.ContainsFunc(f.calls, func(call *ast.CallExpr) bool {
			return slices.ContainsFunc(f.elementsOf(call), func(t types.Type) bool {
				_, part := findPart(t, is)
				return part != nil
			}) && f.surelyRuns(call)
		}) {
			indices = append(indices, param.Index())
		}
	}
	return indices
}

// checkElements reports each element type that holds a pointer.
func (p *program) checkElements() {
	for _, file := range p.pass.Files {
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok {
				for _, t := range p.elementsOf(call) {
					p.checkElement(call, t)
				}
			}
		}
	}
}

func (p *program) checkElement(call *ast.CallExpr, t types.Type) {
	path, culprit := findPart(t, refersToMemory)
	if culprit == nil {
		return
	}
	name := func(t types.Type) string {
		return types.TypeString(t, func(pkg *types.Package) string {
			if pkg == p.pass.Pkg {
				return ""
			}
			return pkg.Name()
		})
	}
	reason := name(t) + " refers to other memory"
	if path != "" {
		reason = name(t) + path + " has type " + name(culprit)
	}
	p.report(call, "element", "the elements of %s cannot hold pointers, but %s: use plain numbers, or a Value call such as SendValue", p.name(call), reason)
}

// findPart returns the first part of t, within its arrays and structs, that satisfies is, and the selectors that lead to it.
func findPart(t types.Type, is func(types.Type) bool) (path string, part types.Type) {
	if is(types.Unalias(t)) {
		return "", t
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		path, part = findPart(t.Elem(), is)
		return "[i]" + path, part
	case *types.Struct:
		for field := range t.Fields() {
			if path, part = findPart(field.Type(), is); part != nil {
				return "." + field.Name() + path, part
			}
		}
	}
	return "", nil
}

func refersToMemory(t types.Type) bool {
	if _, open := t.(*types.TypeParam); open {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Array, *types.Struct:
		return false
	case *types.Basic:
		return t.Kind() == types.String || t.Kind() == types.UnsafePointer
	}
	return true
}
