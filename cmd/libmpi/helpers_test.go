//go:build cgo && linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// prefix is where the tests install the library. Its name has a space, as some users' do.
var prefix string

func TestMain(m *testing.M) {
	if os.Getenv("TUTTI_TEST_LIBMPI") == "" {
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "libmpi")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	prefix = filepath.Join(dir, "the prefix")
	if out, err := exec.Command("make", "-C", "../..", "libmpi", "PREFIX="+prefix).CombinedOutput(); err != nil {
		panic(fmt.Sprintf("make libmpi: %v\n%s", err, out))
	}
	m.Run()
}

func installed(t *testing.T, path string) string {
	if prefix == "" {
		t.Skip("set TUTTI_TEST_LIBMPI=1 to build the C library and test it")
	}
	return filepath.Join(prefix, path)
}

func mpich(t *testing.T, path string) string {
	installed(t, "")
	root := os.Getenv("TUTTI_MPICH")
	if root == "" && os.Getenv("CI") != "" {
		t.Fatal("TUTTI_MPICH is not set")
	} else if root == "" {
		t.Skip("set TUTTI_MPICH to the install prefix of MPICH 5")
	}
	return filepath.Join(root, path)
}

// try runs a command in a folder of its own, and returns all that it prints.
func try(t *testing.T, env []string, name string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func run(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	out, err := try(t, env, name, args...)
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return out
}

func source(name string) string {
	path, _ := filepath.Abs(filepath.Join("testdata", name))
	return path
}

// build compiles a program of testdata with Tutti's mpicc.
func build(t *testing.T, name string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), strings.TrimSuffix(name, ".c"))
	run(t, nil, installed(t, "bin/mpicc"), slices.Concat([]string{"-Wall", "-Werror", "-o", program, source(name)}, flags)...)
	return program
}

func wantAll(t *testing.T, out string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(out, part) {
			t.Errorf("no %q in:\n%s", part, out)
		}
	}
}
