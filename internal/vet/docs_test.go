package vet

import (
	"go/ast"
	"go/parser"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The surroundings of a page's Go code, if that is no whole file.
const (
	header = `package main; import ("testing"; "` + module + `mpi"; "` + module + `mpiio"; "` + module + `mpiio/npy"; "` +
		module + `rma"; "` + module + `mpitest");`
	opening = `func _(world, c *mpi.Comm, f *mpiio.File) error {`
)

var omission = regexp.MustCompile(`(\s)\.\.\.`)

// parseBlock takes the code for a file, for declarations, or for statements.
func parseBlock(d *driver, page, code string) (file *ast.File, err error) {
	for _, source := range []string{code, header + code, header + opening + code + "}"} {
		if file, err = parser.ParseFile(d.fset, page, source, parser.ParseComments|parser.SkipObjectResolution); err == nil {
			break
		}
	}
	return file, err
}

func TestNothingInTheDocs(t *testing.T) {
	if os.Getenv("TUTTI_TEST_LARGE") != "1" {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	d := newDriver(t)
	pages, err := filepath.Glob("../../docs/*.md")
	d.must(err)
	blocks := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		d.must(err)
		for _, rest := range strings.Split(string(text), "\n```go\n")[1:] {
			code, _, _ := strings.Cut(rest, "```")
			file, err := parseBlock(d, page, omission.ReplaceAllString(code, "$1"))
			if err != nil {
				t.Logf("%s: passing by a block that is not Go: %v", page, err)
				continue
			}
			blocks++
			for _, finding := range d.analyze("main", []*ast.File{file}, func(error) {}) { // a snippet leaves names undeclared
				t.Errorf("%s: %s, in\n%s", page, finding.Message, code)
			}
		}
	}
	if blocks < 20 {
		t.Errorf("analyzed only %d blocks", blocks)
	}
}
