package window

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// step is one piece of an access to a remote part, in packed form.
type step struct {
	update
	spans   []span
	size    int
	operand []byte // if it writes
	old     []byte // if it fetches
}

// maxSievedStride is the distance between runs up to which the kernel reads the gaps for less than it skips them.
const maxSievedStride = 2 << 10

// perform carries out a step, under the latch or during a visit. Its last copies may wait for flush.
func (r *remote) perform(s *scratch, st *step) error {
	switch first := &st.spans[0]; {
	case !st.writes() && !st.fetch:
		return nil
	case r.pid == 0 && len(st.spans) == 1 && first.count == 1:
		address, err := r.find(first.start, st.size)
		if err == nil {
			held := memoryAt(address, st.size)
			copy(st.old, held)
			st.change(held, st.operand)
		}
		return err
	case !st.writes():
		return r.move(s, st.spans, st.old, false)
	case st.op == reduce.PackedReplace && !st.fetch:
		return r.move(s, st.spans, st.operand, true)
	}
	held := s.held[:st.size]
	if err := r.move(s, st.spans, held, false); err != nil {
		return err
	}
	if err := r.flush(s); err != nil {
		return err
	}
	copy(st.old, held)
	if !st.change(held, st.operand) {
		return nil
	}
	if err := r.move(s, st.spans, held, true); err != nil {
		return err
	}
	return r.flush(s) // before held is used again
}

// move writes packed bytes to the spans, or reads them from there.
func (r *remote) move(s *scratch, spans []span, packed []byte, write bool) error {
	for i := range spans {
		sp := &spans[i]
		n := int(sp.length) * int(sp.count)
		if err := r.moveSpan(s, sp, packed[:n], write); err != nil {
			return err
		}
		packed = packed[n:]
	}
	return nil
}

func (r *remote) moveSpan(s *scratch, sp *span, packed []byte, write bool) error {
	start, size := sp.hull()
	address, err := r.find(start, size)
	whole, length := err == nil, int(sp.length)
	switch {
	case !whole && !errors.Is(err, errs.RMARange):
		return err
	case whole && r.pid == 0:
		series := datatype.Series{Disp: sp.start - start, Length: length, Stride: sp.stride, Count: int(sp.count)}
		if write {
			series.Scatter(memoryAt(address, size), packed)
		} else {
			series.Gather(packed, memoryAt(address, size))
		}
		return nil
	case whole && !write && sp.count > 2 && sp.stride > length && sp.stride <= maxSievedStride:
		return r.sieve(s, address, sp.stride, length, packed)
	}
	for at := sp.start; len(packed) > 0; at, packed = at+sp.stride, packed[length:] {
		run := address + uintptr(at-start)
		if !whole { // its runs may yet lie in several regions
			if run, err = r.find(at, length); err != nil {
				return err
			}
		}
		if err := r.copy(s, packed[:length], run, write); err != nil {
			return err
		}
	}
	return nil
}

// sieve reads runs together with the gaps between them.
func (r *remote) sieve(s *scratch, address uintptr, stride, length int, packed []byte) error {
	for len(packed) > 0 {
		count := min(len(packed)/length, len(s.sieve)/stride)
		hull := s.sieve[:(count-1)*stride+length]
		if err := r.copy(s, hull, address, false); err != nil {
			return err
		}
		if err := r.flush(s); err != nil {
			return err
		}
		datatype.Series{Length: length, Stride: stride, Count: count}.Gather(packed, hull)
		address, packed = address+uintptr(count*stride), packed[count*length:]
	}
	return nil
}
