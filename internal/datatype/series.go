package datatype

import (
	"iter"
	"unsafe"
)

// Series is Count runs of Length bytes, Stride bytes apart, the first at Disp. No count or length is zero.
type Series struct{ Disp, Length, Stride, Count int }

// Size returns the bytes in all the runs.
func (s Series) Size() int { return s.Count * s.Length }

// End returns where the last run ends.
func (s Series) End() int { return s.Disp + (s.Count-1)*s.Stride + s.Length }

// Gather copies the runs from mem to the start of packed. It panics if either is too short.
func (s Series) Gather(packed, mem []byte) { s.move(packed, mem, packing) }

// Scatter is the inverse of [Series.Gather], and never touches a hole.
func (s Series) Scatter(mem, packed []byte) { s.move(packed, mem, unpacking) }

func (s Series) move(packed, mem []byte, dir direction) {
	// The other runs lie between the first and the last, so these checks cover all.
	_, _, _ = mem[s.Disp+s.Length-1], mem[s.End()-s.Length], packed[s.Size()-1]
	_, _ = mem[s.Disp], mem[s.End()-1]
	mover{unsafe.Pointer(&mem[0]), dir}.strided(s.Disp, s.Stride, packed, s.Length, s.Length, s.Count)
}

// Series is [Type.Runs] with one step for all the runs that the layout has as a stride. It merges no runs.
func (t *Type) Series(offset, n int) iter.Seq[Series] {
	return func(yield func(Series) bool) {
		if t.size > 0 && offset >= 0 {
			t.tiling.series(0, offset, n, yield)
		}
	}
}

// series returns false once yield has.
func (p *piece) series(origin, offset, n int, yield func(Series) bool) bool {
	at := origin + p.disp + offset/p.unit*p.stride
	for offset %= p.unit; n > 0; offset = 0 {
		s := Series{Disp: at + offset, Length: min(p.unit-offset, n), Stride: p.stride, Count: 1}
		var more bool
		if p.parts == nil {
			if s.Length == p.unit {
				s.Count = n / p.unit
			}
			more = yield(s)
		} else {
			more = p.unitSeries(at, offset, s.Length, yield)
		}
		if !more {
			return false
		}
		at, n = at+s.Count*p.stride, n-s.Size()
	}
	return true
}

func (p *piece) unitSeries(at, offset, n int, yield func(Series) bool) bool {
	more := true
	for i, start := p.seek(offset); more && n > 0; i++ {
		q := &p.parts[i]
		length := min(q.end-offset, n)
		if q.nested == nil {
			more = yield(Series{Disp: at + q.disp + offset - start, Length: length, Count: 1})
		} else {
			more = q.nested.series(at+q.disp, offset-start, length, yield)
		}
		n, offset, start = n-length, q.end, q.end
	}
	return more
}
