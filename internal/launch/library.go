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

// librariesFor returns what a program must preload to run on library in place of MPICH. Nothing else overrides a DT_RPATH.
func librariesFor(abi ABI, library string) []string {
	if library == "" || abi == StandardABI { // whose functions it would hide
		return nil
	}
	dir := filepath.Dir(library)
	if abi == MPICHABI {
		// This only takes the library's name, and brings it in behind the executable's others, such as a profiler.
		library = filepath.Join(dir, "forward.so")
	}
	return []string{library, filepath.Join(dir, "libmpich.so.12")} // which takes Debian's name for it
}

// withLibraries returns env, in which later entries win, with libraries preloaded and their folder first on the search path.
// They come after the user's own, whose profiling wrappers must be found first.
func withLibraries(env, libraries []string, scratch string) ([]string, error) {
	if len(libraries) == 0 {
		return env, nil
	}
	dir, err := loadableName(filepath.Dir(libraries[0]), scratch)
	if err != nil {
		return nil, err
	}
	preload := lookUp(env, "LD_PRELOAD")
	for _, library := range libraries {
		if _, err := os.Stat(library); err != nil { // the loader would go on without it
			return nil, fmt.Errorf("%w; install Tutti's C library at the same path on every host", err)
		}
		preload = joinList(preload, filepath.Join(dir, filepath.Base(library)))
	}
	return append(env, "LD_PRELOAD="+preload, "LD_LIBRARY_PATH="+joinList(dir, lookUp(env, "LD_LIBRARY_PATH")),
		// AddressSanitizer would refuse to start behind libraries that replace none of its functions.
		"ASAN_OPTIONS="+joinList("verify_asan_link_order=0", lookUp(env, "ASAN_OPTIONS"))), nil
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
	if err != nil && !errors.Is(err, fs.ErrExist) { // a job has one such folder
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

// joinList adds no empty entry, which as a path would stand for the working directory.
func joinList(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + ":" + second
}
