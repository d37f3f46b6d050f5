package main

import (
	"bytes"
	"fmt"
	"go/format"
	"slices"
	"strings"
)

func goFile(body *bytes.Buffer) []byte {
	text, err := format.Source(fmt.Appendf(nil, "// %s\n\npackage abi\n\n%s", notice, body))
	if err != nil {
		panic(err)
	}
	return text
}

// goName turns MPI_COMM_WORLD into mpiCommWorld.
func goName(name string) string {
	words := strings.Split(strings.ToLower(name), "_")
	for i, word := range words[1:] {
		words[i+1] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}

func (t *table) goConstants() []byte {
	var b, names bytes.Buffer
	b.WriteString("const (\n")
	named := map[int64]bool{}
	for _, d := range t.declarations {
		isHandle := strings.HasPrefix(d.ctype, "MPI_") && d.constants[0].value > 0
		for _, c := range d.constants {
			fmt.Fprintf(&b, "%s = %d\n", goName(c.name), c.value)
			if isHandle && !named[c.value] {
				named[c.value] = true
				fmt.Fprintf(&names, "%s: %q,\n", goName(c.name), c.name)
			}
		}
	}
	fmt.Fprintf(&b, ")\n\nvar handleNames = map[handle]string{\n%s}\n", &names)
	return goFile(&b)
}

func (t *table) goFunctions() []byte {
	var b, methods bytes.Buffer
	b.WriteString("import (\n")
	for name := range strings.FieldsSeq("coll comm dynamic file window") {
		fmt.Fprintf(&b, "\"github.com/tutti-mpi/tutti/internal/%s\"\n", name)
	}
	b.WriteString(")\n\nvar functions = [...]function{\n")
	for number, f := range t.functions {
		fmt.Fprintf(&b, "{%q, %t, %s, %t},\n", strings.Replace(f.name, fortranPrefix, "MPI_", 1), f.large, f.subject(), f.fortran)
		if f.method != "" {
			fmt.Fprintf(&methods, "%d: func(c *Call, a *arguments) { %s },\n", number, f.goBody())
		}
	}
	fmt.Fprintf(&methods, "%d: func(*Call, *arguments) { callingThread().giveSigns() },\n", len(t.functions))
	fmt.Fprintf(&b, "%d: {subject: subject{commKind, 0, false}},\n", len(t.functions)+1)
	fmt.Fprintf(&methods, "%d: func(c *Call, a *arguments) { c.refuseFor(address(a[1]), int(a[2]), address(a[3])) },\n", len(t.functions)+1)
	fmt.Fprintf(&b, "}\n\nvar methods = [...]func(*Call, *arguments){\n%s}\n", &methods)
	return goFile(&b)
}

func (f *function) goBody() string {
	method, first, _ := strings.Cut(strings.TrimSuffix(f.method, ")"), "(")
	if method, hidden := strings.CutPrefix(method, "~"); hidden {
		return fmt.Sprintf("c.%s(%s)", method, first)
	}
	arguments := strings.TrimPrefix(strings.Join(slices.Concat([]string{first}, f.arguments), ", "), ", ")
	return strings.Join(slices.Concat(f.statements, []string{fmt.Sprintf("c.%s(%s)", method, arguments)}), "; ")
}

// subject says which argument has the handler of the function's errors.
func (f *function) subject() string {
	kinds := []string{"comm", "win", "session", "errhandler", "comm*", "win*", "session*"}
	if strings.HasPrefix(f.name, "MPI_File_") || strings.HasPrefix(f.name, "MPI_Register_datarep") {
		kinds = []string{"file", "anyfile", "file*"}
	}
	for _, kind := range kinds {
		// A pointer is a handle to free only if it is alone, and otherwise a result.
		if i, indirect := slices.Index(f.kinds, kind), strings.HasSuffix(kind, "*"); i >= 0 && (!indirect || len(f.kinds) == 1 && f.name != "MPI_Comm_get_parent") {
			return fmt.Sprintf("subject{%sKind, %d, %t}", strings.TrimPrefix(strings.TrimSuffix(kind, "*"), "any"), i, indirect)
		}
	}
	if kinds[0] == "file" {
		return "subject{fileKind, -1, false}"
	}
	return "subject{}"
}

// goPointers lists the parameters that an error may have to name. Those of the tools interface have no messages.
func (t *table) goPointers() []byte {
	var b bytes.Buffer
	b.WriteString("var pointerParameters = map[string]string{\n")
	for _, f := range t.functions {
		var words []string
		for i, kind := range f.kinds {
			words = append(words, pointerWord(kind, f.names[i]))
		}
		list := strings.TrimRight(strings.Join(words, " "), "- ")
		if list != "" && !f.fortran && !strings.HasPrefix(f.name, "MPI_T_") && !strings.HasSuffix(f.name, "_c") {
			fmt.Fprintf(&b, "%q: %q,\n", f.name, list)
		}
	}
	b.WriteString("}\n")
	return goFile(&b)
}

// pointerWord is a parameter's word in abi.pointerParameters.
func pointerWord(kind, name string) string {
	switch p := specials[kind]; {
	case kind == "in" || kind == "out":
		return "&" + name
	case strings.HasSuffix(kind, "*") || strings.Contains(p.argument+p.statement, "need("):
		return "*" + name
	case strings.HasSuffix(kind, "]") || slices.Contains([]string{"fn", "ranges", "weights", "maybe_text"}, kind):
		return "?" + name
	}
	return "-"
}
