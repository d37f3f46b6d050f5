package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/tutti-mpi/tutti/internal/vet"
)

const vetUsage = `Usage: tutti vet [BUILD FLAG...] [PACKAGE...]

Finds mistakes in Go packages and their tests, without running them:

  a request that is dropped
  a buffer that is written between a start and its wait
  a collective that only some ranks reach
  an element type with pointers
  a split collective without its end

Prints each as FILE:LINE:COLUMN: TEXT, and exits with 1 if there is any. The
default package is the current folder's. Flags such as -tags and -json are those
of go vet, which does the same with -vettool=$(which tutti).
`

func vetCommand(args []string) int {
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }) {
		fmt.Print(vetUsage)
		return 0
	}
	self, err := os.Executable()
	if err == nil {
		cmd := exec.Command("go", append([]string{"vet", "-vettool=" + self}, args...)...)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		err = cmd.Run()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return max(exit.ExitCode(), 1)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "tutti: vet needs the Go tool:", err)
		return 1
	}
	return 0
}

// calledByGoVet reports whether args are a request of go vet to its tool: for its version, its flags, or one package.
func calledByGoVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-V=full" || last == "-flags") ||
		strings.HasSuffix(last, "vet.cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
}

func serveGoVet() { unitchecker.Main(vet.Analyzer) }
