// Package internal_test holds the module to its architecture.
package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/tutti-mpi/tutti/"

// layers lists every package, top first. A package may import from its own
// line and from those below it. "dir/..." is dir and all under it.
var layers = [][]string{
	{"examples/...", "bench/..."},
	{"cmd/tutti", "cmd/libmpi/..."},
	{"internal/bench", "internal/report", "internal/ranktest", "internal/abi"},
	{"mpitest"},
	{"internal/explore", "internal/testjob"},
	{"mpiio", "rma"},
	{"mpi"},
	{"internal/rank"},
	{"internal/launch/..."},
	{"internal/hang", "internal/check", "internal/trace"},
	{"internal/file", "internal/window"},
	{"internal/session"},
	{"internal/dynamic", "internal/recovery"},
	{"internal/comm"},
	{"internal/topology"},
	{"internal/group"},
	{"internal/coll"},
	{"internal/sched"},
	{"internal/engine"},
	{"internal/match", "internal/progress"},
	{"internal/testkit/fakenet"},
	{"internal/transport/..."},
	{"internal/pmi"},
	{"internal/shmem"},
	{"internal/option", "internal/settings", "internal/hardware", "internal/callsite"},
	{"internal/datatype", "internal/reduce"},
	{"internal/value"},
	{"internal/errs", "internal/softfloat", "internal/ulimit", "internal/spinlock"},
}

func under(pkg, dir string) bool { return pkg == dir || strings.HasPrefix(pkg, dir+"/") }

// layerOf returns a package's line in layers, or -1.
func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			dir, tree := strings.CutSuffix(pattern, "/...")
			return pkg == dir || tree && under(pkg, dir)
		})
	})
}

// objection says why a package may not import a path, or returns "".
func objection(pkg, imported string) string {
	target, ours := strings.CutPrefix(imported, module)
	host, _, _ := strings.Cut(imported, "/")
	switch {
	case imported == "C" && !under(pkg, "cmd/libmpi"):
		return "only cmd/libmpi may use cgo"
	case ours && under(pkg, "examples") && under(target, "internal"):
		return "examples use only the public API"
	case ours && layerOf(target) < layerOf(pkg):
		return "imports must point down the list of layers"
	case !ours && strings.Contains(host, ".") && !under(imported, "golang.org/x/sys") && !under(pkg, "examples"):
		return "the library imports only the standard library and golang.org/x/sys"
	}
	return ""
}

// TestLayering reads the files themselves, so it covers every platform's.
func TestLayering(t *testing.T) {
	root := os.DirFS("..")
	files := 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			// A nested module, such as a code generator, is no part of the library.
			_, err := fs.Stat(root, name+"/go.mod")
			if err == nil || entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._") {
				return fs.SkipDir
			}
			return nil
		}
		if path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
			files++
			checkFile(t, name)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("checked %d files: %v", files, err)
	}
}

func checkFile(t *testing.T, name string) {
	pkg := path.Dir(name)
	if layerOf(pkg) < 0 {
		t.Errorf("%s: its package is not in the list of layers", name)
		return
	}
	file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if why := objection(pkg, imported); why != "" {
			t.Errorf("%s imports %s: %s", name, imported, why)
		}
	}
}

func TestObjections(t *testing.T) {
	for _, c := range []struct {
		pkg, imported string
		allowed       bool
	}{
		{"mpi", module + "internal/engine", true},
		{"internal/engine", module + "mpi", false},
		{"internal/engine", module + "internal/unlisted", false},
		{"examples/heat", module + "internal/errs", false},
		{"cmd/libmpi", "C", true},
		{"internal/reduce", "C", false},
		{"internal/transport/shm", "golang.org/x/sys/unix", true},
		{"mpi", "github.com/google/go-cmp/cmp", false},
	} {
		if why := objection(c.pkg, c.imported); (why == "") != c.allowed {
			t.Errorf("%s importing %s: objection %q, want allowed = %v", c.pkg, c.imported, why, c.allowed)
		}
	}
}
