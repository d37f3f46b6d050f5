//go:build cgo && linux

package main

import (
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// buildOnMPICH compiles a program of testdata with MPICH's wrapper, and with a run path to MPICH.
func buildOnMPICH(t *testing.T, name string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	wrapper := map[string]string{".c": "bin/mpicc", ".cc": "bin/mpicxx", ".F90": "bin/mpifort"}[filepath.Ext(name)]
	run(t, []string{"MPICH_CC=cc", "MPICH_CXX=c++", "MPICH_FC=gfortran"}, mpich(t, wrapper),
		slices.Concat([]string{"-o", program, source(name), "-Wl,--disable-new-dtags,-rpath," + mpich(t, "lib")}, flags)...)
	return program
}

func tryOnLayer(t *testing.T, flags []string, command ...string) (string, error) {
	return try(t, nil, installed(t, "bin/mpiexec"), slices.Concat([]string{"--abi", "mpich", "-n", "2"}, flags, command)...)
}

func runOnLayer(t *testing.T, flags []string, command ...string) string {
	t.Helper()
	out, err := tryOnLayer(t, flags, command...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return out
}

func runOnMPICH(t *testing.T, command ...string) string {
	t.Helper()
	return run(t, []string{"UCX_TLS=self,sm"}, mpich(t, "bin/mpiexec"), append([]string{"-iface", "lo", "-n", "2"}, command...)...)
}

// Of the names in MPICH's header, these are no constants, or are for what Tutti refuses.
var beyondTheLayer = regexp.MustCompile(`^MPI_(\w*INCLUDED|SOURCE|TAG|ERROR|FILE_DEFINED|AINT_FMT_\w+|T_\w+_INVALID|COMBINER_\w+_INTEGER)$|` +
	`^MPI_(F(08)?_STATUS(ES)?_IGNORE|UNWEIGHTED|WEIGHTS_EMPTY|T_PVAR_ALL_HANDLES|(COMM_|TYPE_|WIN_)?DUP_FN)$|` +
	`^MPIX_(EQUAL|STREAM_NULL|ASYNC_\w+|COMM_TYPE_NEIGHBORHOOD|ERR_(EAGAIN|NOREQ|STREAM|TIMEOUT))$`)

func TestTheLayerHasMPICHsValues(t *testing.T) {
	t.Parallel()
	header, dir := mpich(t, "include/mpi.h"), t.TempDir()
	run(t, nil, "go", "run", "-C", must(os.Getwd()), "./gen", "-mpich", dir)
	text := run(t, nil, "cc", "-E", "-dD", "-P", "-I"+filepath.Dir(header), header) + string(must(os.ReadFile(dir+"/values.h")))
	text = regexp.MustCompile(`enum QMPI_\w+ \{[^}]*\}`).ReplaceAllString(text, "") // which numbers MPICH's functions
	var names []string
	for _, match := range regexp.MustCompile(`\b(?:MPICH_)?(MPIX?_[A-Z0-9_]+|MPIR_ERRORS_\w+)\b`).FindAllStringSubmatch(text, -1) {
		if !beyondTheLayer.MatchString(match[1]) && !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	// One program prints each fact from MPICH's header, and then from the layer's. It compiles only if both have each name.
	describe := func(includes, prefix, status, handle string, flags ...string) string {
		program := includes + "#include <stddef.h>\n#include <stdio.h>\n#define SHOW(label, value) printf(\"%s %ld\\n\", label, (long)(value));\nint main(void) {\n"
		for _, name := range names {
			program += fmt.Sprintf("SHOW(%q, %s%[1]s)\n", name, prefix)
		}
		for field := range strings.FieldsSeq("count_lo count_hi_and_cancelled MPI_SOURCE MPI_TAG MPI_ERROR") {
			program += fmt.Sprintf("SHOW(%q, offsetof(%s, %[1]s))\n", field, status)
		}
		program += fmt.Sprintf("SHOW(\"status\", sizeof(%s)) SHOW(\"alignment\", _Alignof(%[1]s))\n", status)
		for kind := range strings.FieldsSeq("Comm Datatype Errhandler Group Info Message Op Request Session Win") {
			program += fmt.Sprintf("SHOW(%q, sizeof(%s))\n", kind, strings.ReplaceAll(handle, "KIND", kind))
		}
		for kind := range strings.FieldsSeq("File Aint Count Offset Fint T_enum T_cvar_handle T_pvar_handle T_pvar_session T_cb_safety T_source_order") {
			program += fmt.Sprintf("SHOW(%q, sizeof(MPI_%[1]s))\n", kind)
		}
		path := filepath.Join(t.TempDir(), "describe")
		if err := os.WriteFile(path+".c", []byte(program+"}\n"), 0o666); err != nil {
			t.Fatal(err)
		}
		run(t, nil, "cc", append(flags, "-O", "-o", path, path+".c")...)
		return run(t, nil, path)
	}
	theirs := describe("#include <mpi.h>\n", "", "MPI_Status", "MPI_KIND", "-I"+filepath.Dir(header))
	ours := describe("#include <layer.h>\n", "MPICH_", "struct status", "comm_out(0)", "-I"+dir, "-I"+filepath.Join(must(os.Getwd()), "mpich"))
	if diff := cmp.Diff(theirs, ours); diff != "" || len(names) < 350 {
		t.Errorf("%d constants; from MPICH's to ours:\n%s", len(names), diff)
	}
	t.Logf("%d constants, and %d sizes and offsets", len(names), strings.Count(ours, "\n")-len(names))
}

// symbolsOf returns what a library defines, or else what it imports.
func symbolsOf(t *testing.T, path string, defined bool) map[string]elf.Symbol {
	library, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = library.Close() }()
	all := map[string]elf.Symbol{}
	for _, s := range must(library.DynamicSymbols()) {
		if (s.Section != elf.SHN_UNDEF) == defined {
			all[s.Name] = s
		}
	}
	return all
}

func TestTheLayerHasMPICHsSymbols(t *testing.T) {
	ours, theirs := symbolsOf(t, installed(t, "lib/mpich/libmpi.so.12"), true), symbolsOf(t, mpich(t, "lib/libmpi.so.12"), true)
	fortran, cxx := symbolsOf(t, mpich(t, "lib/libmpifort.so.12"), false), symbolsOf(t, mpich(t, "lib/libmpicxx.so.12"), false)
	public, needed := regexp.MustCompile(`^P?MPIX?_`), 0
	for name, s := range theirs {
		if !public.MatchString(name) && fortran[name].Name == "" && cxx[name].Name == "" && name != "MPIR_Dup_fn" {
			continue
		}
		needed++
		own, isData := ours[name], elf.ST_TYPE(s.Info) == elf.STT_OBJECT
		if own.Name == "" || elf.ST_TYPE(own.Info) != elf.ST_TYPE(s.Info) || isData && own.Size != s.Size {
			t.Errorf("%s is %v in MPICH, and %v in the layer", name, s, own)
		}
	}
	for name, s := range ours {
		strong, profiled := ours["P"+name]
		if profiled && (elf.ST_BIND(s.Info) != elf.STB_WEAK || elf.ST_BIND(strong.Info) != elf.STB_GLOBAL || strong.Value != s.Value) {
			t.Errorf("%s is %v, and P%[1]s is %[3]v", name, s, strong)
		}
		if !strings.Contains(strings.ToUpper(name), "MPI") {
			t.Errorf("the layer would put %s into every process", name)
		}
	}
	if needed < 1500 {
		t.Errorf("only %d symbols", needed)
	}
}

func TestTheLayerAnswersAsMPICHDoes(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"messages.c", "collectives.c", "objects.c", "storage.c"} {
		t.Run(name, func(t *testing.T) {
			program := buildOnMPICH(t, name, "-DHEADER=<mpi.h>")
			sorted := func(out string) []string { return slices.Sorted(strings.Lines(out)) }
			want := sorted(runOnMPICH(t, program))
			for _, flags := range [][]string{nil, {"--transport", "tcp"}, {"--check"}} {
				if diff := cmp.Diff(want, sorted(runOnLayer(t, flags, program))); diff != "" || len(want) < 10 {
					t.Errorf("with %v, of %d lines, from MPICH's to ours:\n%s", flags, len(want), diff)
				}
			}
		})
	}
}

func TestProgramsThatAssertOnTheLayer(t *testing.T) {
	t.Parallel()
	for name, scenarios := range map[string][]string{
		"answers.c": {""}, "background_op.c": {""}, "habits.c": {""}, "hints.c": {""}, "refusals.c": {""}, "repeats.c": {""},
		"short_floats.c": {""},
		"byte_ops.c":     {""}, "partitions.c": {""}, "storm.c": {""}, "file_habits.c": {t.TempDir()}, "limits.c": {"alloc", "drop", "lengths"},
		"guest.c": {
			"urgent", "actions_stay", "masks", "fork_first", "fork_later", "environment", "files", "traps", "threads", "finalize_asleep",
			"own_fault", "first_exits", "first_leaves_it",
		},
	} {
		t.Run(name, func(t *testing.T) {
			program := buildOnMPICH(t, name, "-pthread", "-lm")
			for _, scenario := range scenarios {
				command := slices.DeleteFunc([]string{program, scenario}, func(word string) bool { return word == "" })
				wantAll(t, runOnLayer(t, nil, command...), "rank 0 passed", "rank 1 passed")
			}
		})
	}
	wantAll(t, runOnLayer(t, nil, buildOnMPICH(t, "wrapper.c")), "rank 0: 1 sends, value 7", "rank 1: 0 sends, value 7")
}

func TestTheLayerConverts(t *testing.T) {
	t.Parallel()
	program := buildOnMPICH(t, "mpich/conversions.c")
	wantAll(t, runOnMPICH(t, program), "rank 0 passed on MPICH", "rank 1 passed on MPICH")
	wantAll(t, runOnLayer(t, nil, program), "rank 0 passed on Tutti", "rank 1 passed on Tutti")
}

func TestMPICHsBindingsRunOnTheLayer(t *testing.T) {
	t.Parallel()
	fortran := buildOnMPICH(t, "mpich/binding.F90", "-g")
	for _, program := range []string{fortran, buildOnMPICH(t, "mpich/binding.cc")} {
		wantAll(t, runOnLayer(t, nil, program), "rank 0 passed", "rank 1 passed")
	}
	if runtime.GOARCH != "amd64" {
		t.Skip("reports name a place in the binding here")
	}
	before, _, _ := strings.Cut(string(must(os.ReadFile(source("mpich/binding.F90")))), "! stuck")
	line := fmt.Sprintf("at binding.F90:%d", strings.Count(before, "\n")+1)
	out, _ := tryOnLayer(t, []string{"--check"}, fortran, "deadlock")
	wantAll(t, out, "deadlock", "MPI_Recv "+line)
	out, _ = tryOnLayer(t, nil, fortran, "no", "rank")
	wantAll(t, out, "MPI_Recv on rank", line)
}

func TestReportsNameLinesOnTheLayer(t *testing.T) {
	t.Parallel()
	program := buildOnMPICH(t, "mistakes.c", "-g")
	out, _ := tryOnLayer(t, []string{"--check"}, program, "types")
	wantAll(t, out, "MPI_Send "+at(t, "int"), "MPI_Recv "+at(t, "float"))
	out, _ = tryOnLayer(t, []string{"--check"}, program, "freed")
	wantAll(t, out, "MPI_Barrier "+at(t, "stale"), "freed by MPI_Comm_free "+at(t, "free"))
	path := filepath.Join(t.TempDir(), "trace.json")
	runOnLayer(t, []string{"--trace", path}, program, "types")
	wantAll(t, string(must(os.ReadFile(path))), `"MPI_Send"`, strings.TrimPrefix(at(t, "float"), "at "))
}

// preloading returns the environment that preloads the layer. LD_PRELOAD cannot hold the space in its path.
func preloading(t *testing.T) []string {
	return []string{"LD_LIBRARY_PATH=" + installed(t, "lib/mpich"), "LD_PRELOAD=libmpi.so.12"}
}

func TestLoadingTheLayerDoesNothing(t *testing.T) {
	const state = `grep -E '^(Threads|SigCgt|SigIgn)' /proc/$$/status; grep -c libtutti_core /proc/$$/maps; ls /proc/$$/fd`
	if with, without := run(t, preloading(t), "sh", "-c", state), run(t, nil, "sh", "-c", state); with != without {
		t.Errorf("with the layer:\n%s\nwithout:\n%s", with, without)
	}
	wantAll(t, run(t, preloading(t), "cat", "/proc/self/maps"), "mpich/libmpi.so.12", "mpich/libmpich.so.12")
}

func TestTheLayerRefusesOtherABIs(t *testing.T) {
	t.Parallel()
	// What tells Open MPI's library is its name, and the symbol behind its MPI_COMM_WORLD.
	dir := t.TempDir()
	run(t, nil, "cc", "-shared", "-Wl,-soname,libmpi.so.40", "-o", dir+"/libmpi.so.40", "-x", "c", "/dev/null")
	onMPICH := func(flags ...string) string {
		program := filepath.Join(t.TempDir(), "wrapper")
		run(t, nil, "cc", append(flags, "-I"+mpich(t, "include"), "-o", program, source("wrapper.c"), installed(t, "lib/mpich/libmpi.so.12"))...)
		return program
	}
	for program, want := range map[string]string{
		build(t, "wrapper.c"): "was built for the standard ABI",
		onMPICH("-Wl,--no-as-needed,-rpath,"+dir, dir+"/libmpi.so.40"): "was built for Open MPI's ABI",
		onMPICH("-rdynamic", "-Wl,--defsym=ompi_mpi_comm_world=main"):  "was built for Open MPI's ABI",
	} {
		out, err := try(t, preloading(t), program)
		if wantAll(t, out, want); err == nil {
			t.Errorf("%s has run", program)
		}
	}
}
