package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// fabricCommand does what needs libfabric, which a static program cannot load.
const fabricCommand = "tutti-ofi"

func findFabricCommand() (string, error) {
	self, _ := os.Executable()
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), fabricCommand), fabricCommand} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("this needs %[1]s beside tutti or on the PATH: install it with `go install ./cmd/%[1]s` or `make libmpi` in Tutti's source", fabricCommand)
}

func describeFabric(w io.Writer) {
	path, err := findFabricCommand()
	if err == nil {
		cmd := exec.Command(path, "info")
		cmd.Stdout, cmd.Stderr = w, os.Stderr
		err = cmd.Run()
	}
	if err != nil {
		fmt.Fprintf(w, "libfabric\tproviders not listed: %v\n", err)
	}
}

// tuneOnFabric turns this rank into one that has libfabric. It returns only an error.
func tuneOnFabric(args []string) error {
	path, err := findFabricCommand()
	if err != nil {
		return fmt.Errorf("tuning libfabric: %w", err)
	}
	return syscall.Exec(path, append([]string{path, "tune"}, args...), os.Environ())
}
