package reduce

import (
	"math"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/softfloat"
)

// Averages reports whether the result of Apply is only a sum, which Divide must finish.
func (k Kernel) Averages() bool { return k.def != nil && k.def.code == opAvg }

// Divide divides each number of sum, whose type Avg has been bound to.
func Divide(sum datatype.Buffer, terms int) {
	if sum.Size() == 0 {
		return
	}
	eachStretch(sum, func(s stretch) {
		for i := range s.count {
			dividers[s.kind].run(at(sum, s.disp+i*sum.Type.Extent()), s.bytes, terms)
		}
	})
}

// A divideLoop divides a dense run in place. The divisor is the bits of a float64 for such numbers, and else twice those of a float32.
type divideLoop func(data unsafe.Pointer, bytes int, divisor uint64)

// A divider is the routine of a division.
type divider struct {
	portable, vector divideLoop
	double           bool
}

// dividers never changes after start-up.
var dividers = newDividers(instructionSets()...)

func newDividers(sets ...instructionSet) [kinds]divider {
	table := [kinds]divider{
		datatype.KindFloat16:    {portable: divideShort(softfloat.Float16.Float32, softfloat.ToFloat16)},
		datatype.KindBFloat16:   {portable: divideShort(softfloat.BFloat16.Float32, softfloat.ToBFloat16)},
		datatype.KindFloat32:    {portable: divideFloat32},
		datatype.KindComplex64:  {portable: divideFloat32},
		datatype.KindFloat64:    {portable: divideFloat64, double: true},
		datatype.KindComplex128: {portable: divideFloat64, double: true},
	}
	for _, set := range sets {
		for kind, vector := range set.divides {
			if vector != nil {
				table[kind].vector = vector
			}
		}
	}
	return table
}

// run cuts the work as that of a routine does.
func (d *divider) run(data unsafe.Pointer, bytes, terms int) {
	divisor := uint64(math.Float32bits(float32(terms))) * (1<<32 + 1)
	if d.double {
		divisor = math.Float64bits(float64(terms))
	}
	done := 0
	for d.vector != nil && bytes-done >= blockBytes {
		n := vectorBytes(bytes - done)
		d.runVector(unsafe.Add(data, done), n, divisor)
		done += n
	}
	if done < bytes {
		d.portable(unsafe.Add(data, done), bytes-done, divisor)
	}
}

// runVector stays a call, as that of a routine does.
//
//go:noinline
func (d *divider) runVector(data unsafe.Pointer, bytes int, divisor uint64) {
	d.vector(data, bytes, divisor)
}

func divideFloat32(data unsafe.Pointer, bytes int, divisor uint64) {
	d, _, _ := operands[float32](data, data, data, bytes)
	for i := range d {
		d[i] /= math.Float32frombits(uint32(divisor))
	}
}

func divideFloat64(data unsafe.Pointer, bytes int, divisor uint64) {
	d, _, _ := operands[float64](data, data, data, bytes)
	for i := range d {
		d[i] /= math.Float64frombits(divisor)
	}
}

func divideShort[T short](widen func(T) float32, round func(float32) T) divideLoop {
	return func(data unsafe.Pointer, bytes int, divisor uint64) {
		d, _, _ := operands[T](data, data, data, bytes)
		for i := range d {
			d[i] = round(widen(d[i]) / math.Float32frombits(uint32(divisor)))
		}
	}
}
