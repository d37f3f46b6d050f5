// Package internal_test holds the module to its architecture.
package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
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
	{"cmd/tutti", "cmd/tutti-pmix", "cmd/tutti-ofi", "cmd/libmpi/..."},
	{"internal/tune"},
	{"internal/pmix", "internal/vet"},
	{"internal/bench", "internal/observe/report", "internal/testkit/ranktest", "internal/abi"},
	{"mpitest"},
	{"internal/observe/explore", "internal/testkit/testjob"},
	{"mpiio/...", "rma"},
	{"mpi", "ofi"},
	{"internal/rank"},
	{"internal/launch/..."},
	{"internal/observe/hang", "internal/observe/introspect", "internal/observe/check", "internal/observe/trace", "internal/observe/profile"},
	{"internal/file", "internal/window"},
	{"internal/session"},
	{"internal/dynamic", "internal/recovery"},
	{"internal/comm"},
	{"internal/topology"},
	{"internal/group"},
	{"internal/tuning"},
	{"internal/coll"},
	{"internal/sched"},
	{"internal/engine"},
	{"internal/match", "internal/progress"},
	{"internal/testkit/fakenet", "internal/testkit/strictfi"},
	{"internal/transport/..."},
	{"internal/libfabric"},
	{"internal/pmi"},
	{"internal/shmem"},
	{"internal/option", "internal/settings", "internal/hardware", "internal/callsite"},
	{"internal/datatype", "internal/reduce"},
	{"internal/value", "internal/atomicfile"},
	{"internal/errs", "internal/softfloat", "internal/ulimit", "internal/spinlock", "internal/resident"},
}

// launchers lists the packages that start processes. A rank does when it spawns with no launcher that can.
var launchers = []string{"cmd/tutti", "internal/launch", "internal/rank", "internal/testkit", "mpitest"}

// dynamic lists the packages that link a program dynamically, and who may import each. Those outside cmd need a build tag for it.
var dynamic = map[string][]string{
	"internal/pmix":          {"cmd/tutti-pmix"},
	"internal/libfabric":     {"internal/transport/ofi"},
	"internal/transport/ofi": {"ofi", "cmd/tutti-ofi"},
	"ofi":                    {"cmd/libmpi", "cmd/tutti-ofi", "bench/ranks", "examples/heat", "internal/testkit/ranktest"},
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
	case under(imported, "github.com/ebitengine/purego") && (pkg == "internal/pmix" || pkg == "internal/libfabric"):
		return ""
	case under(imported, "golang.org/x/tools") && (pkg == "internal/vet" || pkg == "cmd/tutti"):
		return ""
	case ours && target == "internal/vet" && pkg != "cmd/tutti":
		return "it would bring golang.org/x/tools into the program"
	case imported == "github.com/google/pprof/profile" && pkg == "cmd/tutti":
		return ""
	case ours && dynamic[target] != nil && !slices.Contains(dynamic[target], pkg):
		return "it would link the program dynamically"
	case ours && under(pkg, "examples") && under(target, "internal"):
		return "examples use only the public API"
	case ours && layerOf(target) < layerOf(pkg):
		return "imports must point down the list of layers"
	case ours && under(target, "internal/testkit") && !under(pkg, "internal/testkit") && pkg != "mpitest":
		return "only tests and mpitest import the test kit"
	case ours && under(target, "internal/launch") && !slices.ContainsFunc(launchers, func(dir string) bool { return under(pkg, dir) }):
		return "only what starts processes imports the launcher"
	case !ours && strings.Contains(host, ".") && !under(imported, "golang.org/x/sys") && !under(pkg, "examples"):
		return "the library imports only the standard library and golang.org/x/sys"
	}
	return ""
}

// eachGoFile visits the module's files themselves, so it covers every platform's.
func eachGoFile(t *testing.T, visit func(name string)) {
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
		if path.Ext(name) == ".go" {
			files++
			visit(name)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("checked %d files: %v", files, err)
	}
}

func TestLayering(t *testing.T) {
	eachGoFile(t, func(name string) {
		if !strings.HasSuffix(name, "_test.go") {
			checkFile(t, name)
		}
	})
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
		{"internal/comm", module + "internal/session", false},
		{"mpi", module + "internal/launch", false},
		{"cmd/tutti", module + "internal/testkit/ranktest", false},
		{"mpitest", module + "internal/testkit/testjob", true},
		{"cmd/libmpi", "C", true},
		{"internal/pmix", "github.com/ebitengine/purego", true},
		{"internal/pmi", "github.com/ebitengine/purego", false},
		{"cmd/tutti", module + "internal/pmix", false},
		{"internal/vet", "golang.org/x/tools/go/analysis", true},
		{"mpitest", "golang.org/x/tools/go/analysis", false},
		{"mpi", module + "internal/vet", false},
		{"internal/reduce", "C", false},
		{"internal/transport/shm", "golang.org/x/sys/unix", true},
		{"mpi", "github.com/google/go-cmp/cmp", false},
	} {
		if why := objection(c.pkg, c.imported); (why == "") != c.allowed {
			t.Errorf("%s importing %s: objection %q, want allowed = %v", c.pkg, c.imported, why, c.allowed)
		}
	}
}

// crowding is all of internal/progress that a package other than the engine may name.
var crowding = []string{"Crowding", "Alone", "Goroutines", "Processes"}

// progressBeyondCrowding returns the other names of internal/progress that a file uses.
// Source is its text, or nil to read it.
func progressBeyondCrowding(t *testing.T, name string, source any) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range file.Imports {
		if spec.Path.Value != strconv.Quote(module+"internal/progress") {
			continue
		}
		local := "progress"
		if spec.Name != nil {
			local = spec.Name.Name
		}
		if local == "." {
			return []string{"every name"}
		}
		for node := range ast.Preorder(file) {
			use, ok := node.(*ast.SelectorExpr)
			if ok && types.ExprString(use.X) == local && !slices.Contains(crowding, use.Sel.Name) {
				names = append(names, use.Sel.Name)
			}
		}
	}
	return names
}

func TestEngineLockIsPrivate(t *testing.T) {
	eachGoFile(t, func(name string) {
		if pkg := path.Dir(name); pkg == "internal/engine" || pkg == "internal/progress" {
			return
		}
		if names := progressBeyondCrowding(t, "../"+name, nil); names != nil {
			t.Errorf("%s uses %v of internal/progress, which holds the engine's lock: only engine may", name, names)
		}
	})
}

func TestUsesOfProgress(t *testing.T) {
	const source = `package p; import lock "` + module + `internal/progress"; var a, b = lock.Alone, new(lock.Driver)`
	if got := progressBeyondCrowding(t, "p.go", source); !slices.Equal(got, []string{"Driver"}) {
		t.Errorf("found %v, want only Driver", got)
	}
}
