package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// checkBuffers reports each write to the buffer of an operation that has started and not ended.
func (f *function) checkBuffers() {
	for _, call := range f.calls {
		start, ends, until := f.lifetime(call)
		if ends == nil {
			continue
		}
		for _, r := range f.pendingRegions(call) {
			write := search{
				function: f, start: start, cautious: f.mayBeVoid(call),
				ends:  func(n ast.Node) bool { return !isDeferred(n) && ends(n) },
				wrong: func(n ast.Node) bool { return f.writes(n, r) },
				blind: func(n ast.Node) bool {
					return f.mayRebind(n, r.buffer) || slices.ContainsFunc(r.from, func(e ast.Expr) bool { return f.mayChange(n, e) })
				},
			}.find()
			if write != nil {
				f.report(write, "buffer", "%s is written while the %s of line %d may still use it: %s first",
					r.name(), f.name(call), f.line(call), until)
			}
		}
	}
}

func (r region) name() string {
	if strings.Contains(r.buffer.path, "[") && len(r.from) > 0 {
		return types.ExprString(r.from[0])
	}
	return r.buffer.root.Name() + r.buffer.path
}

// lifetime returns the node after which a call's operation is pending, the test for what may end it, and the words for that.
// The test is nil if the call leaves nothing pending, or if that cannot be followed.
func (f *function) lifetime(call *ast.CallExpr) (start ast.Node, ends func(ast.Node) bool, until string) {
	fn := f.api(call)
	synchronizes := func(n ast.Node) bool {
		return slices.ContainsFunc(callsIn(n), func(call *ast.CallExpr) bool {
			fn := f.api(call)
			return fn != nil && handleOf(fn) == "Window" && !isAccess(fn) && fn.Name() != "Local"
		})
	}
	switch {
	case f.summaryOf(call).Starts:
		st := f.storeOf(call)
		if !st.holder.known() {
			break
		}
		return st.node, func(n ast.Node) bool {
			return f.consumesIn(n, st.holder.root) || !f.isPrivate(st.holder) && (f.mayWait(n) || f.leavesSight(n)) || synchronizes(n)
		}, "wait for it"
	case fn != nil && isAccess(fn):
		return call, func(n ast.Node) bool { return synchronizes(n) || f.leavesSight(n) }, "flush the window or end the epoch"
	case isBegin(fn):
		return call, func(n ast.Node) bool { return f.mayEndSplit(n) }, "call " + endOf(fn.Name())
	}
	return nil, nil, ""
}

// mayWait reports whether n has a call of the API that takes requests.
func (p *program) mayWait(n ast.Node) bool {
	return slices.ContainsFunc(callsIn(n), func(call *ast.CallExpr) bool {
		fn := p.api(call)
		return fn != nil && slices.ContainsFunc(parameters(fn.Signature()), func(v *types.Var) bool { return holdsRequests(v.Type()) })
	})
}

// leavesSight reports whether n may run code that uses the API, or wait for a goroutine that does.
func (p *program) leavesSight(n ast.Node) bool { return p.runsAPI(n, false, map[*function]bool{}) }

func (p *program) runsAPI(n ast.Node, inHelper bool, seen map[*function]bool) bool {
	return contains(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SendStmt:
			return true
		case *ast.UnaryExpr:
			return n.Op == token.ARROW
		case *ast.FuncLit:
			return p.runsAPI(n.Body, true, seen)
		case *ast.CallExpr:
			if f := p.helper(n); f != nil {
				again := seen[f]
				seen[f] = true
				return !again && p.runsAPI(f.body, true, seen)
			}
			if p.api(n) != nil {
				return inHelper && p.queryOf(n).method == ""
			}
			fn := p.callee(n)
			return !p.isPrimitive(n) && (fn == nil || fn.Pkg() == nil || !slices.Contains(selfContained, fn.Pkg().Path()))
		}
		return false
	})
}

// selfContained lists packages that neither use the API nor wait for goroutines.
var selfContained = []string{"encoding/binary", "errors", "fmt", "log", "math", "math/rand", "math/rand/v2", "slices", "sort", "strconv", "strings", "time"}

// writes reports whether n surely writes to r.
func (f *function) writes(n ast.Node, r region) bool {
	if slices.ContainsFunc(f.written(n), r.overlaps) {
		return true
	}
	// The variable that a receive was pointed to is itself the buffer.
	if len(r.from) == 0 {
		return false
	}
	address, ok := r.from[0].(*ast.UnaryExpr)
	return ok && f.placeOf(address) == r.buffer && slices.ContainsFunc(assignmentsOf(n), func(a assignment) bool {
		return f.info.Defs[asIdent(a.target)] == nil && r.buffer.holds(f.placeOf(a.target))
	})
}

// sureWrites returns the buffers of f's callers to which it writes, whatever its conditions.
func (f *function) sureWrites() (all []operand) {
	for _, b := range f.flow().blocks {
		for _, n := range b.Nodes {
			for _, r := range f.written(n) {
				o, ok := f.operandOf(r.buffer)
				if ok && !slices.Contains(all, o) && f.isCallersMemory(r.buffer) && f.surelyRuns(n) && !contains(f.body, func(n ast.Node) bool {
					return slices.ContainsFunc(assignmentsOf(n), func(a assignment) bool { return f.placeOf(a.target).holds(r.buffer) })
				}) {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

// isCallersMemory reports whether a buffer is no array within a parameter, which would be a copy.
func (f *function) isCallersMemory(buffer place) bool {
	t := buffer.root.Type()
	if fields := fieldsAlong(buffer); len(fields) > 0 && !isPointer(t) {
		t = fields[len(fields)-1].Type()
	}
	return isSlice(t) || isPointer(t) || !isParameter(buffer.root)
}
