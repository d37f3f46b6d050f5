package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

const headerTop = `/* The C interface of Tutti: the standard ABI of MPI 5.0. */
#ifndef MPI_H_ABI
#define MPI_H_ABI

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef intptr_t MPI_Aint;
typedef int64_t MPI_Offset;
typedef int64_t MPI_Count;

typedef struct {
    int MPI_SOURCE;
    int MPI_TAG;
    int MPI_ERROR;
    int MPI_internal[5];
} MPI_Status;

`

// headerBottom has what the ABI lacks and needs no symbol for.
//
//go:embed bottom.h
var headerBottom string

func (t *table) header() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "/* %s */\n%s", notice, headerTop)
	for name := range strings.FieldsSeq("Comm Datatype Errhandler File Group Info Message Op Request Session Win") {
		fmt.Fprintf(&b, "typedef struct MPI_ABI_%s *MPI_%[1]s;\n", name)
	}
	for name := range strings.FieldsSeq("enum cvar_handle pvar_handle pvar_session event_instance event_registration") {
		fmt.Fprintf(&b, "typedef struct MPI_T_%s_t *MPI_T_%[1]s;\n", name)
	}
	for _, d := range t.declarations {
		d.writeC(&b)
	}
	for _, prefix := range []string{"", "P"} {
		b.WriteString("\n")
		for _, f := range t.functions {
			if !f.removed {
				fmt.Fprintf(&b, "%s %s%s(%v);\n", f.result, prefix, f.name, f.signature)
			}
		}
	}
	b.WriteString(headerBottom)
	return b.Bytes()
}

func (d *declaration) writeC(b *bytes.Buffer) {
	if f := d.callback; d.constants == nil {
		fmt.Fprintf(b, "typedef %s(%s)(%v);\n", f.result, f.name, f.signature)
		return
	}
	var lines []string
	name, isEnum := strings.CutPrefix(d.ctype, "enum")
	for _, c := range d.constants {
		switch {
		case isEnum:
			lines = append(lines, fmt.Sprintf("    %s = %d", c.name, c.value))
		case d.ctype == "macro":
			lines = append(lines, fmt.Sprintf("#define %s %d", c.name, c.value))
		default:
			lines = append(lines, fmt.Sprintf("#define %s ((%s)%d)", c.name, d.ctype, c.value))
		}
	}
	switch {
	case !isEnum:
		fmt.Fprintf(b, "\n%s\n", strings.Join(lines, "\n"))
	case name == "":
		fmt.Fprintf(b, "\nenum {\n%s\n};\n", strings.Join(lines, ",\n"))
	default:
		fmt.Fprintf(b, "\ntypedef enum%s {\n%s\n}%[1]s;\n", name, strings.Join(lines, ",\n"))
	}
}

// answered has the functions for which guest/answers.h may spare the crossing.
var answered = strings.Fields("Comm_rank Comm_size Type_size Initialized Finalized Get_version Abi_get_version " +
	"Wait Put Get Win_flush Win_flush_local")

// polls has those for which guest/polls.h may, each with the result that is 0 if it finds nothing.
var polls = map[string]string{"Iprobe": "flag", "Improbe": "flag", "Test": "flag", "Testall": "flag", "Testany": "flag", "Testsome": "outcount"}

func (t *table) wrappers() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\n#include \"polls.h\"\n\n%s", notice, t.numbers())
	for number, f := range t.functions {
		body := cmp.Or(f.body, "return "+f.crossing(number, "ENTER(")+";")
		fmt.Fprintf(&b, "#pragma weak %[2]s = P%[2]s\n%[1]s P%[2]s(%[3]v) { %[4]s }\n", f.result, f.name, f.signature, body)
	}
	return b.Bytes()
}

// numbers defines those of the functions that the guest knows. Two follow the table's own.
func (t *table) numbers() string {
	of := func(name string) int {
		return slices.IndexFunc(t.functions, func(f function) bool { return f.name == name })
	}
	return fmt.Sprintf("const uintptr_t tutti_abort_number = %d, tutti_finalize_number = %d, tutti_signs_number = %d, tutti_refusal_number = %d;\n",
		of("MPI_Abort"), of("MPI_Finalize"), len(t.functions), len(t.functions)+1)
}

// crossing is the C expression that serves a call. Enter is the start of the macro that crosses.
func (f *function) crossing(number int, enter string) string {
	words := "0"
	if f.names != nil {
		words = "W(" + strings.Join(f.names, "), W(") + ")"
	}
	result, short := fmt.Sprintf("%s%d, %s)", enter, number, words), strings.TrimPrefix(f.name, "MPI_")
	if found := polls[short]; found != "" {
		result = fmt.Sprintf("polled(%s, %s)", result, found)
	}
	if slices.Contains(answered, short) || polls[short] != "" {
		result = fmt.Sprintf("answer_%s(%s) ? MPI_SUCCESS : %s", short, strings.Join(f.names, ", "), result)
	}
	return result
}
