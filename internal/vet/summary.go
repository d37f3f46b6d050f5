package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A summary is what the callers of a function know of it. Its fields are exported to be stored between packages.
type summary struct {
	Sure     []sureCollective // those that every rank makes
	Possible []string         // the stems of the collectives that it may make
	Opaque   bool             // it may make any
	Starts   bool             // it returns new requests
	Pending  []operand        // their buffers
	Writes   []operand        // the buffers of which it writes some part
	Begins   []begun          // the split collectives that it leaves to its caller to end
	Elements []int            // the type parameters that it uses as elements
}

// AFact marks a summary as an [analysis.Fact].
func (*summary) AFact() {}

type sureCollective struct {
	Name, Stem string
	Handle     operand
}

type begun struct {
	Name string
	File operand
}

// An operand is a place as a function's callers see it.
type operand struct {
	Parameter int // -1 for a variable of the package or of an outer function
	Path      string
	outer     *types.Var
}

func (f *function) operandOf(at place) (operand, bool) {
	if !at.known() || !f.stable(at.root) || strings.Contains(at.path, "@") {
		return operand{}, false
	}
	all := parameters(f.sig)
	if index := slices.Index(all, at.root); index >= 0 {
		return operand{Parameter: index, Path: at.path}, !f.sig.Variadic() || index < len(all)-1
	}
	return operand{-1, at.path, at.root}, at.root.Pos() < f.node.Pos() || at.root.Pos() > f.node.End()
}

func (p *program) placeOfOperand(call *ast.CallExpr, o operand) place {
	if o.Parameter < 0 {
		return place{root: o.outer}.extend(o.Path)
	}
	return p.placeOfArgument(call, o.Parameter).extend(o.Path)
}

// summaryOf returns that of a call's callee, which may be part of the API.
func (p *program) summaryOf(call *ast.CallExpr) summary {
	if fn := p.api(call); fn != nil {
		return summarizeAPI(fn)
	}
	if f := p.helper(call); f != nil {
		return *f.summarize()
	}
	var s summary
	if fn := p.callee(call); fn == nil {
		s.Opaque = !p.isPrimitive(call)
	} else if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		s.Opaque = fn.Pkg() != nil && fn.Pkg().Path() != "testing" && fn.Pkg().Path() != "context"
	} else if fn.Pkg() != p.pass.Pkg {
		p.pass.ImportObjectFact(fn, &s)
	}
	return s
}

func summarizeAPI(fn *types.Func) summary {
	s := summary{Starts: startsRequest(fn)}
	switch participationOf(fn) {
	case collective:
		s.Possible = []string{stem(fn)}
		s.Sure = []sureCollective{{Name: fn.Name(), Stem: stem(fn), Handle: operand{Parameter: handleIndex(fn)}}}
	case unclassified:
		s.Opaque = true
	case independent:
		s.Opaque = fn.Name() == "Revoke" // which releases the ranks that wait in any
	}
	if isBegin(fn) {
		s.Begins = []begun{{Name: fn.Name()}}
	}
	for _, buffer := range bufferParameters(fn) {
		s.Pending = append(s.Pending, operand{Parameter: buffer.index})
		if buffer.written && !strings.HasSuffix(fn.Name(), "Init") {
			s.Writes = append(s.Writes, operand{Parameter: buffer.index})
		}
	}
	for i := 0; takesElements(fn) && i < fn.Signature().TypeParams().Len(); i++ {
		s.Elements = append(s.Elements, i)
	}
	return s
}

func (f *function) summarize() *summary {
	if f.summary == nil {
		f.summary = &summary{Opaque: true} // for recursive calls
		var s summary
		s.Possible, s.Opaque = f.possibleCollectives(f.body)
		s.Sure = f.sureCollectives()
		s.Starts, s.Pending = f.returnedRequests()
		s.Writes = f.sureWrites()
		s.Begins = f.leftBegun()
		s.Elements = f.elementParameters()
		f.summary = &s
	}
	return f.summary
}

func (f *function) exportSummary() {
	if f.object != nil && f.object.Exported() && !inAPI(f.pass.Pkg) {
		f.pass.ExportObjectFact(f.object, f.summarize())
	}
}
