package main

import (
	"cmp"
	"fmt"
	"strings"
)

// A parameter in the table is KIND or KIND:NAME. The kind is a key of one of
// the maps below, or a scalar with one of these suffixes:
//
//	*    a pointer that must not be null
//	?    a pointer that may be
//	[]   an array that is read
//	[=]  an array that is written
//	!    a handle that the method looks up itself, since it does not always matter
//
// "fn:TYPE" is a callback. A leading "~" hides a parameter from the method, or all of them if it leads the method.

// scalar is a kind of value. Large is its type in the large-count form, if that differs.
type scalar struct {
	c, large string
	lookUp   string // of a handle: the method of Call that finds its object
}

var scalars = map[string]scalar{
	"int":    {c: "int"},
	"aint":   {c: "MPI_Aint"},
	"offset": {c: "MPI_Offset"},
	"large":  {c: "MPI_Count"},
	"count":  {c: "int", large: "MPI_Count"},
	"span":   {c: "MPI_Aint", large: "MPI_Count"},
	"unit":   {c: "int", large: "MPI_Aint"},

	"comm":       {c: "MPI_Comm", lookUp: "comm"},
	"group":      {c: "MPI_Group", lookUp: "group"},
	"type":       {c: "MPI_Datatype", lookUp: "datatype"},
	"op":         {c: "MPI_Op", lookUp: "op"},
	"info":       {c: "MPI_Info", lookUp: "hints"},
	"win":        {c: "MPI_Win", lookUp: "window"},
	"file":       {c: "MPI_File", lookUp: "file"},
	"anyfile":    {c: "MPI_File", lookUp: "fileOrNull"},
	"session":    {c: "MPI_Session", lookUp: "session"},
	"errhandler": {c: "MPI_Errhandler", lookUp: "errhandler"},
	"request":    {c: "MPI_Request", lookUp: "request"},
	"message":    {c: "MPI_Message"},

	"cvar":         {c: "MPI_T_cvar_handle"},
	"pvar":         {c: "MPI_T_pvar_handle"},
	"pvars":        {c: "MPI_T_pvar_session"},
	"enumeration":  {c: "MPI_T_enum"},
	"event":        {c: "MPI_T_event_instance"},
	"registration": {c: "MPI_T_event_registration"},
	"safety":       {c: "MPI_T_cb_safety"},
	"ordering":     {c: "MPI_T_source_order"},
}

// special is a kind with a declaration of its own, in which @ is the name. In its Go, $ is the argument.
type special struct {
	c, argument string
	statement   string // runs before the method, which does not get the parameter
	name        string
}

var specials = map[string]special{
	"in":           {c: "const void *@", argument: "address($)"},
	"out":          {c: "void *@", argument: "address($)"},
	"result":       {c: "void *@", argument: "need($)"},
	"text":         {c: "const char *@", argument: "need($).text()"},
	"maybe_text":   {c: "const char *@", argument: "address($)"},
	"chars":        {c: "char *@", argument: "need($)"},
	"out_chars":    {c: "char *@", argument: "address($)"},
	"status":       {c: "const MPI_Status *@", argument: "need($).status()"},
	"status*":      {c: "MPI_Status *@", argument: "need($).status()", name: "status"},
	"newcomm":      {c: "MPI_Comm *@", argument: "need($).nullComm()"},
	"ranges":       {c: "int @[][3]", argument: "ints{address($), 4}"},
	"weights":      {c: "const int *@", argument: "ints{address($), 4}"},
	"argv":         {c: "char *@[]", argument: "address($)"},
	"argvs":        {c: "char **@[]", argument: "address($)"},
	"argv_pointer": {c: "char ***@", name: "argv"},
	"level":        {c: "const int @"},
	"reorder":      {c: "int @"},
	"...":          {c: "..."},

	"hints":    {c: "MPI_Info @", statement: "c.hints(handle($))", name: "info"},
	"reports":  {c: "MPI_Status *@", statement: "c.status = address($)", name: "status"},
	"starts":   {c: "MPI_Request *@", statement: "c.form, c.made = nonblocking, need($)", name: "request"},
	"prepares": {c: "MPI_Request *@", statement: "c.form, c.made = persistent, need($)", name: "request"},
	"begins":   {statement: "c.form = split"},
}

// compound is several parameters, whose names its own precedes, that the method gets as one struct.
type compound struct{ parts, argument string }

const (
	oneBlock    = "data{at: $, count: $, of: $}"
	manyBlocks  = "data{at: $, many: &blocks{counts: $, displs: $}, of: $}"
	typedBlocks = "data{at: $, many: &blocks{counts: $, displs: $, types: $}}"
)

var compounds = map[string]compound{
	"source":       {"in:buf count type!", oneBlock},
	"sink":         {"out:buf count type!", oneBlock},
	"sources":      {"in:buf count[]:counts unit[]:displs type!", manyBlocks},
	"sinks":        {"out:buf count[]:counts unit[]:displs type!", manyBlocks},
	"typedsources": {"in:buf count[]:counts unit[]:displs type[]:types", typedBlocks},
	"typedsinks":   {"out:buf count[]:counts unit[]:displs type[]:types", typedBlocks},
	"farsources":   {"in:buf count[]:counts aint[]:displs type[]:types", typedBlocks},
	"farsinks":     {"out:buf count[]:counts aint[]:displs type[]:types", typedBlocks},
	"target":       {"int:target_rank aint:target_disp count:target_count type!:target_type", "target{$, $, $, $}"},
	"label":        {"out_chars:_text int?:_length", "label{$, $}"},
}

// signature is the parameters of one function, in C and in Go.
type signature struct {
	large                 bool // it is a large-count form
	hasLarge              bool // a parameter differs in such a form
	declarations, names   []string
	kinds                 []string
	statements, arguments []string
}

func signatureOf(parameters []string, large bool) *signature {
	s := &signature{large: large}
	for _, p := range parameters {
		p, hidden := strings.CutPrefix(p, "~")
		if argument := s.add(p, ""); argument != "" && !hidden {
			s.arguments = append(s.arguments, argument)
		}
	}
	return s
}

// add returns the parameter as an argument of the method, or "".
func (s *signature) add(parameter, prefix string) string {
	kind, name, _ := strings.Cut(parameter, ":")
	if c, ok := compounds[kind]; ok {
		argument := c.argument
		for part := range strings.FieldsSeq(c.parts) {
			argument = strings.Replace(argument, "$", s.add(part, name), 1)
		}
		return argument
	}
	word := fmt.Sprintf("a[%d]", len(s.names))
	p, ok := specials[kind]
	switch {
	case kind == "fn":
		callback, own, _ := strings.Cut(name, ":")
		p, name = special{c: "MPI_" + callback + " *@", argument: "address($)"}, cmp.Or(own, strings.ToLower(callback))
	case !ok:
		p = s.scalar(kind)
	}
	if p.statement != "" {
		s.statements = append(s.statements, strings.ReplaceAll(p.statement, "$", word))
	}
	if p.c != "" {
		name = prefix + cmp.Or(name, p.name, kind)
		s.declarations, s.names, s.kinds = append(s.declarations, strings.ReplaceAll(p.c, "@", name)), append(s.names, name), append(s.kinds, kind)
	}
	return strings.ReplaceAll(p.argument, "$", word)
}

func (s *signature) scalar(kind string) special {
	base := strings.TrimRight(kind, "*?[=]!")
	k, ok := scalars[base]
	if !ok {
		panic("unknown kind of parameter " + kind)
	}
	if s.hasLarge = s.hasLarge || k.large != ""; s.large {
		k.c = cmp.Or(k.large, k.c)
	}
	value, pointer := "handle($)", "%s"
	switch k.c {
	case "int":
		value, pointer = "int($)", "ints{%s, 4}"
	case "MPI_Aint", "MPI_Offset", "MPI_Count":
		value, pointer = "int($)", "ints{%s, 8}"
	}
	p := special{name: base, argument: fmt.Sprintf(pointer, "address($)")}
	switch kind[len(base):] {
	case "*":
		p.c, p.argument = k.c+" *@", fmt.Sprintf(pointer, "need($)")
	case "?":
		p.c = k.c + " *@"
	case "[]":
		p.c = "const " + k.c + " @[]"
	case "[=]":
		p.c = k.c + " @[]"
	default:
		if p.c, p.argument = k.c+" @", value; k.lookUp != "" && kind == base {
			p.argument = "c." + k.lookUp + "(" + value + ")"
		}
	}
	return p
}

func (s *signature) String() string { return cmp.Or(strings.Join(s.declarations, ", "), "void") }
