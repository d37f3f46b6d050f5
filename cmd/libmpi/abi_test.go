//go:build cgo && linux

package main

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// describeHeader has a C++ compiler give the type of each name in a header, and its value or size.
func describeHeader(t *testing.T, header string) map[string]string {
	text := run(t, nil, "c++", "-E", "-dD", "-P", "-x", "c++", header)
	program := fmt.Sprintf("#include %q\n#include <cstddef>\n#include <cstdio>\n#include <typeinfo>\n", header) + `
template <class T> long size(T *) { return sizeof(T); }
template <class R, class... A> long size(R (*)(A...)) { return 0; }
template <class R, class... A> long size(R (*)(A..., ...)) { return 0; }
#define SHOW(label, type, value) std::printf("%s %s %ld\n", #label, typeid(type).name(), (long)(value));
int main() {
SHOW(offsets, int, offsetof(MPI_Status, MPI_SOURCE) + 100 * offsetof(MPI_Status, MPI_TAG) + 10000 * offsetof(MPI_Status, MPI_ERROR))
`
	names := regexp.MustCompile(`\bP?MPIX?_\w+`).FindAllString(text, -1)
	slices.Sort(names)
	const notNames = `^MPI_(ABI_[A-Z][a-z]+|T_\w+_t|H_ABI|SOURCE|TAG|ERROR|internal)$|^P?MPIX_[A-Z][a-z]`
	const beyondTheABI = `|^MPIX_(ERR_\w+|FT|C_FLOAT16|BFLOAT16)$|_(c|f|f08)2(c|f|f08)$|^MPI_(Fint|F08_status|F(08)?_STATUS(ES)?_IGNORE)$`
	for _, name := range slices.DeleteFunc(slices.Compact(names), regexp.MustCompile(notNames+beyondTheABI).MatchString) {
		switch {
		case name == strings.ToUpper(name):
			program += fmt.Sprintf("SHOW(%s, +%[1]s, %[1]s)\n", name)
		case strings.Contains(text, " "+name+"("):
			program += fmt.Sprintf("SHOW(%s, %[1]s, 0)\n", name)
		default:
			program += fmt.Sprintf("SHOW(%s, %[1]s *, size((%[1]s *)0))\n", name)
		}
	}
	path := filepath.Join(t.TempDir(), "describe")
	if err := os.WriteFile(path+".cc", []byte(program+"}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	run(t, nil, "c++", "-o", path, path+".cc")
	all := map[string]string{}
	for line := range strings.Lines(run(t, nil, path)) {
		name, description, _ := strings.Cut(line, " ")
		all[name] = description
	}
	return all
}

func TestHeaderIsMPICHs(t *testing.T) {
	t.Parallel()
	ours, theirs := describeHeader(t, installed(t, "include/mpi.h")), describeHeader(t, mpich(t, "include/mpi_abi.h"))
	// MPICH gives the plain forms the large count, and so has no others.
	for _, name := range []string{"MPI_Psend_init", "MPI_Precv_init", "PMPI_Psend_init", "PMPI_Precv_init"} {
		theirs[name+"_c"] = theirs[name]
	}
	if diff := cmp.Diff(theirs, ours); diff != "" || len(ours) < 1700 {
		t.Errorf("%d names; from MPICH's to ours:\n%s", len(ours), diff)
	}
}

func TestEachFunctionIsWeakOverAStrongOne(t *testing.T) {
	library, err := elf.Open(installed(t, "lib/libmpi_abi.so"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = library.Close() }()
	const standard, removed = 664, 10
	symbols, _ := library.DynamicSymbols()
	byName, functions := map[string]elf.Symbol{}, 0
	for _, s := range symbols {
		byName[s.Name] = s
	}
	for name, s := range byName {
		if strings.HasPrefix(name, "MPI_") {
			functions++
			if strong := byName["P"+name]; elf.ST_BIND(s.Info) != elf.STB_WEAK || elf.ST_BIND(strong.Info) != elf.STB_GLOBAL || strong.Value != s.Value {
				t.Errorf("%s is %v, and P%[1]s is %[3]v", name, s, strong)
			}
		}
	}
	if soname, _ := library.DynString(elf.DT_SONAME); functions != standard+removed || !slices.Equal(soname, []string{"libmpi_abi.so.1"}) {
		t.Errorf("%d functions, in %q", functions, soname)
	}
}

func TestOneBinaryOnBothLibraries(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"messages", "collectives", "objects", "storage"} {
		t.Run(name, func(t *testing.T) {
			program := filepath.Join(t.TempDir(), name)
			run(t, nil, "cc", "-Wall", "-Werror", "-DHEADER=<mpi_abi.h>", "-I"+mpich(t, "include"), "-o", program, source(name+".c"),
				"-L"+mpich(t, "lib"), "-Wl,-rpath-link,"+mpich(t, "lib"), "-lmpi_abi")
			results := func(launcher, lib string, flags ...string) []string {
				env := []string{"LD_LIBRARY_PATH=" + lib, "UCX_TLS=self,sm"}
				lines := strings.Split(run(t, env, launcher, append(flags, "-n", "2", program)...), "\n")
				slices.Sort(lines)
				return lines
			}
			want := results(mpich(t, "bin/mpiexec"), mpich(t, "lib"), "-iface", "lo")
			overFabric := []string{"--transport", "ofi", "-x", "FI_PROVIDER=tcp", "-x", "FI_TCP_IFACE=lo"}
			for _, flags := range [][]string{nil, {"--transport", "tcp"}, overFabric, {"--check"}} {
				if diff := cmp.Diff(want, results(installed(t, "bin/mpiexec"), installed(t, "lib"), flags...)); diff != "" || len(want) < 10 {
					t.Errorf("with %v, of %d lines, from MPICH's to ours:\n%s", flags, len(want), diff)
				}
			}
		})
	}
}
