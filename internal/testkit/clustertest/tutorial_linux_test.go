package clustertest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestTutorial does what the page says. A block of Go is the file that the text before it names, a block of
// commands is run, and a plain block is part of what they printed.
func TestTutorial(t *testing.T) {
	c := newSSHCluster(t)
	page, err := os.ReadFile("../../../docs/tutorial.md")
	check(t, err)
	clone, err := filepath.Abs("../../..")
	check(t, err)
	folder := filepath.Join(c.shared, "collatz")
	check(t, os.Mkdir(folder, 0o700))

	var output string
	remote := 0
	for _, block := range regexp.MustCompile("(?s)(?:`(\\w+\\.go)`:\n\n)?```(\\w*)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		name, language, text := block[1], block[2], block[3]
		switch {
		case language == "go":
			c.write("collatz/"+name, text)
		case language == "":
			wantText(t, output, regexp.QuoteMeta(text))
		case strings.Contains(text, "--host"):
			output = c.front.run("cd collatz\n" + text)
			remote++
		default: // outside the cluster, where the Go tool has its caches, and behind the tests that mind delays
			cmd := exec.Command("nice", "-n", "19", "sh", "-ec", strings.ReplaceAll(text, "/path/to/tutti", "'"+clone+"'"))
			cmd.Dir, cmd.Env = folder, append(os.Environ(), "CGO_ENABLED=0", "PATH="+programs+":"+os.Getenv("PATH"))
			out, err := cmd.CombinedOutput()
			if output = string(out); (err != nil) != strings.Contains(text, "# fails") {
				t.Fatalf("%sended with %v after:\n%s", text, err, output)
			}
		}
	}
	if remote == 0 {
		t.Error("nothing ran on the cluster")
	}
	wantText(t, output, `main\.follow`, "node1", "node2")

	// The analyzer's modules stay out of the user's.
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(folder, name))
		if check(t, err); strings.Contains(string(text), "golang.org/x/tools") {
			t.Errorf("%s names golang.org/x/tools:\n%s", name, text)
		}
	}
}
