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
			fmt.Fprintf(&b, "\nstatic inline __attribute__((always_inline)) %s %s_in(int v) {\n", set.ctype, set.role)
			writeLookUp(&b, set.pairs, set.ctype, "made_in(v, "+kinds+")")
			fmt.Fprintf(&b, "\nstatic inline int %s_out(%s v) {\n", set.role, set.ctype)
			writeSwitch(&b, reversed(set.pairs), "W(v)", "made_out(W(v), "+kinds+")")
		case "values":
			all := permutation(set.pairs)
			writePermutation(&b, set.role+"_in", all)
			writePermutation(&b, set.role+"_out", reversed(all))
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

// writePermutation lets a number pass with one comparison if it lies outside those that change, as ranks, tags and addresses do.
func writePermutation(b *bytes.Buffer, name string, pairs []pair) {
	var values []int64
	for _, p := range pairs {
		values = append(values, p.theirs)
	}
	fmt.Fprintf(b, "\nstatic inline int64_t %s(int64_t v) {\n", name)
	fmt.Fprintf(b, "\tif (__builtin_expect(v < %d || v > %d, 1))\n\t\treturn v;\n", slices.Min(values), slices.Max(values))
	writeSwitch(b, pairs, "v", "v")
}

// writeLookUp ends a function that converts their handles to ours, by the shortest table in which each has its own remainder.
// An empty entry turns 0 into 0, which is no handle on either side.
func writeLookUp(b *bytes.Buffer, pairs []pair, ctype, otherwise string) {
	var entries []pair
	for fits := false; !fits; {
		entries, fits = make([]pair, len(entries)+1), true
		for _, p := range pairs {
			entry := &entries[uint32(p.theirs)%uint32(len(entries))]
			fits = fits && (entry.theirs == 0 || entry.theirs == p.theirs)
			*entry = p
		}
	}
	b.WriteString("\tstatic const struct { int theirs, ours; } table[] = {")
	for _, p := range entries {
		fmt.Fprintf(b, "{%d, %d}, ", p.theirs, p.ours)
	}
	fmt.Fprintf(b, "};\n\tunsigned i = (unsigned)v %% %d;\n", len(entries))
	fmt.Fprintf(b, "\treturn (%s)(__builtin_expect(table[i].theirs == v, 1) ? table[i].ours : %s);\n}\n", ctype, otherwise)
}

// writeSwitch ends a function that converts their values to ours. The first pair counts where several have the same.
func writeSwitch(b *bytes.Buffer, pairs []pair, value, otherwise string) {
	fmt.Fprintf(b, "\tswitch (%s) {\n", value)
	seen := map[int64]bool{}
	for _, p := range pairs {
		if !seen[p.theirs] && (p.theirs != p.ours || otherwise != value) {
			fmt.Fprintf(b, "\tcase %d: return %d;\n", p.theirs, p.ours)
		}
		seen[p.theirs] = true
	}
	fmt.Fprintf(b, "\t}\n\treturn %s;\n}\n", otherwise)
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
