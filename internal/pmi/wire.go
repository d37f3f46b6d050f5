// Package pmi speaks PMI-1, the protocol through which a launcher tells ranks
// their place and lets them exchange addresses. The client keeps to the subset
// that tutti run, Slurm, Hydra and Flux all serve.
package pmi

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// The limits that the server announces. They are those of other launchers.
const (
	maxName  = 256
	maxKey   = 64
	maxValue = 1024
	maxLine  = 2048
)

// extensionField, in the answer to init, gives the version of our additions to
// the protocol: a second init after finalize, and the commands "lost" and "describe".
const extensionField = "tutti"

// message is one line of the protocol: name=value fields, among them "cmd".
type message map[string]string

// parse reads a line. A word without "=" continues the value before it, since
// other implementations put whole sentences in "msg" and "message".
func parse(line string) (message, error) {
	m := message{}
	last := ""
	for word := range strings.FieldsSeq(line) {
		name, value, ok := strings.Cut(word, "=")
		switch {
		case ok && name != "":
			m[name], last = value, name
		case last != "" && last != "cmd":
			m[last] += " " + word
		default:
			return nil, errs.New(errs.Other, "malformed PMI message %.80q", line)
		}
	}
	if m["cmd"] == "" {
		return nil, errs.New(errs.Other, "PMI message %.80q has no command", line)
	}
	return m, nil
}

// number returns an integer field, or otherwise if there is none.
func (m message) number(name string, otherwise int) int {
	n, err := strconv.Atoi(m[name])
	if err != nil {
		return otherwise
	}
	return n
}

// IsLong reports whether a line is longer than any but those of a meeting.
func IsLong(line string) bool { return len(line) >= maxLine }

// NewScanner splits a connection into messages, and fails on one that is too long.
func NewScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 256), maxLongLine)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if len(data) >= maxLine && !bytes.HasPrefix(data, []byte(longPrefix)) && bytes.IndexByte(data[:maxLine], '\n') < 0 {
			return 0, nil, bufio.ErrTooLong
		}
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}
