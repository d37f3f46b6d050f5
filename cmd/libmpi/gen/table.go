package main

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed abi.txt
var tableText string

// table is what abi.txt says. Gen panics on a mistake in it.
type table struct {
	declarations []declaration // in their order
	functions    []function
}

// declaration is a list of constants, or else a type of callback.
type declaration struct {
	ctype     string
	constants []constant
	callback  function
}

type constant struct {
	name  string
	value int64
}

type function struct {
	name, result string
	*signature
	method, body string // it has one of them
	removed      bool   // from the standard, and so from the header
	fortran      bool   // it is there for the Fortran bindings, and the header lacks it too
}

// fortranPrefix takes the place of MPI_ in the symbol of a function for the Fortran bindings.
const fortranPrefix = "MPIX_Fortran_"

var entryPattern = regexp.MustCompile(`^(.*?):(?: (.*))?$`)

func readTable() (t table) {
	for entry := range strings.SplitSeq(strings.ReplaceAll(tableText, "\n  ", " "), "\n") {
		if entry == "" || entry[0] == '#' {
			continue
		}
		parts := entryPattern.FindStringSubmatch(entry)
		head, rest := parts[1], parts[2]
		if ctype, ok := strings.CutPrefix(head, "constants "); ok {
			t.declarations = append(t.declarations, declaration{ctype: ctype, constants: readConstants(rest)})
		} else if names, ok := strings.CutPrefix(head, "callback "); ok {
			words := strings.Fields(strings.ReplaceAll(names, ",", ""))
			for _, name := range words[:len(words)-1] {
				f := function{name: "MPI_" + name, result: words[len(words)-1], signature: signatureOf(strings.Fields(rest), false)}
				t.declarations = append(t.declarations, declaration{callback: f})
			}
		} else if parameters, body, ok := strings.Cut(rest, "=> "); ok {
			name, result, _ := strings.Cut(head, " ")
			t.functions = append(t.functions, function{name: "MPI_" + name, result: result, signature: signatureOf(strings.Fields(parameters), false), body: body})
		} else {
			t.addFamily(head, rest)
		}
	}
	return t
}

func readConstants(list string) (all []constant) {
	var value int64
	for item := range strings.FieldsSeq(list) {
		name, text, given := strings.Cut(item, "=")
		if value++; given {
			var err error
			if value, err = strconv.ParseInt(text, 0, 64); err != nil {
				panic(err)
			}
		}
		all = append(all, constant{fullName(name), value})
	}
	return all
}

// fullName adds the standard's prefix to a name that is no extension's.
func fullName(name string) string {
	if strings.HasPrefix(name, "MPIX_") {
		return name
	}
	return "MPI_" + name
}

func (t *table) addFamily(members, rest string) {
	shared, method, _ := strings.Cut(rest, "-> ")
	members, removed := strings.CutPrefix(members, "removed ")
	members, fortran := strings.CutPrefix(members, "fortran ")
	for member := range strings.SplitSeq(members, ", ") {
		words := strings.Fields(member)
		parameters := slices.Concat(strings.Fields(shared), words[1:])
		f := function{name: fullName(words[0]), result: "int", signature: signatureOf(parameters, strings.HasSuffix(words[0], "_c")), method: method}
		f.removed, f.fortran = removed || fortran, fortran
		if fortran {
			f.name = fortranPrefix + words[0]
		}
		if t.functions = append(t.functions, f); f.hasLarge {
			f.name, f.signature = f.name+"_c", signatureOf(parameters, true)
			t.functions = append(t.functions, f)
		}
	}
}
