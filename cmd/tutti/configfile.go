package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

const maxConfigBytes = 64 << 20

// readConfigFile reads programs from lines that are like the parts of a command
// line. What the command line itself has said of a program is their default.
func (l *commandLine) readConfigFile() error {
	text, err := readText(l.configFile)
	if err != nil {
		return err
	}
	defaults, number, entry := l.program, 0, ""
	for line := range strings.Lines(text + "\n\n") { // the last line may end in a backslash
		number++
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		if strings.ContainsAny(line, "\r\x00") {
			return fmt.Errorf("%s:%d: want plain text, in lines that end in LF or CRLF", l.configFile, number)
		}
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "// ") {
			continue
		}
		line, continued := strings.CutSuffix(withoutComment(line), `\`)
		entry += line + " "
		if continued {
			continue
		}
		if err := l.readConfigEntry(entry, defaults); err != nil {
			return fmt.Errorf("%s:%d: %w", l.configFile, number, err)
		}
		entry = ""
	}
	if l.programs == nil {
		return fmt.Errorf("%s names no program", l.configFile)
	}
	return nil
}

func readText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, maxConfigBytes))
	if len(text) == maxConfigBytes {
		err = fmt.Errorf("%s has %d bytes or more", name, maxConfigBytes)
	}
	return string(text), err
}

// withoutComment cuts a line at the first word outside quotes that begins with "#".
func withoutComment(line string) string {
	for i := 1; i < len(line); i++ {
		if line[i] == '#' && (line[i-1] == ' ' || line[i-1] == '\t') {
			if _, inQuotes := splitWords(line[:i]); inQuotes == nil {
				return strings.TrimSpace(line[:i])
			}
		}
	}
	return line
}

func (l *commandLine) readConfigEntry(entry string, defaults program) error {
	words, err := splitWords(entry)
	if err != nil {
		return err
	}
	for _, part := range splitPrograms(words) {
		l.program = defaults
		l.program.Env = slices.Clone(defaults.Env)
		command, err := l.readFlags(part)
		switch {
		case err != nil:
			return err
		case len(command) > 0:
			l.addProgram(command)
		case fmt.Sprint(l.program) != fmt.Sprint(defaults): // a line may hold only flags for the whole job
			return errors.New(`no program follows these flags; a line that goes on must end in "\"`)
		}
	}
	return nil
}
