package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// fortranExtensions declares the functions of the C library that its header lacks.
func (t *table) fortranExtensions() string {
	text := "// " + notice + "\n\n"
	for _, f := range t.functions {
		if f.removed {
			text += fmt.Sprintf("int P%s(%v);\n", f.name, f.signature)
		}
	}
	return text
}

// definitions returns the procedures of all three bindings in C, with gfortran's conventions. bindings.h has what they call.
func definitions(procedures []procedure) string {
	var b strings.Builder
	fmt.Fprintf(&b, "// %s\n\n#include \"bindings.h\"\n", notice)
	for _, p := range procedures {
		old, modern := p.specific(false), p.specific(true)
		switch {
		case p.large:
			p.define(&b, true, modern)
		case !p.hasModernForm():
			p.define(&b, false, old)
		case p.has(argument.isBuffer), p.hasMark("detached"):
			p.define(&b, false, old)
			p.define(&b, true, modern)
		case p.hasMark("pointer"):
			p.define(&b, true, modern, old, old+"_cptr")
		default:
			p.define(&b, true, modern, old)
		}
		if p.isAsynchronous() && p.hasModernForm() {
			p.defineInteroperable(&b, modern)
			p.defineInteroperable(&b, "P"+modern)
		}
	}
	b.WriteString("\n")
	for _, s := range sizeofSpecifics() {
		fmt.Fprintf(&b, "SIZEOF(%s, %d)\n", symbol(s.name), s.bytes)
	}
	return b.String()
}

// symbol is gfortran's name for an external procedure.
func symbol(name string) string { return strings.ToLower(name) + "_" }

// define writes one function with several names, each of them weak over a strong one for profiling.
func (p procedure) define(b *strings.Builder, f08 bool, names ...string) {
	w := definition{procedure: p, f08: f08}
	for i := range p.arguments {
		w.convert(i)
	}
	result, strong := "void", "p"+symbol(names[0])
	call := fmt.Sprintf("%s(%s)", p.callee, strings.Join(w.passed, ", "))
	switch {
	case p.hasIerror():
		call = "int code = " + call
		w.after = append(w.after, "report(ierror, code)")
	case p.result != "int":
		result, call = p.result, p.result+" result = "+call
		w.after = append(w.after, "return result")
	}
	if slices.ContainsFunc(w.before, func(s string) bool { return strings.Contains(s, "peers.") }) {
		w.before = slices.Insert(w.before, 0, "struct peers peers = tutti_peers(*comm)")
	}
	if w.holds {
		w.before = slices.Insert(w.before, 0, "struct held *held = NULL")
		w.after = slices.Insert(w.after, 0, w.letGo())
	}
	statements := slices.Concat([]string{"void *caller = CALLER"}, w.before, []string{"tutti_caller = caller", call, "tutti_caller = NULL"}, w.after)
	fmt.Fprintf(b, "\n%s %s(%s) {\n\t%s;\n}\n", result, strong, p.parameters(f08, "struct descriptor"), strings.Join(statements, ";\n\t"))
	for i, name := range names {
		fmt.Fprintf(b, "WEAK_ALIAS(%s, %s);\n", symbol(name), strong)
		if i > 0 {
			fmt.Fprintf(b, "ALIAS(p%s, %s);\n", symbol(name), strong)
		}
	}
}

// defineInteroperable writes what a BIND(C) interface calls. That goes on to the specific procedure, which a tool may have replaced.
func (p procedure) defineInteroperable(b *strings.Builder, specific string) {
	passed := p.dummies()
	for i, a := range p.arguments {
		if a.isBuffer() {
			passed[i] = "TRANSLATED(" + a.name + ")"
		}
	}
	fmt.Fprintf(b, "\nvoid %s(%s) {\n\ttutti_caller = CALLER;\n\t%s(%s);\n\ttutti_caller = NULL;\n}\n",
		interoperableName(specific), p.parameters(true, "struct c_descriptor"), symbol(specific), strings.Join(passed, ", "))
}

func (p procedure) parameters(f08 bool, descriptor string) string {
	var all, lengths []string
	for _, a := range p.arguments {
		ctype := a.ctype
		switch {
		case a.isAbsent():
			continue
		case a.isString():
			ctype, lengths = "char", append(lengths, "size_t "+a.name+"_length")
		case a.isBuffer() && f08:
			ctype = descriptor
		case a.isHandle(), a.isInteger():
			ctype = "int"
		case a.mark == "address":
			ctype = "MPI_Aint"
		case a.kind == "fn", a.kind == "ranges":
			ctype = "void"
		}
		all = append(all, ctype+" *"+a.name)
	}
	if p.hasIerror() {
		all = append(all, "int *ierror")
	}
	return cmp.Or(strings.Join(append(all, lengths...), ", "), "void")
}

// arrayLengths has the lengths of arrays that no argument gives. They are 0 where the array does not count.
var arrayLengths = map[string]string{
	"ranks": "peers.ranks", "sources": "peers.sources", "destinations": "peers.destinations",
	"receivers": "sendbuf_c == MPI_IN_PLACE ? 0 : peers.ranks",
	"programs":  "peers.rank == *root ? *count : 0",
}

// definition is the statements around the call of a C function, and the arguments of that.
type definition struct {
	procedure
	f08                   bool
	before, passed, after []string
	holds                 bool // it may make copies or datatypes for array sections
}

// conversion is those for one argument. In them @ is its name, and # its length.
type conversion struct{ before, passed, after string }

func (w *definition) convert(i int) {
	a := w.arguments[i]
	c := a.conversion(w.f08)
	if a.isBuffer() && w.f08 {
		c = w.section(i)
	} else if w.f08 && w.describesSection(i) {
		c = conversion{passed: "@_c"}
	}
	fill := strings.NewReplacer("@", a.name, "#", cmp.Or(arrayLengths[a.length], "*"+a.length)).Replace
	w.passed = append(w.passed, fill(c.passed))
	if c.before != "" {
		w.before = append(w.before, fill(c.before))
	}
	if c.after != "" {
		w.after = append(w.after, fill(c.after))
	}
}

// countsAfter says how far the count is from a buffer with a mark. The datatype follows that.
var countsAfter = map[string]int{"typed": 1, "parted": 2}

// describesSection reports whether an argument is the count or the datatype of such a buffer.
func (w *definition) describesSection(i int) bool {
	for j, a := range w.arguments {
		if n := countsAfter[a.mark]; n > 0 && (i == j+n || i == j+n+1) {
			return true
		}
	}
	return false
}

// section converts a buffer of mpi_f08.
func (w *definition) section(i int) conversion {
	a := w.arguments[i]
	use := map[string]string{"in": "READ", "out": "WRITTEN"}[a.kind]
	switch a.mark {
	case "first":
		return conversion{passed: "c_buffer(@->base)"}
	case "whole":
		object := w.arguments[slices.IndexFunc(w.arguments, func(a argument) bool { return a.kind == "comm" || a.kind == "win" })]
		return conversion{
			before: fmt.Sprintf("if (!tutti_is_contiguous(@))\n\t\treturn report(ierror, tutti_refuse_section(*%s, %q, caller))", object.name, w.generic()),
			passed: "c_buffer(@->base)",
		}
	case "":
		w.holds = true
		return conversion{before: "void *@_c = tutti_stage(&held, @, " + use + ")", passed: "@_c"}
	}
	w.holds = true
	count, datatype, partitions := w.arguments[i+countsAfter[a.mark]].name, w.arguments[i+countsAfter[a.mark]+1].name, "1"
	if a.mark == "parted" {
		partitions = "*partitions"
	}
	if w.isAsynchronous() {
		use = "IN_PLACE_ONLY"
	}
	return conversion{passed: "@_c", before: fmt.Sprintf("MPI_Count %s_c = *%[1]s;\n\tMPI_Datatype %[2]s_c = handle(*%[2]s);\n\t"+
		"void *@_c = tutti_lay_out(&held, @, %s, %s, &%[1]s_c, &%[2]s_c)", count, datatype, use, partitions)}
}

func (w *definition) letGo() string {
	if w.makesRequest() && !w.hasMark("typed") && !w.hasMark("parted") {
		return "if (held)\n\t\ttutti_hand_over(held, code, request_c)"
	}
	return "if (held)\n\t\ttutti_let_go(held)"
}

// byMark has the conversions that a mark decides.
var byMark = map[string]conversion{
	"weights":  {passed: "graph_weights(@)"},
	"errcodes": {passed: "error_codes(@)"},
	"room":     {"int @_c = c_room(*@)", "&@_c", "give_room(@, @_c)"},
	"verbatim": {"char *@_c = tutti_text(@, @_length)", "@_c", "free(@_c)"},
}

// byKind has those that a kind does.
var byKind = map[string]conversion{
	"text":    {"char *@_c = tutti_stripped(@, @_length)", "@_c", "free(@_c)"},
	"chars":   {"char @_c[TEXT_ROOM];\n\tclear_text(@_c)", "@_c", "tutti_give_text(@, @_length, @_c)"},
	"argvs":   {"char ***@_c = tutti_argvs(@, @_length, " + arrayLengths["programs"] + ")", "@_c", "tutti_free_argvs(@_c)"},
	"reports": {passed: "c_status(@)"},
	"status":  {passed: "c_status(@)"},
	"fn":      {passed: "@"},
	"ranges":  {passed: "@"},
}

func (a argument) conversion(f08 bool) conversion {
	if c, found := byMark[a.mark]; found {
		return c
	}
	if c, found := byKind[a.kind]; found {
		return c
	}
	switch {
	case a.isAbsent():
		return conversion{passed: "0"}
	case a.isBuffer():
		return conversion{before: "void *@_c = c_buffer(@)", passed: "@_c"}
	case a.isHandle():
		return a.handleConversion()
	case a.kind == "argv" && a.length != "":
		return conversion{"char **@_c = tutti_texts(@, @_length, #)", "@_c", "tutti_free_texts(@_c)"}
	case a.kind == "argv":
		return conversion{"char **@_c = peers.rank == *root ? tutti_argv(@, @_length) : NULL", "@_c", "tutti_free_texts(@_c)"}
	case a.mark == "index" && a.isArray():
		return conversion{"*outcount = 0", "@", "count_from_one(@, *outcount)"}
	case a.mark == "index":
		return conversion{"*@ = MPI_UNDEFINED", "@", "count_from_one(@, *@ != MPI_UNDEFINED)"}
	case a.mark == "detached" && f08:
		return conversion{"void *@_c = NULL", "&@_c", "give_buffer(@, @_c)"}
	case a.mark == "detached":
		return conversion{passed: "&(void *){NULL}"}
	case a.mark == "integer" && a.kind == "result", a.mark == "low":
		return conversion{"MPI_Aint @_c = *@", "&@_c", "*@ = (int)@_c"}
	case a.mark == "integer" && a.suffix == "*":
		return conversion{"MPI_Aint @_c = *@", "&@_c", "*@ = @_c == (int)@_c ? (int)@_c : MPI_UNDEFINED"}
	case a.mark == "integer" && a.isArray(): // it widens as handles do
		return readHandles
	case a.mark == "logical" && a.suffix == "*":
		return conversion{passed: "@", after: "*@ = *@ != 0"}
	case a.suffix != "", a.kind == "result", a.kind == "out" && a.mark == "logical":
		return conversion{passed: "@"}
	}
	return conversion{passed: "*@"}
}

var readHandles = conversion{"struct handles @_c;\n\ttutti_take_handles(&@_c, @, #)", "@_c.all", "tutti_give_handles(&@_c, NULL)"}

func (a argument) handleConversion() conversion {
	switch {
	case a.suffix == "":
		return conversion{passed: "handle(*@)"}
	case a.mark == "in":
		return conversion{passed: "&(" + a.ctype + "){handle(*@)}"}
	case a.suffix == "*":
		return conversion{a.ctype + " @_c = handle(*@)", "&@_c", "*@ = number(@_c)"}
	case a.suffix == "[]":
		return readHandles
	case a.mark == "inout":
		return conversion{"struct handles @_c;\n\ttutti_take_handles(&@_c, @, #)", "@_c.all", "tutti_give_handles(&@_c, @)"}
	}
	return conversion{"struct handles @_c;\n\ttutti_take_handles(&@_c, NULL, #)", "@_c.all", "tutti_give_handles(&@_c, @)"}
}
