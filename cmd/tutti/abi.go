package main

import (
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tutti-mpi/tutti/internal/launch"
)

// installed returns a path in the installation of the running binary, so that an installation can be moved.
func installed(path string) string {
	self, _ := os.Executable() // without it the file is not found
	return filepath.Join(filepath.Dir(filepath.Dir(self)), path)
}

// chooseABI serves --abi.
func chooseABI(job *launch.Job, name string) error {
	if !strings.EqualFold(name, "mpich") {
		return errors.New("use mpich, which serves Intel MPI, Cray MPICH and MVAPICH too; the standard ABI needs no flag, and Tutti has no other")
	}
	job.Library = installed("lib/mpich/libmpi.so.12")
	return nil
}

func checkLibrary(path string) error {
	if path == "" {
		return nil
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("--abi needs Tutti's C library: %w; install with \"make libmpi PREFIX=DIR\", and use DIR/bin/mpiexec", err)
	}
	return nil
}

// abiOfLibrary has the names under which MPIs install their libraries for C and Fortran.
var abiOfLibrary = map[string]launch.ABI{
	"libmpi_abi.so.1": launch.StandardABI, "libmpifort_abi.so.1": launch.StandardABI,

	"libmpi.so.12": launch.MPICHABI, "libmpifort.so.12": launch.MPICHABI,
	"libmpich.so.12": launch.MPICHABI, "libmpichfort.so.12": launch.MPICHABI,

	"libmpi.so.20": launch.OpenMPIABI, "libmpi_mpifh.so.20": launch.OpenMPIABI,
	"libmpi.so.40": launch.OpenMPIABI, "libmpi_mpifh.so.40": launch.OpenMPIABI, "libmpi_usempif08.so.40": launch.OpenMPIABI,
}

// abiOf is [launch.Job.ABIOf]. It does not follow the executable's libraries to theirs.
func abiOf(executable string) launch.ABI {
	file, err := elf.Open(executable)
	if err != nil {
		return launch.UnknownABI
	}
	defer func() { _ = file.Close() }()
	// Open MPI's handles are addresses of its objects, which tell it under any name.
	if symbols, _ := file.DynamicSymbols(); slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return s.Name == "ompi_mpi_comm_world" }) {
		return launch.OpenMPIABI
	}
	needed, _ := file.ImportedLibraries()
	for _, name := range needed {
		if abi, known := abiOfLibrary[name]; known {
			return abi
		}
	}
	return launch.UnknownABI
}
