package allocation

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var parentField = regexp.MustCompile(`(?m)^PPid:\s*(\d+)$`)

// isBatchScript reports whether a process, given as its folder in /proc, is the script of a Slurm job.
// The script may have replaced itself, and its parent may be hidden, so either one's name will do.
func isBatchScript(process string) bool {
	read := func(folder, name string) string {
		text, _ := os.ReadFile(filepath.Join(folder, name))
		return string(text)
	}
	if strings.Contains(read(process, "cmdline"), "/slurm_script\x00") {
		return true
	}
	parent := parentField.FindStringSubmatch(read(process, "status"))
	return parent != nil && strings.Contains(read(filepath.Join(filepath.Dir(process), parent[1]), "cmdline"), ".batch]")
}
