package reduce

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
)

//go:generate go -C gen run . -out ../loops_amd64.s

const (
	// blockBytes is what a vector loop takes in one step, on every instruction set.
	blockBytes = 64
	// maxVectorBytes bounds one call of assembly, which nothing can preempt, to some microseconds.
	maxVectorBytes = 256 << 10

	kinds = datatype.Kinds
)

// A loop combines dense runs of numbers, of the given length in bytes. It reads
// both operands of a number before it writes the result, so dst may be either.
type loop func(dst, left, right unsafe.Pointer, bytes int)

// A routine applies one operation to one kind of number.
type routine struct {
	portable loop // nil where the operation does not suit the kind
	vector   loop // takes a positive multiple of blockBytes; may be nil
}

type routineTable [elementwiseOps][kinds]routine

// An instructionSet is a family of vector loops that this processor can run.
type instructionSet struct {
	name    string
	loops   *vectorTable
	divides *[kinds]divideLoop
}

type vectorTable [elementwiseOps][kinds]loop

// routines never changes after start-up.
var routines = newRoutines(instructionSets()...)

// VectorSet names the best instruction set that the kernels use on this processor, or returns "none".
func VectorSet() string {
	sets := instructionSets()
	if len(sets) == 0 {
		return "none"
	}
	return sets[len(sets)-1].name
}

// newRoutines takes each vector loop from the last of the sets that has it.
func newRoutines(sets ...instructionSet) (table routineTable) {
	addPortable(&table)
	addShorts(&table)
	addSoft(&table)
	addWide(&table)
	for _, set := range sets {
		for code, row := range set.loops {
			for kind, vector := range row {
				if vector != nil {
					table[code][kind].vector = vector
				}
			}
		}
	}
	return table
}

// run splits the work by length alone, never by address, so that equal
// operands take the same instructions on every rank.
func (r *routine) run(dst, left, right unsafe.Pointer, bytes int) {
	done := 0
	for r.vector != nil && bytes-done >= blockBytes {
		n := vectorBytes(bytes - done)
		r.runVector(unsafe.Add(dst, done), unsafe.Add(left, done), unsafe.Add(right, done), n)
		done += n
	}
	if done < bytes {
		r.portable(unsafe.Add(dst, done), unsafe.Add(left, done), unsafe.Add(right, done), bytes-done)
	}
}

// vectorBytes returns how much of a run one call of a vector loop takes.
func vectorBytes(bytes int) int { return min(bytes&^(blockBytes-1), maxVectorBytes) }

// runVector stays a call because its stack check is where the goroutine yields.
//
//go:noinline
func (r *routine) runVector(dst, left, right unsafe.Pointer, bytes int) {
	r.vector(dst, left, right, bytes)
}

// runScattered relies on every run of a uniform type being whole numbers.
func (r *routine) runScattered(dst, left, right datatype.Buffer) {
	for disp, n := range dst.Type.Runs(0, dst.Size()) {
		r.run(at(dst, disp), at(left, disp), at(right, disp), n)
	}
}
