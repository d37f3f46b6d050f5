package file

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// Views are the same if they put each byte of the stream in the same place, however
// they were built. Only then do disjoint ranges of the shared pointer stay disjoint in the file.

var errViewsDiffer = errs.New(errs.NotSame, "the shared pointer needs the same view on all ranks")

// firstStretch is the bytes of the stream that the first round of a comparison covers.
const firstStretch = 4 << 10

// sameOnAll is collective. It takes one Allreduce, unless the views start in one place and were
// built differently. Then it compares their runs, in stretches that double until one differs.
func sameOnAll(c comm.Private, v *view) (bool, error) {
	size := int64(v.Filetype.Size())
	recipe := digest(0).add(v.Disp, recipes{}.of(v.Filetype))
	r, err := rangesOf(c, size, v.first, bit(v.dense), int64(recipe))
	if err != nil {
		return false, err
	}
	sizes, firsts, dense, built := r[0], r[1], r[2], r[3]
	switch {
	case sizes.hi == 0 || built.single():
		return true, nil
	case sizes.lo == 0 || !firsts.single() || !dense.single():
		return false, nil
	case v.dense:
		return true, nil
	}
	// The steps from byte to byte repeat with the filetype's size. Two such series
	// that agree for the sum of their periods agree for ever (Fine and Wilf).
	end := 2 * min(sizes.hi, maxOffset)
	for from, length := int64(0), int64(firstStretch); from < end; length = from {
		to := from + min(length, end-from)
		r, err = rangesOf(c, v.digestOfRuns(from, to))
		if err != nil || !r[0].single() {
			return false, err
		}
		from = to
	}
	return true, nil
}

// valueRange is the least and the greatest that a value is on any rank.
type valueRange struct{ lo, hi int64 }

func (r valueRange) single() bool { return r.lo == r.hi }

// rangesOf is collective.
func rangesOf(c comm.Private, values ...int64) ([]valueRange, error) {
	words := make([]int64, 0, 2*len(values))
	for _, value := range values {
		words = append(words, value, ^value)
	}
	err := c.Allreduce(words, reduce.Min)
	ranges := make([]valueRange, len(values))
	for i := range ranges {
		ranges[i] = valueRange{words[2*i], ^words[2*i+1]}
	}
	return ranges, err
}

// digest is a hash of a series of numbers that is the same in every process.
type digest uint64

func (d digest) add(numbers ...int64) digest {
	for _, n := range numbers {
		var words [16]byte
		binary.LittleEndian.PutUint64(words[:], uint64(d))
		binary.LittleEndian.PutUint64(words[8:], uint64(n))
		h := fnv.New64a()
		_, _ = h.Write(words[:])
		d = digest(h.Sum64())
	}
	return d
}

func (v *view) digestOfRuns(from, to int64) int64 {
	var d digest
	for at, length := range v.runs(from, int(max(0, min(to, v.limit)-from))) {
		d = d.add(at, int64(length))
	}
	return int64(d)
}

// recipes holds the digests of the calls that built types, since a type may occur in another many times.
type recipes map[*datatype.Type]int64

func (known recipes) of(t *datatype.Type) int64 {
	if d, ok := known[t]; ok {
		return d
	}
	call := t.Contents()
	d := digest(0).add(int64(t.Size()), int64(t.Extent()), int64(call.Combiner), int64(len(call.Ints)), int64(len(call.Addresses)))
	for _, numbers := range [][]int{call.Ints, call.Addresses} {
		for _, n := range numbers {
			d = d.add(int64(n))
		}
	}
	for _, part := range call.Types {
		d = d.add(known.of(part))
	}
	if len(call.Types) == 0 {
		for at, length := range t.Runs(0, t.Size()) {
			d = d.add(int64(at), int64(length))
		}
	}
	known[t] = int64(d)
	return int64(d)
}
