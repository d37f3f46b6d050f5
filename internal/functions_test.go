package internal_test

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// abiFunctions is how many functions the standard ABI has, less the large-count forms.
const abiFunctions = 503

var (
	mpiName   = regexp.MustCompile(`MPI_\w+`)
	goName    = regexp.MustCompile("`([^`]*)`")
	prototype = regexp.MustCompile(`(?m)^\w+ +(MPI_\w+)\(`)
)

// functionRow is a row of docs/functions.md.
type functionRow struct {
	functions []string
	answer    string
	inABI     bool
}

func readFunctions(t *testing.T) (rows []functionRow) {
	t.Helper()
	page, err := os.ReadFile("../docs/functions.md")
	if err != nil {
		t.Fatal(err)
	}
	inABI := true
	for line := range strings.Lines(string(page)) {
		if title, ok := strings.CutPrefix(line, "## "); ok {
			inABI = strings.TrimSpace(title) != "Outside the ABI"
		} else if cells := strings.Split(line, "|"); len(cells) == 4 && mpiName.MatchString(cells[1]) {
			rows = append(rows, functionRow{mpiName.FindAllString(cells[1], -1), strings.TrimSpace(cells[2]), inABI})
		} else if mpiName.MatchString(line) {
			t.Errorf("a function is outside the tables: %s", line)
		}
	}
	return rows
}

// listedInABI returns, for every function on the page, whether that says it is in the ABI.
func listedInABI(t *testing.T) map[string]bool {
	t.Helper()
	listed := map[string]bool{}
	for _, row := range readFunctions(t) {
		for _, name := range row.functions {
			if _, again := listed[name]; again {
				t.Errorf("%s is on the page twice", name)
			}
			listed[name] = row.inABI
		}
	}
	return listed
}

func TestEachFunctionIsListedOnce(t *testing.T) {
	listed := listedInABI(t)
	if maps.DeleteFunc(listed, func(_ string, inABI bool) bool { return !inABI }); len(listed) != abiFunctions {
		t.Errorf("the page has %d of the ABI's %d functions", len(listed), abiFunctions)
	}
}

func TestListedFunctionsAreThoseOfTheABI(t *testing.T) {
	prefix := os.Getenv("TUTTI_MPICH")
	if prefix == "" && os.Getenv("CI") != "" {
		t.Fatal("CI must set TUTTI_MPICH to MPICH's install prefix")
	} else if prefix == "" {
		t.Skip("set TUTTI_MPICH to MPICH's install prefix to compare with its mpi_abi.h")
	}
	header, err := os.ReadFile(filepath.Join(prefix, "include", "mpi_abi.h"))
	if err != nil {
		t.Fatal(err)
	}
	listed, declared := listedInABI(t), map[string]bool{}
	for _, match := range prototype.FindAllStringSubmatch(string(header), -1) {
		name := strings.TrimSuffix(match[1], "_c")
		if declared[name] = true; !listed[name] {
			t.Errorf("%s is in mpi_abi.h, and not on the page as such", match[1])
		}
	}
	for name, inABI := range listed {
		if inABI && !declared[name] {
			t.Errorf("%s is on the page, and not in mpi_abi.h", name)
		}
	}
}

func TestListedGoNamesExist(t *testing.T) {
	packages := map[string][]string{}
	for _, row := range readFunctions(t) {
		if row.answer == "" {
			t.Errorf("%s has no answer", row.functions[0])
		}
		for _, match := range goName.FindAllStringSubmatch(row.answer, -1) {
			pkg, name := "mpi", match[1]
			if !token.IsExported(name) {
				pkg, name, _ = strings.Cut(name, ".")
			}
			if packages[pkg] == nil {
				packages[pkg] = declarations(t, pkg)
			}
			if !slices.Contains(packages[pkg], name) {
				t.Errorf("%s: package %s has no %s", row.functions[0], pkg, name)
			}
		}
	}
}

// declarations lists the names in a public package or one of Go's, with methods and fields as Type.Name.
func declarations(t *testing.T, pkg string) (names []string) {
	t.Helper()
	if slices.Contains([]string{"mpi", "mpiio", "rma"}, pkg) {
		pkg = "../" + pkg
	}
	found, err := build.Import(pkg, ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range found.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(found.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			declared := namesOf(node)
			names = append(names, declared...)
			return declared == nil
		})
	}
	return names
}

func namesOf(node ast.Node) (names []string) {
	add := func(prefix string, idents ...*ast.Ident) {
		for _, ident := range idents {
			names = append(names, prefix+ident.Name)
		}
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		add(receiver(node), node.Name)
	case *ast.ValueSpec:
		add("", node.Names...)
	case *ast.TypeSpec:
		add("", node.Name)
		if record, ok := node.Type.(*ast.StructType); ok {
			for _, field := range record.Fields.List {
				add(node.Name.Name+".", field.Names...)
			}
		}
	}
	return names
}

// receiver returns a method's type and a dot, or "" for a function.
func receiver(f *ast.FuncDecl) string {
	if f.Recv != nil {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if ident, ok := node.(*ast.Ident); ok {
				return ident.Name + "."
			}
		}
	}
	return ""
}
