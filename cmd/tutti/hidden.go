package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/tutti-mpi/tutti/internal/launch"
	"github.com/tutti-mpi/tutti/internal/launch/allocation"
	"github.com/tutti-mpi/tutti/internal/launch/callback"
)

// reachCommand takes a scheduler's command, and then a host and a line, as ssh does.
const reachCommand = "reach-host"

// hiddenCommands are those that "tutti run" starts to get to other hosts.
var hiddenCommands = map[string]func(args []string) error{
	launch.HelperCommand: func([]string) error { return launch.ServeHost() },
	callback.Command:     callback.Answer,
	reachCommand: func(args []string) error {
		host := len(args) - 2
		if host < 1 {
			return errors.New("this command is only for tutti's own use")
		}
		return allocation.Reach(args[:host:host], args[host], args[host+1])
	},
}

func runHidden(args []string) (exitCode int) {
	err := hiddenCommands[args[0]](args[1:])
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "tutti:", err)
	// A shell's codes for a missing program tell the launcher what to advise. On ssh's 255 it would try again.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 127 {
		return 127
	}
	return 1
}
