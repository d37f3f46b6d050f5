package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOutputsAreCurrent(t *testing.T) {
	for path, want := range outputs() {
		if got, err := os.ReadFile(filepath.Join("..", path)); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs from the table (%v); run go generate ./cmd/libmpi", path, err)
		}
	}
}

func TestTableHasTheStandardsFunctions(t *testing.T) {
	counts := map[bool]int{}
	seen := map[string]bool{}
	for _, f := range readTable().functions {
		if seen[f.name] {
			t.Errorf("%s is listed twice", f.name)
		}
		seen[f.name] = true
		if !f.removed && !strings.HasPrefix(f.name, "MPIX_") {
			counts[strings.HasSuffix(f.name, "_c")]++
		}
	}
	if counts[false] != 503 || counts[true] != 161 {
		t.Errorf("%d functions and %d large-count forms, want 503 and 161", counts[false], counts[true])
	}
}
