//go:build unix

package launch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// loaderSyntax is what the dynamic loader reads in a list of paths as a separator or a token. It knows no quoting.
const loaderSyntax = " :;$"

// withLibrary returns env, in which later entries win, with a library preloaded and its folder first on the search path.
//
// Only preloading overrides a DT_RPATH. The library comes after the user's own, whose profiling wrappers must be
// found first. The search path serves the library's other names.
func withLibrary(env []string, library, scratch string) ([]string, error) {
	if library == "" {
		return env, nil
	}
	if _, err := os.Stat(library); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("that host has no %s; install Tutti's C library at the same path on every host", library)
	} else if err != nil {
		return nil, err
	}
	dir, err := loadableName(filepath.Dir(library), scratch)
	if err != nil {
		return nil, err
	}
	return append(env,
		"LD_PRELOAD="+joinPaths(lookUp(env, "LD_PRELOAD"), filepath.Join(dir, filepath.Base(library))),
		"LD_LIBRARY_PATH="+joinPaths(dir, lookUp(env, "LD_LIBRARY_PATH"))), nil
}

// loadableName returns dir, or a link to it in scratch if the loader would misread it.
func loadableName(dir, scratch string) (string, error) {
	if !strings.ContainsAny(dir, loaderSyntax) {
		return dir, nil
	}
	link := filepath.Join(scratch, "lib")
	if strings.ContainsAny(link, loaderSyntax) {
		return "", fmt.Errorf("LD_PRELOAD cannot name %q, nor a link to it in %q: set TMPDIR to a path with none of %q",
			dir, filepath.Dir(scratch), loaderSyntax)
	}
	err := os.MkdirAll(scratch, 0o700)
	if err == nil {
		err = os.Symlink(dir, link)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) { // a job has one library
		return "", fmt.Errorf("LD_PRELOAD cannot name %q, and there can be no link to it: %w", dir, err)
	}
	return link, nil
}

func lookUp(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// joinPaths adds no empty entry, which would stand for the working directory.
func joinPaths(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + ":" + second
}
