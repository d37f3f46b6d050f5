//go:build amd64 || arm64

package ofi_test

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	. "github.com/tutti-mpi/tutti/internal/testkit/ranktest"
)

func TestCommands(t *testing.T) {
	needLibfabric(t)
	dir := t.TempDir()
	run := func(name string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "FI_PROVIDER=tcp", "FI_TCP_IFACE=lo")
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, output)
		}
		return string(output)
	}
	run("go", "build", "-o", dir, "../cmd/tutti", "../cmd/tutti-ofi", "../examples/heat")
	for name, want := range map[string]bool{"tutti": false, "heat": false, "tutti-ofi": true} {
		program := Must(elf.Open(filepath.Join(dir, name)))
		if dynamic := slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }); dynamic != want {
			t.Errorf("%s: dynamic is %v", name, dynamic)
		}
		OK(program.Close())
	}
	if info := run(filepath.Join(dir, "tutti"), "info"); !regexp.MustCompile(`\nlibfabric +\d\.\d+, .*\n  tcp\S* +lo\n`).MatchString(info) {
		t.Errorf("no provider is listed:\n%s", info)
	}
}
