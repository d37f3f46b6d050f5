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

	"github.com/tutti-mpi/tutti/internal/session"
)

const ccUsage = `Usage: tutti cc ARG...

Runs the C compiler with the flags for Tutti's mpi.h and libmpi_abi.so, which
"make libmpi" installs. So do mpicc and, for C++, mpicxx. For Fortran there
is mpifort, also named mpif90 and mpif77.

These print, and run nothing:

  -show, -showme, -compile_info, -link_info   the command
  -showme:compile, -show-compile-info         the flags for compiling
  -showme:link, -show-link-info               the flags for linking
  -showme:incdirs, :libdirs, :libs            their folders and the libraries
  -showme:command                             the compiler
  -showme:version                             the versions of MPI and Tutti

TUTTI_CC, TUTTI_CXX and TUTTI_FC name other compilers than cc, c++ and gfortran.
`

// language is what a wrapper needs to compile one.
type language struct {
	variable, compiler string // the first may name another compiler
	header, missing    string // the second says what to do without it
	flags, libraries   []string
}

const installAdvice = `install with "make libmpi PREFIX=DIR", and use DIR/bin/mpicc`

func ccCommand(args []string) int {
	return language{variable: "TUTTI_CC", compiler: "cc", header: "mpi.h", missing: installAdvice, libraries: []string{"mpi_abi"}}.compile(args)
}

func cxxCommand(args []string) int {
	return language{variable: "TUTTI_CXX", compiler: "c++", header: "mpi.h", missing: installAdvice, libraries: []string{"mpi_abi"}}.compile(args)
}

func fortranCommand(args []string) int {
	return language{
		variable: "TUTTI_FC", compiler: "gfortran", header: "mpif.h", missing: `install gfortran, and run "make libmpi" again`,
		flags:     []string{"-fallow-argument-mismatch"}, // with mpif.h, one procedure takes buffers of all types
		libraries: []string{"mpifort_abi", "mpi_abi"},
	}.compile(args)
}

// compile finds the library beside the running binary, so that an installation can be moved.
func (l language) compile(args []string) int {
	if slices.Equal(args, []string{"-h"}) {
		fmt.Print(ccUsage)
		return 0
	}
	include, lib := installed("include"), installed("lib")
	if _, err := os.Stat(filepath.Join(include, l.header)); err != nil {
		fmt.Fprintf(os.Stderr, "tutti: %v; %s\n", err, l.missing)
		return 1
	}
	compiler := cmp.Or(strings.TrimSpace(os.Getenv(l.variable)), l.compiler)
	compiling, linking := append([]string{"-I" + include}, l.flags...), []string{"-L" + lib, "-Wl,-rpath," + lib}
	for _, library := range l.libraries {
		linking = append(linking, "-l"+library)
	}
	var query string
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		isQuery := queryPattern.MatchString(arg)
		if isQuery {
			query = strings.ReplaceAll(strings.TrimLeft(arg, "-"), "_", "-")
		}
		return isQuery
	})
	command := slices.Concat(strings.Fields(compiler), compiling, args)
	compilesOnly := slices.ContainsFunc(args, func(arg string) bool { return slices.Contains([]string{"-c", "-S", "-E", "-M", "-MM"}, arg) })
	hasNoInput := query == "" && (len(args) == 0 || slices.Equal(args, []string{"-v"}))
	if !compilesOnly && !hasNoInput {
		command = append(command, linking...)
	}
	switch query {
	case "":
		return runCompiler(command)
	case "show", "showme", "compile-info", "link-info":
		return show(command)
	case "showme:compile", "show-compile-info":
		return show(compiling)
	case "showme:link", "show-link-info":
		return show(linking)
	case "showme:command":
		return show(strings.Fields(compiler))
	case "showme:incdirs":
		return show([]string{include})
	case "showme:libdirs":
		return show([]string{lib})
	case "showme:libs":
		return show(l.libraries)
	case "showme:version":
		// Meson takes the first three numbers, which a build from a checkout lacks in Tutti's own version.
		fmt.Printf("MPI %d.%d.0 (%s)\n", session.Version, session.Subversion, session.LibraryVersion())
		return 0
	}
	fmt.Fprintf(os.Stderr, "tutti: there is no query -%s; see \"tutti cc -h\"\n", query)
	return 2
}

// queryPattern matches the arguments with which build systems question the wrappers of MPICH and Open MPI.
var queryPattern = regexp.MustCompile(`^(--?showme(:.*)?|-show(-(compile|link)-info)?|-(compile|link)[-_]info)$`)

func runCompiler(command []string) int {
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
