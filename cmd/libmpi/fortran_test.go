//go:build cgo && linux

package main

import (
	"debug/elf"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// bindings has the flag with which a test's source takes each.
var bindings = map[string]string{"mpif.h": "-DUSE_MPIF_H", "mpi": "-DUSE_MPI", "mpi_f08": "-DUSE_MPI_F08"}

func forEachBinding(t *testing.T, test func(t *testing.T, flag string)) {
	t.Parallel()
	for name, flag := range bindings {
		t.Run(name, func(t *testing.T) { test(t, flag) })
	}
}

func fortranSource(name string) string { return source(filepath.Join("fortran", name)) }

// buildFortran compiles with Tutti's mpifort.
func buildFortran(t *testing.T, args ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program")
	run(t, nil, installed(t, "bin/mpifort"), append([]string{"-o", program}, args...)...)
	return program
}

// buildMixed optimizes, since that is when the compiler acts on what an interface promises.
func buildMixed(t *testing.T, name string, flags ...string) string {
	t.Helper()
	inC := filepath.Join(t.TempDir(), "features.o")
	run(t, nil, installed(t, "bin/mpicc"), "-Wall", "-Werror", "-c", "-o", inC, fortranSource("features.c"))
	return buildFortran(t, append(flags, "-O2", "-ffree-line-length-none", fortranSource(name), inC)...)
}

func TestFortranExample(t *testing.T) {
	forEachBinding(t, func(t *testing.T, flag string) {
		program := buildFortran(t, flag, "-O2", source("../../../examples/heat/fortran/heat.F90"))
		for _, ranks := range []string{"1", "3"} {
			out := run(t, nil, installed(t, "bin/mpiexec"), "--check=strict", "-n", ranks, program, "8")
			var steps int
			var worst float64
			if _, err := fmt.Sscanf(out, "%d steps, and the largest error is %g", &steps, &worst); err != nil || steps < 20 || worst > 1e-7 {
				t.Errorf("on %s ranks (%v):\n%s", ranks, err, out)
			}
		}
	})
}

func TestFortranFeatures(t *testing.T) {
	forEachBinding(t, func(t *testing.T, flag string) {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", buildMixed(t, "features.F90", flag)), "rank 0 passed", "rank 1 passed")
	})
}

func TestFortranSections(t *testing.T) {
	t.Parallel()
	program := buildMixed(t, "sections.F90", bindings["mpi_f08"])
	for _, args := range [][]string{{program}, {"--transport", "tcp", program}, {"--check=strict", program, "no mistakes"}} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), append([]string{"-n", "2"}, args...)...), "rank 0 passed", "rank 1 passed")
	}
}

func TestReportsNameFortranLines(t *testing.T) {
	text, _ := os.ReadFile(fortranSource("mistakes.F90"))
	line := func(mark string) string {
		before, _, _ := strings.Cut(string(text), "! "+mark+"\n")
		return fmt.Sprintf("mistakes.F90:%d", strings.Count(before, "\n")+1)
	}
	forEachBinding(t, func(t *testing.T, flag string) {
		mpiexec, program := installed(t, "bin/mpiexec"), buildFortran(t, flag, "-g", fortranSource("mistakes.F90"))
		out, _ := try(t, nil, mpiexec, "--check", "-n", "2", program, "types")
		wantAll(t, out, "received as another type", "MPI_Isend at "+line("integer"), "MPI_Recv at "+line("real"))
		out, _ = try(t, nil, mpiexec, "--check", "-n", "2", program, "deadlock")
		wantAll(t, out, "deadlock", "MPI_Recv at "+line("stuck"))
		wantTimeoutReport(t, program, "in MPI_Recv at "+line("stuck"))
		path := filepath.Join(t.TempDir(), "trace.json")
		run(t, nil, mpiexec, "--trace", path, "-n", "2", program, "types")
		trace, _ := os.ReadFile(path)
		wantAll(t, string(trace), line("integer"), line("real"))
	})
}

func TestWaysToBuildFortran(t *testing.T) {
	t.Parallel()
	dir, fixed := t.TempDir(), fortranSource("fixed.f")
	run(t, nil, installed(t, "bin/mpif77"), "-o", dir+"/f77", fixed)
	run(t, nil, installed(t, "bin/mpif90"), "-std=f95", "-ffixed-line-length-132", "-o", dir+"/f90", fixed)
	run(t, []string{"PKG_CONFIG_PATH=" + installed(t, "lib/pkgconfig")},
		"sh", "-c", `eval "gfortran -o \"\$0\" \"\$1\" $(pkg-config --cflags --libs mpifort_abi)"`, dir+"/pkg", fixed)
	wantAll(t, run(t, nil, "cmake", "-S", fortranSource("cmake"), "-B", dir, "-DMPI_HOME="+prefix), `found version "5.0"`, "bindings: TRUE TRUE TRUE")
	run(t, nil, "cmake", "--build", dir)
	for _, program := range []string{"f77", "f90", "pkg", "fixed"} {
		wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), "-n", "2", filepath.Join(dir, program)), "rank 0 passed", "rank 1 passed")
	}
	wantAll(t, run(t, []string{"TUTTI_FC=other"}, installed(t, "bin/mpifort"), "-show"), "other -I", "-lmpifort_abi -lmpi_abi")
}

func TestNoFortranCompiler(t *testing.T) {
	installed(t, "")
	dir := t.TempDir()
	out := run(t, nil, "make", "-C", source("../../.."), "-f", "cmd/libmpi/fortran/fortran.mk", "root="+dir, "FC=no-compiler")
	wantAll(t, out, "The Fortran bindings are left out")
}

func TestFortranProfiling(t *testing.T) {
	t.Parallel()
	out := run(t, nil, installed(t, "bin/mpiexec"), "-n", "1", buildFortran(t, fortranSource("profile.f90")))
	wantAll(t, out, "sends a section of 3", "a barrier", "got 5 3 1")
}

func TestSentinelsInLibrariesLoadedApart(t *testing.T) {
	t.Parallel()
	args := []string{"-n", "1", filepath.Join(t.TempDir(), "plugins")}
	run(t, nil, "cc", "-o", args[2], fortranSource("plugins.c"), "-ldl")
	for _, flag := range append(slices.Sorted(maps.Values(bindings)), bindings["mpif.h"]) {
		args = append(args, buildFortran(t, flag, "-shared", "-fPIC", fortranSource("plugin.F90")))
	}
	wantAll(t, run(t, nil, installed(t, "bin/mpiexec"), args...), "4 passed")
}

func TestFortranSpecificNames(t *testing.T) {
	library, err := elf.Open(installed(t, "lib/libmpifort_abi.so"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = library.Close() }()
	symbols, _ := library.DynamicSymbols()
	binding := map[string]elf.SymBind{}
	for _, s := range symbols {
		binding[s.Name] = elf.ST_BIND(s.Info)
	}
	for name := range strings.FieldsSeq("send send_f08ts send_c_f08ts wait wait_f08 type_size_c_f08 op_create_c_f08 alloc_mem_cptr attr_get wtime sizeof_f08ts") {
		if name = "mpi_" + name + "_"; binding[name] != elf.STB_WEAK || binding["p"+name] != elf.STB_GLOBAL {
			t.Errorf("%s is %v, and p%[1]s is %[3]v", name, binding[name], binding["p"+name])
		}
	}
}
