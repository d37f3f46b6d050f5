// Package packages runs programs that were built against MPICH, and conda-forge's libraries, on Tutti.
// It runs only when TUTTI_PACKAGES names the prefix that this installs:
//
//	.ci/run packages
package packages

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// scratch holds Tutti's installation, in "tutti", and the programs of testdata, in "bin".
var scratch string

// buildScript gives the programs a DT_RPATH, as conda's have, which LD_LIBRARY_PATH cannot override. "bare" finds no MPICH.
const buildScript = `set -e
make -C ../../.. libmpi FC= PREFIX="$SCRATCH/tutti"
mkdir "$SCRATCH/bin"
build() {
	cc -g -Wall -Werror -I"$TUTTI_PACKAGES/include" -L"$TUTTI_PACKAGES/lib" -Wl,-rpath-link,"$TUTTI_PACKAGES/lib" \
		-o "$SCRATCH/bin/$1" "testdata/$2" "${@:3}" -lmpi -lm
}
rpath=-Wl,--disable-new-dtags,-rpath,$TUTTI_PACKAGES/lib
build netcdf netcdf.c "$rpath" -lnetcdf
build fftw fftw.c "$rpath" -lfftw3_mpi -lfftw3
build petsc petsc.c "$rpath" -lpetsc
build ranks ranks.c "$rpath"
build bare ranks.c
build profiler.so profiler.c "$rpath" -shared -fPIC
build profiled ranks.c "$rpath" "$SCRATCH/bin/profiler.so"`

func TestMain(m *testing.M) {
	if os.Getenv("TUTTI_PACKAGES") != "" {
		var err error
		if scratch, err = os.MkdirTemp("", "packages"); err != nil {
			panic(err)
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		if out, err := shell(context.Background(), buildScript).CombinedOutput(); err != nil {
			panic(fmt.Sprintf("building: %v\n%s", err, out))
		}
	}
	m.Run()
}

// shell has Tutti's commands, the programs and the packages on its PATH, in that order.
func shell(ctx context.Context, script string) *exec.Cmd {
	sources, _ := filepath.Abs("testdata")
	cmd := exec.CommandContext(ctx, "bash", "-c", script)
	cmd.Env = append(os.Environ(), "SCRATCH="+scratch, "SOURCES="+sources,
		fmt.Sprintf("PATH=%s/tutti/bin:%[1]s/bin:%s/bin:%s", scratch, os.Getenv("TUTTI_PACKAGES"), os.Getenv("PATH")),
		"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1",
		"TUTTI_HANG_REPORT=off",                                    // a busy machine must add nothing to standard error
		"UCX_TLS=self,sm", "OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self") // other MPIs stay off the network
	return cmd
}

// scenario is a command line, which runs in an empty folder, and what must come of it.
type scenario struct {
	line   string
	code   int
	stdout string // with its lines in any order
	stderr string // a regular expression; empty means no output
}

func (s scenario) check(t *testing.T) {
	t.Helper()
	if scratch == "" {
		t.Skip("set TUTTI_PACKAGES to the prefix of conda-forge's packages, as .ci/run packages does")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := shell(ctx, s.line)
	cmd.Env = append(cmd.Env, "MPIEXEC_TIMEOUT=2m") // which says where a job hangs
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = t.TempDir(), &stdout, &stderr, time.Minute
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != s.code || !slices.Equal(sortedLines(stdout.String()), sortedLines(s.stdout)) ||
		!regexp.MustCompile(cmp.Or(s.stderr, "^$")).MatchString(stderr.String()) {
		t.Fatalf("%s\ngot %v, stdout:\n%s\nstderr:\n%s\nwant code %d, stdout:\n%s\nstderr %q", s.line, err, &stdout, &stderr, s.code, s.stdout, s.stderr)
	}
}

func checkScenarios(t *testing.T, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s.check(t)
		})
	}
}

func sortedLines(text string) []string { return slices.Sorted(strings.Lines(text)) }

// on is what the ranks of a job print of MPI_Get_library_version.
func on(library string, ranks int) (lines string) {
	for rank := range ranks {
		lines += fmt.Sprintf("rank %d of %d on %s\n", rank, ranks, library)
	}
	return lines
}
