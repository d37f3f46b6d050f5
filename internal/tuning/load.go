package tuning

import (
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	// Variable holds the path of a job's table.
	Variable = "TUTTI_TUNING"
	// copyVariable holds a line with a path, and then the table that the launcher has read there.
	copyVariable = Variable + "_COPY"

	maxFile = 1 << 20
	maxCopy = 100 << 10 // Linux takes 128 KiB in a variable
)

// Load returns the launcher's copy of the table at path, or else reads it.
func Load(path string) (*Table, error) {
	text, copied := strings.CutPrefix(os.Getenv(copyVariable), path+"\n")
	if copied {
		return Parse(text)
	}
	return Read(path)
}

// Read reads a file. Its errors name the path.
func Read(path string) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	text, err := io.ReadAll(io.LimitReader(f, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s: a table has at most %s", path, FormatSize(maxFile))
	}
	t, err := Parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Environment returns the variables that give ranks the table from path, even on a host that lacks the file.
func (t *Table) Environment(path string) []string {
	copied := path + "\n" + t.String()
	if len(copied) > maxCopy {
		copied = ""
	}
	return []string{Variable + "=" + path, copyVariable + "=" + copied}
}
