package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func endOf(begin string) string { return strings.TrimSuffix(begin, "Begin") + "End" }

func (p *program) mayEndSplit(n ast.Node) bool {
	return p.leavesSight(n) || slices.ContainsFunc(callsIn(n), func(call *ast.CallExpr) bool { return isEnd(p.callee(call)) })
}

func names(root ast.Node, name string) bool {
	return contains(root, func(n ast.Node) bool {
		ident, ok := n.(*ast.Ident)
		return ok && ident.Name == name
	})
}

// leftBegun returns the split collectives that f surely begins, and cannot end.
func (f *function) leftBegun() (all []begun) {
	for _, call := range f.calls {
		for _, b := range f.summaryOf(call).Begins {
			var ok bool
			b.File, ok = f.operandOf(f.placeOfOperand(call, b.File))
			mayEnd := func(other *ast.CallExpr) bool {
				return other.Pos() > call.Pos() && f.leavesSight(other) || isDeferred(f.user(other))
			}
			if ok && !names(f.body, endOf(b.Name)) && !slices.ContainsFunc(f.calls, mayEnd) && f.surelyRuns(call) {
				all = append(all, b)
			}
		}
	}
	return all
}

// checkSplits reports each Begin of a split collective that lacks its End.
func (f *function) checkSplits() {
	for _, call := range f.calls {
		for _, b := range f.summaryOf(call).Begins {
			f.checkSplit(call, b)
		}
	}
}

func (f *function) checkSplit(call *ast.CallExpr, b begun) {
	file, end := f.placeOfOperand(call, b.File), endOf(b.Name)
	endsSomewhere := slices.ContainsFunc(f.pass.Files, func(file *ast.File) bool { return names(file, end) })
	deferred := contains(f.body, func(n ast.Node) bool { return isDeferred(n) && (names(n, end) || endsSomewhere && f.leavesSight(n)) })
	endsLater := slices.ContainsFunc(f.calls, func(other *ast.CallExpr) bool {
		return other.Pos() > call.Pos() && f.name(other) == end && f.isUncalled()
	})
	mistake := search{
		function: f, start: call, leaving: (f.opens(file) || endsLater) && !deferred, single: true,
		ends: func(n ast.Node) bool { return !isDeferred(n) && (names(n, end) || f.handsOn(n, file)) },
		wrong: func(n ast.Node) bool {
			return !isDeferred(n) && slices.ContainsFunc(callsIn(n), func(other *ast.CallExpr) bool {
				fn := f.api(other)
				return fn != nil && file.known() && f.placeOfArgument(other, 0) == file && (isBegin(fn) || isEnd(fn) || fn.Name() == "Close")
			})
		},
		blind: func(n ast.Node) bool { return strings.Contains(file.path, "@") || file.known() && f.mayRebind(n, file) },
	}.find()
	what := b.Name
	if f.api(call) == nil {
		what = "the " + what + " in " + f.name(call)
	}
	ret, leaves := mistake.(*ast.ReturnStmt)
	switch {
	case leaves && len(callsIn(ret)) == 0:
		f.report(call, "split", "%s has no %s before the function returns on line %d", what, end, f.line(mistake))
	case mistake != nil:
		f.report(call, "split", "%s has no %s before line %d", what, end, f.line(mistake))
	case !endsSomewhere && f.api(call) != nil && !f.othersMayEnd():
		f.report(call, "split", "%s has no %s in this package", what, end)
	case f.isUncalled() && !names(f.body, end) && !f.leavesSight(f.body) && !f.hasSpareEnd(b.Name):
		f.report(call, "split", "%s has no %s", what, end)
	}
}

// isUncalled reports whether f has no caller that could end what it begins.
func (f *function) isUncalled() bool {
	return f.object != nil && !f.object.Exported() && f.sig.Recv() == nil && len(f.uses[f.object]) == 0
}

// hasSpareEnd reports whether any function has more calls of an End than of its Begin.
func (p *program) hasSpareEnd(begin string) bool {
	return slices.ContainsFunc(p.functions, func(f *function) bool {
		spare := 0
		for _, call := range f.calls {
			switch f.name(call) {
			case begin:
				spare--
			case endOf(begin):
				spare++
			}
		}
		return spare > 0
	})
}

// handsOn reports whether n lets other code at the file, which may end its split collective.
func (f *function) handsOn(n ast.Node, file place) bool {
	return f.leavesSight(n) && (!f.opens(file) || f.mentions(n, file.root))
}

// opens reports whether f opens the file, and gives it to nothing but the API.
func (f *function) opens(file place) bool {
	if !file.known() || file.path != "" || !f.owns(file.root) {
		return false
	}
	a, ok := f.definition(file.root)
	open, called := a.value.(*ast.CallExpr)
	return ok && called && f.api(open) != nil && !slices.ContainsFunc(f.uses[file.root], func(use *ast.Ident) bool {
		switch user := f.user(use).(type) {
		case *ast.SelectorExpr:
			return false
		case *ast.CallExpr:
			return f.api(user) == nil
		}
		return use != a.target
	})
}

// othersMayEnd reports whether another package may be left to end what f begins.
func (f *function) othersMayEnd() bool {
	if f.pass.Pkg.Name() != "main" && !strings.HasSuffix(f.pass.Pkg.Name(), "_test") {
		return true
	}
	return slices.ContainsFunc(f.pass.Pkg.Imports(), func(imported *types.Package) bool {
		return !strings.HasPrefix(imported.Path(), module) && reachesAPI(imported, map[*types.Package]bool{})
	})
}
