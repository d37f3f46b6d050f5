package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestEachFunctionHasItsFortranSide(t *testing.T) {
	table := readTable()
	procedures, callbacks := table.fortranProcedures()
	has := map[string]bool{}
	for _, p := range procedures {
		has[p.name] = true
	}
	// The large-count forms among these have the types of the plain ones.
	onlyInC := regexp.MustCompile(`^MPI_T_|_(to|from)int$|^MPI_(P(send|recv)_init|Type_get_(true_)?extent|Type_create_resized|File_get_type_extent)_c$`)
	for _, f := range table.functions {
		if want := !f.fortran && !onlyInC.MatchString(f.name); has[f.name] != want {
			t.Errorf("%s: in Fortran = %v, want %v", f.name, has[f.name], want)
		}
	}
	if len(callbacks) != 18 {
		t.Errorf("%d callbacks, want 18", len(callbacks))
	}
}

func TestIncludeFileSuitsFixedForm(t *testing.T) {
	for line := range strings.Lines(string(fortranOutputs()["mpif.inc"])) {
		if len(line) > len("\n")+72 || line[0] != '!' && !strings.HasPrefix(line, "      ") {
			t.Errorf("%q does not keep to columns 7 to 72", line)
		}
	}
}
