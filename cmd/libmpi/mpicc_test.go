//go:build cgo && linux

package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestMpiccAnswersBuildSystems(t *testing.T) {
	t.Parallel()
	mpicc, include, lib := installed(t, "bin/mpicc"), installed(t, "include"), installed(t, "lib")
	compiling, linking := fmt.Sprintf("-I%q", include), fmt.Sprintf("-L%q -Wl,%q -lmpi_abi", lib, "-rpath,"+lib)
	env := []string{"TUTTI_CC=no-compiler -m64"}
	command := "no-compiler -m64 " + compiling
	for args, want := range map[string]string{
		"-show":              command + " " + linking,
		"--showme -c a.c":    command + " -c a.c",
		"-compile_info":      command + " " + linking,
		"-compile-info -c":   command + " -c",
		"a.o -link_info":     command + " a.o " + linking,
		"-show-compile-info": compiling,
		"--showme:compile":   compiling,
		"-show-link-info":    linking,
		"-showme:link":       linking,
		"--showme:incdirs":   fmt.Sprintf("%q", include),
		"--showme:libdirs":   fmt.Sprintf("%q", lib),
		"--showme:libs":      "mpi_abi",
		"--showme:command":   "no-compiler -m64",
	} {
		if got := run(t, env, mpicc, strings.Fields(args)...); got != want+"\n" {
			t.Errorf("mpicc %s printed %q, want %q", args, got, want)
		}
	}
	wantAll(t, run(t, env, mpicc, "--showme:version"), "MPI 5.0.0 (Tutti ")
	if out, err := try(t, env, mpicc, "--showme:colour"); err == nil || !strings.Contains(out, "no query -showme:colour") {
		t.Errorf("an unknown query gave %v:\n%s", err, out)
	}
}
