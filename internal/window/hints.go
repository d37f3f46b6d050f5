package window

import (
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/comm"
)

const noncontigHint = "alloc_shared_noncontig"

// hints is what the program may promise about its use of a window (MPI 5.0, section 12.2.1). Every
// window meets the strictest value of each. They are kept because libraries are to read them.
var hints = comm.Hints{
	"no_locks":       comm.OneOf("false", "true"),
	"same_size":      comm.OneOf("false", "true"),
	"same_disp_unit": comm.OneOf("false", "true"),
	"accumulate_ops": comm.OneOf("same_op_no_op", "same_op"),
	"accumulate_ordering": {Default: "rar,raw,war,waw", Valid: func(list string) bool {
		return list == "none" || comm.AllOf(list, "rar", "raw", "war", "waw")
	}},
}

// allocates reports whether the memory is Tutti's.
func (f Flavor) allocates() bool { return f == Allocated || f == Shared }

// alignment returns that of the rank's part.
func (s *Spec) alignment() (int, error) {
	if !s.Flavor.allocates() {
		return 1, nil
	}
	return comm.Alignment(s.Info)
}

// allowsGaps reports whether this rank can do without parts that follow one another.
func (s *Spec) allowsGaps() bool {
	return s.Flavor != Shared || strings.TrimSpace(s.Info[noncontigHint]) == "true"
}

// fixedHints returns those that have decided the layout of the memory.
func (l *layout) fixedHints(flavor Flavor, rank int) map[string]string {
	fixed := map[string]string{}
	if flavor == Shared {
		fixed[noncontigHint] = strconv.FormatBool(l.gaps)
	}
	if l.alignments[rank] > 1 {
		fixed[comm.AlignmentHint] = strconv.Itoa(l.alignments[rank])
	}
	return fixed
}
