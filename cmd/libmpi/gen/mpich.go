package main

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// mpichOutputs returns the generated sources of the layer for MPICH's ABI, whose others are in cmd/libmpi/mpich.
func mpichOutputs() map[string][]byte {
	m := readMPICH()
	return map[string][]byte{"values.h": m.values(), "conversions.h": m.conversions(), "standard.h": m.standardCalls(), "wrappers.c": m.mpichWrappers()}
}

// standardCalls defines standard_NAME, which is the standard's function for a caller.
func (m *mpichTable) standardCalls() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\n", mpichNotice)
	for number, f := range m.functions {
		if f.method != "" {
			parameters := strings.Join(slices.Concat([]string{"void *caller"}, f.declarations), ", ")
			fmt.Fprintf(&b, "static inline int standard_%s(%s) { return %s; }\n", strings.TrimPrefix(f.name, "MPI_"), parameters, f.crossing(number, "ENTER_FOR(caller, "))
		}
	}
	return b.Bytes()
}

func (m *mpichTable) mpichWrappers() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\n#include \"layer.h\"\n\n%s", mpichNotice, m.numbers())
	for _, f := range m.functions {
		switch object, isConversion := strings.CutSuffix(f.name, "_toint"); {
		case isConversion:
			fmt.Fprintf(&b, "AS_INTEGER(%s, %s)\n", object, m.theirType(strings.Fields(f.declarations[0])[0]))
		case strings.HasSuffix(f.name, "_fromint") || m.byHand[f.method] || f.fortran:
		case f.body != "":
			fmt.Fprintf(&b, "EXPORT(%s, %s, (%v)) { %s }\n", f.result, f.name, f.signature, f.body)
		default:
			m.writeWrapper(&b, &f)
		}
	}
	for _, entry := range m.lacking {
		name, position, hasComm := strings.Cut(entry, ":")
		parameters, comm := "void", "MPICH_MPI_COMM_NULL"
		if hasComm {
			parameters, comm = "int comm", "comm"
			for i := range number(position) {
				parameters = fmt.Sprintf("uintptr_t unused%d, %s", i, parameters)
			}
		}
		fmt.Fprintf(&b, "EXPORT(int, MPIX_%s, (%s)) { return lacking(CALLER, \"MPIX_%[1]s\", %[3]s); }\n", name, parameters, comm)
	}
	return b.Bytes()
}

// wrapper is the parts of a function that converts its arguments for the standard's, and its results back.
type wrapper struct {
	parameters, before, arguments, after []string
}

var (
	declarationPattern = regexp.MustCompile(`^(const )?(\w+) (\**)\w+((?:\[\d*\])*)$`)
	rulePattern        = regexp.MustCompile(`^(\w*)(!?)(?:\[([=!]?)(.*)\]|\((\w+)\))?$`)
	positionPattern    = regexp.MustCompile(`\$(\d+)`)
)

func (m *mpichTable) writeWrapper(b *bytes.Buffer, f *function) {
	var w wrapper
	rules := m.rules[f.method]
	for i := range f.declarations {
		w.add(m.parameterOf(f, i, rules[strconv.Itoa(i)]))
	}
	if then := rules["then"]; then != "" {
		w.after = append(w.after, "result = "+then+";")
	}
	arguments := strings.Join(slices.Concat([]string{"caller"}, w.arguments), ", ")
	call := fmt.Sprintf("int result = standard_%s(%s);", strings.TrimPrefix(f.name, "MPI_"), arguments)
	body := strings.Join(slices.Concat([]string{"void *caller = CALLER;"}, w.before, []string{call}, w.after), "\n\t")
	fmt.Fprintf(b, "EXPORT(int, %s, (%s)) {\n\t%s\n\treturn outcome(result);\n}\n",
		f.name, cmp.Or(strings.Join(w.parameters, ", "), "void"), positionPattern.ReplaceAllString(body, "a$1"))
}

// parameter is one of a function's, with its rule.
type parameter struct {
	name             string
	declaration      string // as the program sees it
	ctype            string // the standard's, with no pointers
	indirect, stable bool   // it is a pointer or an array, and to what is constant
	role             string // "" if it needs no conversion
	replaced         bool
	use, length      string // of an array
	limit            string // of a text
}

func (m *mpichTable) parameterOf(f *function, i int, rule string) parameter {
	parts, ruled := declarationPattern.FindStringSubmatch(f.declarations[i]), rulePattern.FindStringSubmatch(rule)
	constant, ctype, stars, brackets := parts[1], parts[2], parts[3], parts[4]
	p := parameter{
		name: fmt.Sprintf("a%d", i), ctype: ctype, indirect: stars+brackets != "", stable: constant != "",
		role: cmp.Or(ruled[1], m.roleOf(ctype)), replaced: ruled[2] != "", use: ruled[3], length: ruled[4], limit: ruled[5],
	}
	p.declaration = constant + m.theirType(ctype) + " " + stars + p.name + brackets
	switch {
	case p.role == "raw" || strings.HasPrefix(f.method, "~"): // which gets no arguments
		p.role = ""
		p.ctype = ""
	case brackets != "" && p.role != "" && p.length == "":
		panic(fmt.Sprintf("%s needs a rule for array %d", f.name, i))
	case strings.Contains(ctype, "_function"):
		panic(f.name + " has a callback, and must be written by hand")
	case ruled[1] != "" && !slices.Contains([]string{"int", "MPI_Offset", "char"}, ctype) && ruled[1] != m.roleOf(ctype):
		panic(fmt.Sprintf("parameter %d of %s is no %s", i, f.name, p.role))
	case p.role == "op" && !p.indirect && slices.ContainsFunc(f.kinds, func(kind string) bool { return kind == "starts" || kind == "prepares" }):
		p.role = "lent_op"
	case p.role == "status" && f.kinds[i] == "status*":
		p.replaced = true
	}
	return p
}

// roleOf returns the conversion that a C type always needs.
func (m *mpichTable) roleOf(ctype string) string {
	for _, set := range m.sets {
		if set.ctype == ctype && ctype != "int" {
			return set.role
		}
	}
	return map[string]string{"MPI_File": "file", "MPI_Status": "status", "void": "address"}[ctype]
}

func (m *mpichTable) theirType(ctype string) string {
	switch m.roleOf(ctype) {
	case "", "address", "file":
		return ctype
	case "status":
		return "struct status"
	}
	return "int"
}

// add uses the macros of convert.h. They name what the core gets in place of aN as aN_.
func (w *wrapper) add(p parameter) {
	w.parameters = append(w.parameters, p.declaration)
	var form string
	switch {
	case p.ctype == "" && p.indirect:
		w.arguments = append(w.arguments, "(void *)"+p.name)
		return
	case p.ctype == "":
		w.arguments = append(w.arguments, "0")
		return
	case p.role == "":
		w.arguments = append(w.arguments, p.name)
		return
	case p.role == "address" || !p.indirect:
		w.arguments = append(w.arguments, fmt.Sprintf("%s_in(%s)", p.role, p.name))
		return
	case p.limit != "":
		form, p.role = "TEXT", "MPI_"+p.limit
	case p.length != "":
		form = map[string]string{"": "ARRAY", "=": "RESULTS", "!": "REPLACED_ARRAY"}[p.use]
	case p.replaced:
		form = "REPLACED"
	case p.stable:
		form = "GIVEN"
	default:
		form = "RESULT"
	}
	if p.role == "status" {
		form += "_STATUS"
	}
	arguments := strings.Join([]string{p.role, p.ctype, p.name}, ", ")
	if p.length != "" {
		arguments += ", " + p.length
	}
	w.before = append(w.before, fmt.Sprintf("BEFORE_%s(%s);", form, arguments))
	w.arguments = append(w.arguments, p.name+"_")
	w.after = append(w.after, fmt.Sprintf("AFTER_%s(%s, %s);", form, p.role, p.name))
}
