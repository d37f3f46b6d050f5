package packages

import (
	"fmt"
	"testing"
)

// series is the sum of 0 to n-1.
func series(n int) int { return n * (n - 1) / 2 }

// The centre of 63 by 63 points has the peak of x(1-x)y(1-y).
const poisson = ": peak 0.06250000 at 1984, error 0.00000000\n"

// programs has what each must print on 3 ranks, as worked out from its source.
var programs = map[string]struct{ command, results string }{
	"mpi4py": {`python "$SOURCES/calls.py"`, fmt.Sprintf(`objects: [{'from': 2}, {'from': 0}, {'from': 1}]
long: [(2, 12, 262144, %d), (0, 10, 262144, %d), (1, 11, 262144, %d)]
column: [[20.0, 23.0, 26.0], [0.0, 3.0, 6.0], [10.0, 13.0, 16.0]]
sum: [[(6+0j), 3j], [(6+0j), 3j], [(6+0j), 3j]]
blocks: [[0, 10, 10, 20, 20, 20], [1, 11, 11, 21, 21, 21], [2, 12, 12, 22, 22, 22]]
own op: [1, 12, 123]
split: [[2, 0], [1], [2, 0]]
window: [111, 110, 100]
attribute: [1, 2, 3]
error: [True, True, True]
`, 3*series(1<<18), series(1<<18), 2*series(1<<18))},
	"h5py": {`python "$SOURCES/hdf5.py"`,
		fmt.Sprintf("rows: sum %d, 0 wrong\ncolumns: sum %[1]d, 0 wrong\ncompressed: sum %[1]d, 0 wrong\n", series(100*301))},
	"NetCDF": {"netcdf", fmt.Sprintf("netcdf4.nc: sum %d, 0 wrong\ncdf5.nc: sum %[1]d, 0 wrong\n", series(4*50*61))},
	"FFTW":   {"fftw", "wave 3, 7: 2.00000000\nwave 50, 1: 5.00000000\nwave 99, 88: -4.00000000\nback again: 0 wrong\n"},
	"PETSc":  {"petsc -ksp_type cg -pc_type gamg", "gamg" + poisson},
	"hypre":  {"petsc -ksp_type gmres -pc_type hypre -pc_hypre_type boomeramg", "hypre" + poisson},
	"MUMPS":  {"petsc -ksp_type preonly -pc_type lu -pc_factor_mat_solver_type mumps", "mumps" + poisson},
}

func TestRightResultsTenTimes(t *testing.T) {
	for name, p := range programs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for range 10 {
				scenario{line: "mpiexec --abi mpich -n 3 " + p.command, stdout: on("Tutti", 3) + p.results}.check(t)
			}
		})
	}
}

func TestRightResultsOverTCP(t *testing.T) {
	scenarios := map[string]scenario{}
	for name, p := range programs {
		scenarios[name] = scenario{line: "mpiexec --abi mpich --transport tcp -n 3 " + p.command, stdout: on("Tutti", 3) + p.results}
	}
	checkScenarios(t, scenarios)
}

func TestCheckerRaisesNoAlarm(t *testing.T) {
	scenarios := map[string]scenario{}
	for name, p := range programs {
		scenarios[name] = scenario{line: "mpiexec --abi mpich --check -n 3 " + p.command, stdout: on("Tutti", 3) + p.results}
	}
	checkScenarios(t, scenarios)
}
