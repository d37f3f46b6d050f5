// Package vet finds mistakes in the use of mpi, mpiio and rma before a program runs.
//
// A false alarm is worse than a miss, so whatever the analysis cannot follow counts as right.
// It takes one function at a time, and knows the others by their summaries.
package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports dropped requests, writes to the buffers of pending operations, collectives that only
// some ranks reach, element types with pointers, and split collectives without their ends.
var Analyzer = &analysis.Analyzer{
	Name:      "mpi",
	Doc:       "find mistakes in the use of Tutti's requests, buffers and collectives",
	Run:       run,
	FactTypes: []analysis.Fact{new(summary)},
}

// ignoreDirective silences the findings of its line, or of the next if it stands alone.
const ignoreDirective = "//tutti:ignore"

func run(pass *analysis.Pass) (any, error) {
	if !reachesAPI(pass.Pkg, map[*types.Package]bool{}) {
		return nil, nil
	}
	p := newProgram(pass)
	for _, f := range p.functions {
		f.exportSummary()
		f.checkRequests()
		f.checkBuffers()
		f.checkCollectives()
		f.checkSplits()
	}
	p.reportUnmatched()
	p.checkElements()

	slices.SortStableFunc(p.findings, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, finding := range slices.CompactFunc(p.findings, func(a, b analysis.Diagnostic) bool { return a.Pos == b.Pos && a.Category == b.Category }) {
		if !p.ignored(finding.Pos) {
			pass.Report(finding)
		}
	}
	return nil, nil
}

func reachesAPI(pkg *types.Package, seen map[*types.Package]bool) bool {
	if seen[pkg] {
		return false
	}
	seen[pkg] = true
	return inAPI(pkg) || slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool { return reachesAPI(imported, seen) })
}

func (p *program) report(at ast.Node, category, format string, args ...any) {
	p.findings = append(p.findings, analysis.Diagnostic{Pos: at.Pos(), Category: category, Message: fmt.Sprintf(format, args...)})
}

func (p *program) line(n ast.Node) int { return p.pass.Fset.Position(n.Pos()).Line }

func (p *program) ignored(pos token.Pos) bool {
	at := p.pass.Fset.Position(pos)
	for _, file := range p.pass.Files {
		if pos < file.FileStart || pos > file.FileEnd {
			continue
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				line := p.line(comment)
				if strings.Fields(comment.Text)[0] == ignoreDirective && (line == at.Line || line == at.Line-1 && !p.hasCode(file, line)) {
					return true
				}
			}
		}
	}
	return false
}

func (p *program) hasCode(file *ast.File, line int) bool {
	return contains(file, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.Comment, *ast.CommentGroup:
			return false
		}
		return p.line(n) == line
	})
}

// contains reports whether root, or any node under it, satisfies is.
func contains(root ast.Node, is func(ast.Node) bool) bool {
	for n := range ast.Preorder(root) {
		if is(n) {
			return true
		}
	}
	return false
}

// pattern compiles on first use, as every command of tutti runs this package's initializers.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}

func within(n, outer ast.Node) bool { return outer.Pos() <= n.Pos() && n.Pos() < outer.End() }
