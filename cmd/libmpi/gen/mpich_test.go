package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestEachConstantHasAValueInMPICH(t *testing.T) {
	// MPICH lacks these, or leaves their values to the library.
	others := strings.Fields("ABI_VERSION ABI_SUBVERSION MPIX_FT MPIX_TYPECLASS_LOGICAL UNWEIGHTED WEIGHTS_EMPTY T_PVAR_ALL_HANDLES " +
		"DUP_FN COMM_DUP_FN TYPE_DUP_FN WIN_DUP_FN")
	values := string(mpichOutputs()["values.h"])
	for name := range readMPICH().standard {
		if !strings.Contains(values, "#define MPICH_"+name+" ") && !slices.Contains(others, strings.TrimPrefix(name, "MPI_")) {
			t.Errorf("mpich.txt lacks %s", name)
		}
	}
}

func TestNoTwoValuesBecomeTheSame(t *testing.T) {
	for _, set := range readMPICH().sets {
		if set.form == "handles" {
			continue
		}
		pairs := set.pairs
		if set.form == "values" {
			pairs = permutation(pairs)
		}
		theirs, ours := map[int64]bool{}, map[int64]bool{}
		for _, p := range pairs {
			theirs[p.theirs], ours[p.ours] = true, true
		}
		if len(theirs) != len(pairs) || !maps.Equal(theirs, ours) {
			t.Errorf("%s is no permutation: %v", set.role, pairs)
		}
	}
}
