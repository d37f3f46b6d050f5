//go:build unix

package main

import (
	"os"
	"os/exec"
	"testing"
)

func TestVetUsage(t *testing.T) {
	checkScenarios(t, map[string]scenario{
		"help":  {line: "tutti help vet | head -1", stdout: "Usage: tutti vet [BUILD FLAG...] [PACKAGE...]\n"},
		"no Go": {line: `PATH=/nowhere $(which tutti) vet`, code: 1, stderr: "^tutti: vet needs the Go tool: "},
	})
}

// The first of these has go vet analyze every package that they import, so they take turns.
func TestVet(t *testing.T) {
	if os.Getenv("TUTTI_TEST_LARGE") != "1" {
		t.Skip("set TUTTI_TEST_LARGE=1")
	}
	// Unlike the test's own binary, this one is the tutorial's too, so go vet caches its work for both.
	bin := t.TempDir()
	build := exec.Command("go", "build", "-o", bin, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	const (
		solver   = "cd ../../internal/vet/testdata/solver && "
		findings = `(?m)^(\./)?main.go:12:3: the request of Post is dropped.*\n` +
			`(\./)?main.go:14:3: edge is written.*\n` +
			`(\./)?main.go:16:3: the elements of Post cannot hold pointers.*\n` +
			`(\./)?main.go:18:4: Norm calls the collective AllreduceOne.*\n\z`
	)
	for _, s := range []scenario{
		{line: "tutti vet ../../examples/..."},
		{line: solver + "tutti vet", code: 1, stderr: findings},
		{line: solver + "go vet -vettool=$(which tutti) .", code: 1, stderr: findings},
		{line: solver + "tutti vet ./missing", code: 1, stderr: "missing"},
	} {
		s.check(t)
	}
}
