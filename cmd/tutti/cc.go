package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const ccUsage = `Usage: tutti cc ARG...

Runs the C compiler with the flags for Tutti's mpi.h and libmpi_abi.so, which
"make libmpi" installs. So do mpicc and, for C++, mpicxx.

  -show             print the command, and do not run it
  -showme:compile   print the flags for compiling
  -showme:link      print the flags for linking

TUTTI_CC and TUTTI_CXX name other compilers than cc and c++.
`

func ccCommand(args []string) int {
	return compile(cmp.Or(strings.TrimSpace(os.Getenv("TUTTI_CC")), "cc"), args)
}
func cxxCommand(args []string) int {
	return compile(cmp.Or(strings.TrimSpace(os.Getenv("TUTTI_CXX")), "c++"), args)
}

// compile finds the library beside the running binary, so that an installation can be moved.
func compile(compiler string, args []string) int {
	if slices.Equal(args, []string{"-h"}) {
		fmt.Print(ccUsage)
		return 0
	}
	self, _ := os.Executable() // without it the header is not found
	prefix := filepath.Dir(filepath.Dir(self))
	include, lib := filepath.Join(prefix, "include"), filepath.Join(prefix, "lib")
	if _, err := os.Stat(filepath.Join(include, "mpi.h")); err != nil {
		fmt.Fprintf(os.Stderr, "tutti: %v; install with \"make libmpi PREFIX=DIR\", and use DIR/bin/mpicc\n", err)
		return 1
	}
	compiling, linking := []string{"-I" + include}, []string{"-L" + lib, "-Wl,-rpath," + lib, "-lmpi_abi"}
	has := func(flags ...string) bool {
		return slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(flags, arg) })
	}
	if has("-c", "-S", "-E", "-M", "-MM") || len(args) == 0 || slices.Equal(args, []string{"-v"}) {
		linking = nil
	}
	command := slices.Concat(strings.Fields(compiler), compiling, args, linking)
	switch {
	case has("-showme:compile", "--showme:compile"):
		return show(compiling)
	case has("-showme:link", "--showme:link"):
		return show(linking)
	case has("-show", "-showme", "--showme"):
		return show(slices.DeleteFunc(command, func(arg string) bool { return arg == "-show" || arg == "-showme" || arg == "--showme" }))
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return max(exit.ExitCode(), 1)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "tutti:", err)
		return 1
	}
	return 0
}

// show prints words as a shell reads them. It leaves a flag outside the quotes, where CMake looks for it.
func show(words []string) int {
	plain := regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	flag := regexp.MustCompile(`^-[IL]|^-Wl,`)
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`")
	for i, word := range words {
		if !plain.MatchString(word) {
			start := flag.FindString(word)
			words[i] = start + `"` + escape.Replace(word[len(start):]) + `"`
		}
	}
	fmt.Println(strings.Join(words, " "))
	return 0
}
