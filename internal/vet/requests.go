package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

// A store puts a new request somewhere.
type store struct {
	node   ast.Node
	holder place    // the request's own place, or that of its slice or array. Unknown if it goes elsewhere
	index  ast.Expr // its index there, or nil
	blank  bool     // it goes nowhere
}

// storeOf returns where the value of e goes, which is a request or a call with one among its results.
func (f *function) storeOf(e ast.Expr) store {
	result := 0
	if call, ok := e.(*ast.CallExpr); ok {
		if sig, ok := f.typeOf(call.Fun).Underlying().(*types.Signature); ok {
			result = requestResult(sig)
		}
	}
	switch user := f.user(e).(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return store{node: e, blank: true}
	case *ast.CompositeLit:
		if holdsRequests(f.typeOf(user)) {
			return f.storeOf(user)
		}
	case *ast.CallExpr:
		if f.builtin(user) == "append" && holdsRequests(f.typeOf(user)) {
			return f.storeOf(user)
		}
	case *ast.AssignStmt, *ast.ValueSpec:
		for _, a := range assignmentsOf(user) {
			if a.value != e || a.result != result {
				continue
			}
			if element, ok := a.target.(*ast.IndexExpr); ok {
				return store{node: user, holder: f.placeOf(element.X), index: element.Index}
			}
			return f.forwarded(store{node: user, holder: f.placeOf(a.target), blank: types.ExprString(a.target) == "_"})
		}
	}
	return store{node: e}
}

// forwarded follows a request that only passes through a variable, on its way to the next statement.
func (f *function) forwarded(st store) store {
	if v := st.holder.root; v != nil && st.holder.path == "" && f.owns(v) && f.stable(v) && len(f.uses[v]) == 1 {
		next := f.storeOf(f.uses[v][0])
		if (next.holder.known() || next.blank) && next.node.Pos() > st.node.Pos() && f.parent[next.node] == f.parent[st.node] {
			return next
		}
	}
	return st
}

// consumes reports whether a mention of a variable may complete the requests in it, or hand them on.
func (p *program) consumes(use *ast.Ident) bool {
	var e ast.Expr = use
	for {
		switch user := p.user(e).(type) {
		case *ast.IndexExpr:
			e = user
		case *ast.SliceExpr:
			e = user
		case *ast.SelectorExpr:
			if p.variable(user) == nil {
				return user.Sel.Name != "Cancel"
			}
			e = user
		case *ast.CallExpr:
			if builtin := p.builtin(user); builtin != "append" {
				return builtin != "len" && builtin != "cap" && builtin != "clear"
			}
			e = user
		case *ast.RangeStmt:
			return user.Value != nil
		case *ast.AssignStmt, *ast.ValueSpec:
			return slices.ContainsFunc(assignmentsOf(user), func(a assignment) bool {
				return a.value == e && types.ExprString(a.target) != "_" && p.placeOf(a.target).root != p.variable(use)
			})
		default:
			return true
		}
	}
}

func (p *program) consumesIn(n ast.Node, v *types.Var) bool {
	return slices.ContainsFunc(p.uses[v], func(use *ast.Ident) bool { return within(use, n) && p.consumes(use) })
}

// isPrivate reports whether requests at a place can be reached only by naming its variable in f.
func (f *function) isPrivate(at place) bool {
	if !at.known() || at.path != "" || !f.owns(at.root) || !holdsRequests(at.root.Type()) {
		return false
	}
	v := at.root
	if apiType(v.Type()) == "Request" {
		return true
	}
	fresh := func(a assignment) bool {
		switch value := a.value.(type) {
		case *ast.CompositeLit:
			return true
		case *ast.SliceExpr:
			return f.variable(value.X) == v
		case *ast.CallExpr:
			if f.builtin(value) == "append" {
				return f.mentions(value.Args[0], v)
			}
			return f.builtin(value) == "make" || f.summaryOf(value).Starts
		}
		return a.value != nil && f.info.Types[a.value].IsNil()
	}
	// An alias that was made before a start would see its request.
	aliases := func(use *ast.Ident) bool {
		var e ast.Node = use
		if slice, ok := f.user(e).(*ast.SliceExpr); ok {
			e = slice
		}
		switch user := f.user(e).(type) {
		case *ast.IndexExpr:
			_, addressed := f.user(user).(*ast.UnaryExpr)
			return addressed
		case *ast.RangeStmt, *ast.ReturnStmt:
			return false
		case *ast.CallExpr:
			return isDeferred(f.user(user)) || f.api(user) == nil && f.consumes(use)
		}
		return f.consumes(use)
	}
	return !slices.ContainsFunc(f.assigned[v], func(a assignment) bool { return !fresh(a) }) && !slices.ContainsFunc(f.uses[v], aliases)
}

// checkRequests reports each that is dropped.
func (f *function) checkRequests() {
	for _, call := range f.calls {
		if !f.summaryOf(call).Starts {
			continue
		}
		st := f.storeOf(call)
		if st.blank {
			f.report(call, "request", "the request of %s is dropped: wait for it, or Free it", f.name(call))
		} else if f.isPrivate(st.holder) {
			f.checkRequest(call, st)
		}
	}
}

func (f *function) checkRequest(call *ast.CallExpr, st store) {
	v := st.holder.root
	if !slices.ContainsFunc(f.uses[v], f.consumes) {
		f.report(call, "request", "the request of %s is dropped: nothing waits for %s", f.name(call), v.Name())
		return
	}
	s := search{
		function: f, start: st.node, leaving: true, single: apiType(v.Type()) == "Request", cautious: f.mayBeVoid(call),
		ends:  func(n ast.Node) bool { return f.consumesIn(n, v) },
		wrong: func(n ast.Node) bool { return f.empties(n, v) },
	}
	mistake := s.find()
	if mistake == nil && st.index != nil && len(callsIn(st.index)) == 0 {
		element := st.holder.extend("[" + f.key(st.index) + "]")
		s.wrong = func(n ast.Node) bool {
			return slices.ContainsFunc(assignmentsOf(n), func(a assignment) bool { return f.placeOf(a.target) == element })
		}
		s.blind = func(n ast.Node) bool { return f.mayChange(n, st.index) }
		mistake = s.find()
	}
	if _, leaves := mistake.(*ast.ReturnStmt); leaves {
		f.report(call, "request", "the request of %s is dropped: the function returns on line %d without waiting for it", f.name(call), f.line(mistake))
	} else if mistake != nil {
		f.report(call, "request", "the request of %s is dropped: line %d overwrites it before its wait", f.name(call), f.line(mistake))
	}
}

// empties reports whether n gives v a value that has none of its requests.
func (p *program) empties(n ast.Node, v *types.Var) bool {
	return slices.ContainsFunc(assignmentsOf(n), func(a assignment) bool {
		if p.variable(a.target) != v {
			return false
		}
		if slice, ok := a.value.(*ast.SliceExpr); ok && slice.High != nil {
			return p.key(slice.High) == "0"
		}
		return a.value == nil || !p.mentions(a.value, v)
	})
}

// mayChange reports whether running n may change the value of e, or the memory that e refers to for other memory.
func (f *function) mayChange(n ast.Node, e ast.Expr) bool {
	var places []place
	for part := range ast.Preorder(e) {
		if part, ok := part.(ast.Expr); ok {
			if at := f.placeOf(part); at.known() && !at.root.IsField() {
				places = append(places, at)
			}
		}
	}
	return slices.ContainsFunc(places, func(at place) bool { return f.mayRebind(n, at) })
}

// mayRebind reports whether running n may give a place another value.
func (f *function) mayRebind(n ast.Node, at place) bool {
	if slices.ContainsFunc(assignmentsOf(n), func(a assignment) bool { return f.placeOf(a.target).holds(at) }) {
		return true
	}
	elsewhere := f.addressed[at.root] || f.shared(at.root) && (!f.stable(at.root) || at.path != "")
	return slices.ContainsFunc(callsIn(n), func(call *ast.CallExpr) bool {
		return f.api(call) == nil && !f.isPrimitive(call) && (elsewhere || at.path != "" && f.mentions(call, at.root))
	})
}

// mayBeVoid reports whether a call's peer may be ProcNull, with which it uses no buffer and is complete at once.
func (p *program) mayBeVoid(call *ast.CallExpr) bool {
	if !p.hasNullPeers {
		return false
	}
	fn := p.api(call)
	if fn == nil || fn.Name() == "Start" || fn.Name() == "Startall" {
		return true
	}
	for i, v := range parameters(fn.Signature()) {
		if name := v.Name(); name == "dest" || name == "source" || name == "target" {
			peer := p.argument(call, i)
			if a, ok := p.definition(p.variable(peer)); ok {
				peer = a.value
			}
			if _, computed := peer.(*ast.BinaryExpr); !computed && p.info.Types[peer].Value == nil {
				return true
			}
		}
	}
	return false
}

// returnedRequests reports whether f returns requests that it has started, and gives the buffers that they surely use.
func (f *function) returnedRequests() (starts bool, pending []operand) {
	if requestResult(f.sig) < 0 {
		return false, nil
	}
	for _, call := range f.calls {
		if !f.summaryOf(call).Starts {
			continue
		}
		st := f.storeOf(call)
		_, returned := f.user(st.node).(*ast.ReturnStmt)
		if f.isPrivate(st.holder) {
			returned = slices.ContainsFunc(f.uses[st.holder.root], f.consumes)
			for _, use := range f.uses[st.holder.root] {
				if _, ok := f.user(use).(*ast.ReturnStmt); !ok && f.consumes(use) {
					returned = false
				}
			}
		}
		if !returned {
			continue
		}
		starts = true
		for _, r := range f.pendingRegions(call) {
			if o, ok := f.operandOf(r.buffer); ok && r.whole() && f.surelyRuns(call) {
				pending = append(pending, o)
			}
		}
	}
	return starts, pending
}
