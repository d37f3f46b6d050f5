package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"strings"
	"testing"
)

// Each finding must match the comment "want" on its line, and each such comment a finding.
func TestCorpus(t *testing.T) {
	d := newDriver(t)
	lineOf := func(pos token.Pos) string {
		at := d.fset.Position(pos)
		return fmt.Sprintf("%s:%d", at.Filename, at.Line)
	}
	kinds := map[string]bool{}
	for _, dir := range []string{"testdata/corpus", "testdata/unended", "testdata/halo", "testdata/solver"} {
		files := d.parseDir(dir)
		wanted := map[string]*regexp.Regexp{}
		for _, comment := range comments(files) {
			if pattern, ok := strings.CutPrefix(comment.Text, "// want "); ok {
				wanted[lineOf(comment.Pos())] = regexp.MustCompile(pattern)
			}
		}
		for _, finding := range d.analyze(module+"internal/vet/"+dir, files, d.must) {
			line := lineOf(finding.Pos)
			if want := wanted[line]; want == nil || !want.MatchString(finding.Message) {
				t.Errorf("%s: found %q, want %v", line, finding.Message, want)
			}
			delete(wanted, line)
			kinds[finding.Category] = true
		}
		for line, want := range wanted {
			t.Errorf("%s: found nothing, want %v", line, want)
		}
	}
	if len(kinds) != 5 {
		t.Errorf("found the kinds %v, want five", kinds)
	}
}

func comments(files []*ast.File) (all []*ast.Comment) {
	for _, file := range files {
		for _, group := range file.Comments {
			all = append(all, group.List...)
		}
	}
	return all
}
