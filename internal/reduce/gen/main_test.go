package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	committed, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir()) // whose parent is the test's own too
	if err := flag.Set("out", "../loops_amd64.s"); err != nil {
		t.Fatal(err)
	}
	main()
	body := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(text), "\n") // avo's first line has its command
		return rest
	}
	for _, name := range []string{"loops_amd64.go", "loops_amd64.s", "loops_arm64.go", "loops_arm64.s"} {
		if body(filepath.Join("..", name)) != body(filepath.Join(committed, name)) {
			t.Errorf("%s is out of date: run go generate ./internal/reduce", name)
		}
	}
}
