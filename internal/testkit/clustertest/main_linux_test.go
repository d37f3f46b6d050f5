// Package clustertest runs jobs under real sshd, Slurm and Hydra, on clusters
// that it makes out of namespaces. It needs root, and runs only when asked:
//
//	.ci/run cluster
package clustertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
)

// programs is a folder with tutti, heat and probe, once build has run.
var programs string

func TestMain(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(programs)
}

var build = sync.OnceValue(func() (err error) {
	if programs, err = os.MkdirTemp("", "tutti-clustertest-"); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"-o", programs, "../../../cmd/tutti", "../../../cmd/tutti-pmix", "../../../cmd/tutti-ofi"},
		{"-o", programs + "/ofi/", "-tags", "ofi"},
	} {
		cmd := exec.Command("go", slices.Concat([]string{"build"}, args, []string{"../../../examples/heat", "./testdata/probe"})...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	return nil
})

// need skips the test unless it was asked for. After that, nothing may be missing.
func need(t *testing.T, tools ...string) {
	t.Helper()
	if os.Getenv("TUTTI_TEST_CLUSTER") != "1" {
		t.Skip("set TUTTI_TEST_CLUSTER=1 to run it; it needs root, sshd, Slurm and Hydra")
	}
	if os.Geteuid() != 0 {
		t.Fatal("making a cluster needs root")
	}
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			t.Fatalf("%v; .ci/run cluster installs it", err)
		}
	}
}

// peer returns the mpiexec of the MPI whose install prefix is in a variable.
func peer(t *testing.T, variable string) string {
	t.Helper()
	if need(t); os.Getenv(variable) == "" {
		t.Fatalf("set %s to that MPI's install prefix", variable)
	}
	return filepath.Join(os.Getenv(variable), "bin", "mpiexec")
}

// heat's tiles differ in size on 6 ranks.
const heat = "heat -size 50 -steps 200"

var checksumLine = regexp.MustCompile(`(?m)^checksum \w+$`)

// wantSameField checks the output of heat on so many ranks against a run on one.
func (c *cluster) wantSameField(output string, ranks int) {
	c.t.Helper()
	alone := checksumLine.FindString(c.front.run(heat + " -output /dev/null"))
	if alone == "" {
		c.t.Fatal("heat printed no checksum")
	}
	wantText(c.t, output, fmt.Sprintf("ranks: %d\n", ranks), alone)
}

// wantText checks that text matches each pattern.
func wantText(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			t.Errorf("want %q in:\n%s", pattern, text)
		}
	}
}
