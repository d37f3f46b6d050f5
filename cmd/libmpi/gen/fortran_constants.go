package main

import (
	"fmt"
	"slices"
	"strings"
)

var handleTypes = strings.Fields("MPI_Comm MPI_Datatype MPI_Errhandler MPI_File MPI_Group MPI_Info MPI_Message MPI_Op MPI_Request MPI_Session MPI_Win")

// fortranConstants returns mpif.h, and what the modules include of constants and types.
func (t *table) fortranConstants() map[string]string {
	var numbers, integerHandles, typedHandles strings.Builder
	for _, d := range t.declarations {
		for _, c := range d.constants {
			switch {
			case strings.HasPrefix(c.name, "MPI_T_"), strings.HasPrefix(c.name, "MPI_F_"), strings.HasSuffix(d.ctype, "*"):
			case slices.Contains(handleTypes, d.ctype):
				writeParameter(&integerHandles, "INTEGER", c)
				fmt.Fprintf(&typedHandles, "type(%s), parameter :: %s = %[1]s(%[3]d)\n", d.ctype, c.name, c.value)
			case d.ctype == "MPI_Offset":
				writeParameter(&numbers, "INTEGER(KIND=8)", c)
			case strings.HasPrefix(c.name, "MPI_MAX_"): // a string has no terminator
				writeParameter(&numbers, "INTEGER", constant{c.name, c.value - 1})
			default:
				writeParameter(&numbers, "INTEGER", c)
			}
		}
	}
	for _, c := range readConstants("SOURCE=1 TAG ERROR STATUS_SIZE=8 INTEGER_KIND=4 ADDRESS_KIND=8 OFFSET_KIND=8 COUNT_KIND=8") {
		writeParameter(&numbers, "INTEGER", c)
	}
	types, comparisons := fortranHandleTypes()
	all := map[string]string{
		"numbers.inc": numbers.String(), "integer_handles.inc": integerHandles.String(), "typed_handles.inc": typedHandles.String(),
		"types.inc": types, "comparisons.inc": comparisons,
		"mpif.inc": numbers.String() + integerHandles.String() + sizeofInterface(),
	}
	for name, text := range all {
		all[name] = "! " + notice + "\n" + text
	}
	return all
}

// writeParameter suits both source forms.
func writeParameter(b *strings.Builder, fortranType string, c constant) {
	fmt.Fprintf(b, "      %s %s\n      PARAMETER (%[2]s=%d)\n", fortranType, c.name, c.value)
}

func fortranHandleTypes() (types, comparisons string) {
	for _, name := range handleTypes {
		types += fmt.Sprintf("type, bind(c) :: %s\n  integer(4) :: MPI_VAL\nend type\n", name)
		for _, op := range [][2]string{{"==", "same"}, {"/=", "other"}} {
			function := op[1] + strings.ToLower(strings.TrimPrefix(name, "MPI"))
			types += fmt.Sprintf("interface operator(%s)\n  module procedure %s\nend interface\nprivate :: %[2]s\n", op[0], function)
			comparisons += fmt.Sprintf("elemental logical function %s(a, b)\n  type(%s), intent(in) :: a, b\n  %[1]s = a%%MPI_VAL %[3]s b%%MPI_VAL\nend\n",
				function, name, op[0])
		}
	}
	return types, comparisons
}

// sizeofSpecific serves MPI_SIZEOF in mpif.h, which keeps to Fortran 90 and so needs one for each type and rank.
type sizeofSpecific struct {
	name, declaration string
	bytes             int
}

func sizeofSpecifics() (all []sizeofSpecific) {
	for _, t := range []struct {
		name  string
		parts int
		kinds []int
	}{{"INTEGER", 1, []int{1, 2, 4, 8}}, {"REAL", 1, []int{4, 8, 16}}, {"COMPLEX", 2, []int{4, 8, 16}}} {
		for _, kind := range t.kinds {
			for rank := range 8 {
				declaration := fmt.Sprintf("%s(KIND=%d) X", t.name, kind)
				if rank > 0 {
					declaration += "(" + strings.Repeat("1,", rank-1) + "*)"
				}
				all = append(all, sizeofSpecific{fmt.Sprintf("MPI_SIZEOF_%s%d_%d", t.name, kind, rank), declaration, t.parts * kind})
			}
		}
	}
	return all
}

func sizeofInterface() string {
	text := "      INTERFACE MPI_SIZEOF\n"
	for _, s := range sizeofSpecifics() {
		text += fmt.Sprintf("      SUBROUTINE %s(X,SIZE,IERROR)\n      %s\n      INTEGER(KIND=4) SIZE,IERROR\n      END SUBROUTINE\n", s.name, s.declaration)
	}
	return text + "      END INTERFACE\n"
}
