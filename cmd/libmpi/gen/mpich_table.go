package main

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

//go:embed mpich.txt
var mpichText string

// mpichTable is what mpich.txt says, on top of the standard's table.
type mpichTable struct {
	*table
	standard  map[string]int64 // the values of its constants
	sets      []valueSet
	constants []pair
	rules     map[string]map[string]string // by method, and then by position or "then"
	byHand    map[string]bool              // by method
	lacking   []string
}

// valueSet is the constants of one role.
type valueSet struct {
	form, role  string // the form is "handles", "values" or "flags"
	ctype, kind string // of handles
	pairs       []pair
}

// pair is a constant with its values in MPICH and in the core.
type pair struct {
	name         string
	theirs, ours int64
}

func readMPICH() *mpichTable {
	m := &mpichTable{table: new(readTable()), standard: map[string]int64{}, rules: map[string]map[string]string{}, byHand: map[string]bool{}}
	for _, d := range m.declarations {
		for _, c := range d.constants {
			m.standard[c.name] = c.value
		}
	}
	for entry := range strings.SplitSeq(strings.ReplaceAll(mpichText, "\n  ", " "), "\n") {
		if entry != "" && entry[0] != '#' {
			head, rest, _ := strings.Cut(entry, ": ")
			m.add(strings.Fields(head), strings.Fields(rest))
		}
	}
	return m
}

func (m *mpichTable) add(head, items []string) {
	switch head[0] {
	case "handles":
		m.sets = append(m.sets, valueSet{form: head[0], role: head[1], ctype: head[2], kind: head[3], pairs: m.readPairs(items)})
	case "values", "flags":
		m.sets = append(m.sets, valueSet{form: head[0], role: head[1], pairs: m.readPairs(items)})
	case "constants":
		for _, c := range readConstants(strings.Join(items, " ")) {
			m.constants = append(m.constants, pair{name: c.name, theirs: c.value})
		}
	case "same":
		for _, name := range items {
			m.constants = append(m.constants, pair{name: fullName(name), theirs: m.standardValue(fullName(name))})
		}
	case "by":
		for _, name := range items {
			m.byHand[m.methodOf(name)] = true
		}
	case "lacking":
		m.lacking = items
	default:
		for _, name := range head {
			m.addRules(m.methodOf(name), items)
		}
	}
}

func (m *mpichTable) addRules(method string, items []string) {
	if m.rules[method] != nil {
		panic("two lists of rules for " + method)
	}
	m.rules[method] = map[string]string{}
	for _, item := range items {
		position, rule, _ := strings.Cut(item, "=")
		m.rules[method][position] = rule
	}
}

// methodOf returns what the functions of a family have in common.
func (m *mpichTable) methodOf(name string) string {
	i := slices.IndexFunc(m.functions, func(f function) bool { return f.name == fullName(name) })
	if i < 0 {
		panic("no function " + name)
	}
	return m.functions[i].method
}

func (m *mpichTable) standardValue(name string) int64 {
	value, known := m.standard[name]
	if !known {
		panic("the standard has no " + name)
	}
	return value
}

func (m *mpichTable) readPairs(items []string) (all []pair) {
	var p pair
	for _, item := range items {
		name, values, given := strings.Cut(item, "=")
		theirs, ours, beyond := strings.Cut(values, ":")
		p.name = fullName(name)
		p.theirs++
		if given {
			p.theirs = int64(int32(number(theirs)))
		}
		if beyond {
			p.ours = number(ours)
		} else {
			p.ours = m.standardValue(p.name)
		}
		if strings.HasPrefix(name, "MPIR_") || strings.HasPrefix(name, "TUTTI_") {
			p.name = name
		}
		all = append(all, p)
	}
	return all
}

func number(text string) int64 {
	value, err := strconv.ParseInt(text, 0, 64)
	if err != nil {
		panic(err)
	}
	return value
}
