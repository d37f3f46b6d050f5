// Tutti starts and measures MPI jobs.
//
// Run "tutti help" for its commands. Under the names mpiexec and mpirun it is "tutti run",
// and under mpicc and mpicxx "tutti cc".
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
)

// exitUsage is the exit code for a wrong command line.
const exitUsage = 2

type command struct {
	name, summary string
	run           func(args []string) (exitCode int)
}

var commands = []command{
	{"run", "start the ranks of a job", runCommand},
	{"bench", "measure latency, bandwidth and message rate", benchCommand},
	{"tune", "measure which algorithms and limits suit these hosts", tuneCommand},
	{"report", "sum up a trace, and write it as a page", reportCommand},
	{"vet", "find mistakes in a Go program before it runs", vetCommand},
	{"cc", "compile a C program for Tutti", ccCommand},
	{"info", "show what this build and host offer", infoCommand},
}

func main() {
	name, args := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"), os.Args[1:]
	if len(args) > 0 && hiddenCommands[args[0]] != nil { // under any name
		os.Exit(runHidden(args))
	}
	switch strings.TrimSuffix(name, "_abi") {
	case "mpiexec", "mpirun":
		os.Exit(runCommand(args))
	case "mpicc":
		os.Exit(ccCommand(args))
	case "mpicxx":
		os.Exit(cxxCommand(args))
	case "mpifort", "mpif90", "mpif77":
		os.Exit(fortranCommand(args))
	}
	if calledByGoVet(args) {
		serveGoVet()
	}
	os.Exit(dispatch(args))
}

func dispatch(args []string) int {
	if len(args) == 0 {
		printCommands(os.Stderr)
		return exitUsage
	}
	name, args := args[0], args[1:]
	switch name {
	case "help", "-h", "-help", "--help":
		if len(args) == 0 {
			printCommands(os.Stdout)
			return 0
		}
		name, args = args[0], []string{"-h"}
	case "version", "-version", "--version":
		printVersion()
		return 0
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if i < 0 {
		fmt.Fprintf(os.Stderr, "tutti: unknown command %q\n\n", name)
		printCommands(os.Stderr)
		return exitUsage
	}
	return commands[i].run(args)
}

func printCommands(w io.Writer) {
	text := "Usage: tutti COMMAND [ARG...]\n\n"
	for _, c := range commands {
		text += fmt.Sprintf("  %-8s%s\n", c.name, c.summary)
	}
	_, _ = io.WriteString(w, text+"\nRun \"tutti help COMMAND\" for its flags.\n")
}

func printVersion() {
	version := "(unknown)"
	if build, ok := debug.ReadBuildInfo(); ok {
		version = build.Main.Version
	}
	fmt.Println("Tutti", version)
}
