package main

import (
	"bytes"
	"fmt"
	"slices"
)

const mpichNotice = "Code generated from abi.txt and mpich.txt in cmd/libmpi/gen. DO NOT EDIT."

// values defines MPICH_NAME for each of MPICH's constants.
func (m *mpichTable) values() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\n", mpichNotice)
	all := m.constants
	for _, set := range m.sets {
		all = slices.Concat(all, set.pairs)
	}
	for _, p := range all {
		fmt.Fprintf(&b, "#define MPICH_%s (%d)\n", p.name, p.theirs)
	}
	return b.Bytes()
}

// conversions defines ROLE_in, from the program to the core, and ROLE_out for each role.
func (m *mpichTable) conversions() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n", mpichNotice)
	for _, set := range m.sets {
		switch set.form {
		case "handles":
			kinds := fmt.Sprintf("MPICH_%s, %s", set.pairs[0].name, set.kind)
			fmt.Fprintf(&b, "\nstatic inline %s %s_in(int v) {\n", set.ctype, set.role)
			writeSwitch(&b, set.pairs, "("+set.ctype+")", "v", "made_in(v, "+kinds+")")
			fmt.Fprintf(&b, "\nstatic inline int %s_out(%s v) {\n", set.role, set.ctype)
			writeSwitch(&b, reversed(set.pairs), "", "W(v)", "made_out(W(v), "+kinds+")")
		case "values":
			all := permutation(set.pairs)
			fmt.Fprintf(&b, "\nstatic inline int64_t %s_in(int64_t v) {\n", set.role)
			writeSwitch(&b, all, "", "v", "v")
			fmt.Fprintf(&b, "\nstatic inline int64_t %s_out(int64_t v) {\n", set.role)
			writeSwitch(&b, reversed(all), "", "v", "v")
		default:
			writeFlags(&b, set.role+"_in", set.pairs)
			writeFlags(&b, set.role+"_out", reversed(set.pairs))
		}
	}
	return b.Bytes()
}

func reversed(pairs []pair) (all []pair) {
	for _, p := range pairs {
		all = append(all, pair{p.name, p.ours, p.theirs})
	}
	return all
}

// permutation adds pairs until no two numbers become the same. So what is no constant on one side is none on the other.
func permutation(pairs []pair) []pair {
	onlyOurs := func(pairs []pair) (values []int64) {
		for _, p := range pairs {
			if !slices.ContainsFunc(pairs, func(other pair) bool { return other.theirs == p.ours }) {
				values = append(values, p.ours)
			}
		}
		return values
	}
	all, vacant := slices.Clone(pairs), onlyOurs(reversed(pairs))
	for i, taken := range onlyOurs(pairs) {
		all = append(all, pair{theirs: taken, ours: vacant[i]})
	}
	return all
}

// writeSwitch ends a function that converts their values to ours. The first pair counts where several have the same.
func writeSwitch(b *bytes.Buffer, pairs []pair, cast, value, otherwise string) {
	fmt.Fprintf(b, "\tswitch (%s) {\n", value)
	seen := map[int64]bool{}
	for _, p := range pairs {
		if !seen[p.theirs] && (p.theirs != p.ours || otherwise != value) {
			fmt.Fprintf(b, "\tcase %d: return %s%d;\n", p.theirs, cast, p.ours)
		}
		seen[p.theirs] = true
	}
	fmt.Fprintf(b, "\t}\n\treturn %s%s;\n}\n", cast, otherwise)
}

// writeFlags keeps the bits that are no flags, for the core to refuse. Both sides use the same bits.
func writeFlags(b *bytes.Buffer, name string, pairs []pair) {
	var known int64
	fmt.Fprintf(b, "\nstatic inline int %s(int v) {\n\treturn ", name)
	for _, p := range pairs {
		fmt.Fprintf(b, "(v & %d ? %d : 0) | ", p.theirs, p.ours)
		known |= p.theirs
	}
	fmt.Fprintf(b, "(v & ~%d);\n}\n", known)
}
