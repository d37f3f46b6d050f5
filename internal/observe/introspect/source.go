package introspect

import (
	"debug/dwarf"
	"os"
	"strings"
	"unicode"
)

// sources has the lines of the files that have been read, or nil for one that cannot be.
var sources = map[string][]string{}

func linesOf(path string) []string {
	const longest = 16 << 20
	lines, known := sources[path]
	if known {
		return lines
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= longest {
		text, _ := os.ReadFile(path)
		lines = strings.Split(string(text), "\n")
	}
	sources[path] = lines
	return lines
}

// statement returns the source of the call that a function is making, and of the inlined calls that have led to it.
// It is empty without the source, and in lower case for Fortran.
func (a *activation) statement() string {
	u, pc := a.unit, a.pc()
	text, known := u.calls[pc]
	if known {
		return text
	}
	path, line := u.lineAt(pc)
	text = statementAt(linesOf(path), line-1, u.fortran)
	for _, s := range a.inlined {
		if s.covers(pc) {
			text += statementAt(linesOf(u.callersFile(s.entry)), int(attribute[int64](s.entry, dwarf.AttrCallLine))-1, u.fortran)
		}
	}
	u.calls[pc] = text
	return text
}

func (u *unit) callersFile(inlined *dwarf.Entry) string {
	lines, _ := u.debug.LineReader(u.top)
	if lines == nil {
		return ""
	}
	files, i := lines.Files(), uint64(attribute[int64](inlined, dwarf.AttrCallFile))
	if i >= uint64(len(files)) || files[i] == nil {
		return ""
	}
	return sourcePath(u.top, files[i])
}

// statementAt widens a line until its brackets balance, since compilers differ in which line of a call they record.
func statementAt(lines []string, i int, fortran bool) string {
	const mostLines = 24
	if i < 0 || i >= len(lines) {
		return ""
	}
	text := codeOf(lines[i], fortran)
	for first, last := i, i; last-first < mostLines; {
		switch depth := strings.Count(text, "(") - strings.Count(text, ")"); {
		case depth < 0 && first > 0:
			first--
			text = codeOf(lines[first], fortran) + text
		case depth > 0 && last+1 < len(lines):
			last++
			text += codeOf(lines[last], fortran)
		default:
			return text
		}
	}
	return ""
}

// codeOf drops a line's comment, and Fortran's marks of continuation.
func codeOf(line string, fortran bool) string {
	if fortran {
		line, _, _ = strings.Cut(line, "!")
		return strings.ToLower(strings.ReplaceAll(line, "&", " ")) + " "
	}
	line, _, _ = strings.Cut(line, "//")
	before, comment, _ := strings.Cut(line, "/*")
	_, after, _ := strings.Cut(comment, "*/")
	return before + " " + after + " "
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// argumentsAfter returns those in the first brackets after a name, whatever its case.
func argumentsAfter(statement, name string) (arguments []string) {
	for statement != "" && !strings.EqualFold(statement[:min(len(name), len(statement))], name) {
		statement = statement[1:]
	}
	_, list, _ := strings.Cut(statement, "(")
	depth, start := 0, 0
	for i, r := range list {
		if depth == 0 && (r == ',' || r == ')') {
			arguments, start = append(arguments, strings.TrimSpace(list[start:i])), i+1
		}
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth < 0 {
			break
		}
	}
	return arguments
}
