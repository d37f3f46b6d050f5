package allocation

import (
	"os"
	"path/filepath"
	"syscall"

	"github.com/tutti-mpi/tutti/internal/launch/callback"
)

// Reach runs a line in a shell on a host of the allocation, with this process's
// standard streams, as ssh would. Starter is an [Allocation.Starter].
func Reach(starter []string, host, line string) error {
	call := callback.Call{Start: append(starter, host), Line: line, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	switch filepath.Base(starter[0]) {
	case "srun":
		args, env := srunCommand(starter, host, line)
		return syscall.Exec(args[0], args, env)
	case "pbs_tmrsh": // it passes on no stream and no variable, and runs no shell
		call.KeyVariable = "PBS_JOBCOOKIE"
	default: // neither blaunch nor qrsh promises to pass on binary output unchanged and at once
		call.ThroughShell = true
	}
	return call.Run()
}
