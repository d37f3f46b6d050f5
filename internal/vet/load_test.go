package vet

import (
	"bytes"
	"encoding/gob"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	// A change of these must run the tests again.
	_ "github.com/tutti-mpi/tutti/mpiio/npy"
	_ "github.com/tutti-mpi/tutti/rma"
)

// exportFiles gives the compiled form of the API's packages, mpitest and what they import.
var exportFiles = sync.OnceValues(func() (map[string]string, error) {
	cmd := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./mpi/...", "./mpiio/...", "./rma/...", "./mpitest", "log")
	cmd.Dir, cmd.Stderr = "../..", os.Stderr
	out, err := cmd.Output()
	files := map[string]string{}
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		files[path] = file
	}
	return files, err
})

// A driver runs the analyzer in this process, which takes far less time than go vet's first run.
type driver struct {
	*testing.T
	fset     *token.FileSet
	compiled types.Importer
	analyzed map[string]*types.Package
	facts    map[types.Object][]byte
}

func newDriver(t *testing.T) *driver {
	files, err := exportFiles()
	if err != nil {
		t.Fatal(err)
	}
	fset := token.NewFileSet()
	open := func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }
	return &driver{t, fset, importer.ForCompiler(fset, "gc", open), map[string]*types.Package{}, map[types.Object][]byte{}}
}

func (d *driver) Import(path string) (*types.Package, error) {
	if pkg := d.analyzed[path]; pkg != nil {
		return pkg, nil
	}
	return d.compiled.Import(path)
}

func (d *driver) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *driver) parseDir(dir string) (files []*ast.File) {
	names, err := filepath.Glob(dir + "/*.go")
	d.must(err)
	for _, name := range names {
		file, err := parser.ParseFile(d.fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		d.must(err)
		files = append(files, file)
	}
	return files
}

// analyze hands each error of the type checker to onError.
func (d *driver) analyze(path string, files []*ast.File, onError func(error)) (findings []analysis.Diagnostic) {
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	d.analyzed[path], _ = (&types.Config{Importer: d, Error: onError}).Check(path, d.fset, files, info)
	_, err := Analyzer.Run(&analysis.Pass{
		Fset: d.fset, Files: files, Pkg: d.analyzed[path], TypesInfo: info,
		Report: func(finding analysis.Diagnostic) { findings = append(findings, finding) },
		ExportObjectFact: func(object types.Object, fact analysis.Fact) {
			var stored bytes.Buffer
			d.must(gob.NewEncoder(&stored).Encode(fact))
			d.facts[object] = stored.Bytes()
		},
		ImportObjectFact: func(object types.Object, fact analysis.Fact) bool {
			return d.facts[object] != nil && gob.NewDecoder(bytes.NewReader(d.facts[object])).Decode(fact) == nil
		},
	})
	d.must(err)
	return findings
}
