package main

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
)

//go:embed fortran.txt
var fortranText string

// fortranOutputs returns the sources that cmd/libmpi/fortran lacks. They are too long to be committed.
func fortranOutputs() map[string][]byte {
	t := readTable()
	procedures, callbacks := t.fortranProcedures()
	all := t.fortranConstants()
	maps.Copy(all, map[string]string{
		"mpi_procedures.inc":     interfaces(procedures, false),
		"mpi_f08_procedures.inc": interfaces(procedures, true),
		"mpi_f08_callbacks.inc":  abstractInterfaces(callbacks),
		"extensions.h":           t.fortranExtensions(),
		"procedures.c":           definitions(procedures),
	})
	files := map[string][]byte{}
	for name, text := range all {
		files[name] = []byte(text)
	}
	return files
}

// procedure is a function or a callback as Fortran has it.
type procedure struct {
	function
	arguments []argument // one for each of C's parameters
	callee    string
}

// argument is a parameter of C's, with what fortran.txt says about it.
type argument struct {
	name, length, mark string
	kind, suffix       string // as in abi.txt
	ctype              string // of a scalar or a callback
}

var (
	argumentPattern = regexp.MustCompile(`^([\w-]+)(?:\((\w+)\))?(?::(\w+))?$`)
	// sameInFortran has the kinds of parameter that differ from another only to the Go side.
	sameInFortran = map[string]string{
		"hints": "info", "starts": "request*", "prepares": "request*", "newcomm": "comm*", "level": "int", "reorder": "int",
		"anyfile": "file", "maybe_text": "text", "out_chars": "chars", "int?": "int[=]", "weights": "int[]",
	}
)

func (t *table) fortranProcedures() (procedures, callbacks []procedure) {
	lines := map[string]string{}
	for entry := range strings.SplitSeq(strings.ReplaceAll(fortranText, "\n  ", " "), "\n") {
		if entry != "" && entry[0] != '#' {
			parts := entryPattern.FindStringSubmatch(entry)
			for name := range strings.FieldsSeq(parts[1]) {
				lines[fullName(name)] = parts[2]
			}
		}
	}
	for _, f := range t.functions {
		if line, listed := lines[f.name]; listed {
			procedures = append(procedures, procedureOf(f, line))
		} else if line, listed := lines[strings.TrimSuffix(f.name, "_c")]; listed {
			// There is no large-count form with the types of the plain one, which precedes it (MPI 5.0, section 19.2).
			if p := procedureOf(f, line); !slices.Equal(p.declarations(true), procedures[len(procedures)-1].declarations(true)) {
				procedures = append(procedures, p)
			}
		}
	}
	for _, d := range t.declarations {
		if line, listed := lines[d.callback.name]; listed {
			callbacks = append(callbacks, procedureOf(d.callback, line))
		}
	}
	return procedures, callbacks
}

func procedureOf(f function, line string) procedure {
	line, callee, adapted := strings.Cut(line, " -> ")
	if !adapted {
		callee = "P" + f.name
	}
	p, words := procedure{function: f, callee: callee}, strings.Fields(line)
	words = append(words, f.names[len(words):]...)
	for i, kind := range f.kinds {
		if kind == "..." {
			break
		}
		if same, found := sameInFortran[kind]; found {
			kind = same
		}
		parts := argumentPattern.FindStringSubmatch(words[i])
		a := argument{name: parts[1], length: parts[2], mark: parts[3], kind: strings.TrimRight(kind, "*?[=]!")}
		a.suffix = strings.TrimSuffix(kind[len(a.kind):], "!")
		a.ctype = strings.Fields(strings.TrimPrefix(f.declarations[i], "const "))[0]
		p.arguments = append(p.arguments, a)
	}
	return p
}

func (a argument) isAbsent() bool { return a.name == "-" }

func (a argument) isHandle() bool { return a.kind == "message" || scalars[a.kind].lookUp != "" }

func (a argument) isInteger() bool { return a.mark == "integer" || a.mark == "low" }

func (a argument) isArray() bool { return strings.HasPrefix(a.suffix, "[") }

func (a argument) isBuffer() bool {
	return (a.kind == "in" || a.kind == "out") && slices.Contains([]string{"", "typed", "parted", "first", "whole"}, a.mark)
}

func (a argument) isString() bool {
	return !a.isAbsent() && slices.Contains([]string{"text", "chars", "argv", "argvs"}, a.kind)
}

func (p procedure) has(test func(argument) bool) bool { return slices.ContainsFunc(p.arguments, test) }

func (p procedure) hasMark(mark string) bool {
	return p.has(func(a argument) bool { return a.mark == mark })
}

func (p procedure) hasIerror() bool { return p.result == "int" && p.name != "MPI_Pcontrol" }

// isOfMPI1 reports whether mpi_f08 has the interface of the module mpi for p (MPI 5.0, section 19.1.2).
func (p procedure) isOfMPI1() bool {
	return strings.HasPrefix(p.name, "MPI_Attr_") || strings.HasPrefix(p.name, "MPI_Keyval_")
}

// hasModernForm is true even for one of MPI 1 if it takes a handle, so that a program can pass it one of mpi_f08.
// That module never had those that MPI 3.0 removed.
func (p procedure) hasModernForm() bool {
	return !p.removed && (!p.isOfMPI1() || p.has(argument.isHandle))
}

func (p procedure) makesRequest() bool {
	return slices.Contains(p.kinds, "starts") || slices.Contains(p.kinds, "prepares")
}

// isAsynchronous reports whether the addresses of p's buffers matter after it has returned.
func (p procedure) isAsynchronous() bool {
	return p.has(argument.isBuffer) &&
		(p.makesRequest() || slices.Contains(p.kinds, "win") || strings.HasSuffix(strings.TrimSuffix(p.name, "_c"), "_begin") ||
			p.hasMark("first") || p.hasMark("whole"))
}

// specific is the name of MPI 5.0, section 19.1.5.
func (p procedure) specific(f08 bool) string {
	switch {
	case !f08:
		return p.name
	case p.has(argument.isBuffer):
		return p.name + "_f08ts"
	}
	return p.name + "_f08"
}

// generic is the name by which a program calls p. Callbacks cannot tell two specific procedures apart.
func (p procedure) generic() string {
	if p.has(func(a argument) bool { return a.kind == "fn" }) {
		return p.name
	}
	return strings.TrimSuffix(p.name, "_c")
}

func (p procedure) dummies() (names []string) {
	for _, a := range p.arguments {
		if !a.isAbsent() {
			names = append(names, a.name)
		}
	}
	if p.hasIerror() {
		names = append(names, "ierror")
	}
	return names
}
