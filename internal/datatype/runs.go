package datatype

import "iter"

// Runs yields the displacement and length of each run of memory that holds packed bytes [offset, offset+n)
// of t, tiled without end. Runs come in packed order, and those that follow one another are merged.
func (t *Type) Runs(offset, n int) iter.Seq2[int, int] {
	return func(yield func(disp, length int) bool) {
		if t.size == 0 || offset < 0 || n <= 0 {
			return
		}
		var m merger
		if m.piece(&t.tiling, 0, offset, n, yield) {
			yield(m.disp, m.length)
		}
	}
}

// A merger walks a layout, and holds each run back until it is known that the next does not extend it.
// Its methods return false once yield has.
type merger struct{ disp, length int }

func (m *merger) piece(p *piece, origin, offset, n int, yield func(int, int) bool) bool {
	at := origin + p.disp + offset/p.unit*p.stride
	for offset %= p.unit; n > 0; at, offset = at+p.stride, 0 {
		length := min(p.unit-offset, n)
		if !m.unit(p, at, offset, length, yield) {
			return false
		}
		n -= length
	}
	return true
}

func (m *merger) unit(p *piece, at, offset, n int, yield func(int, int) bool) bool {
	if p.parts == nil {
		return m.run(at+offset, n, yield)
	}
	more := true
	for i, start := p.seek(offset); more && n > 0; i++ {
		q := &p.parts[i]
		length := min(q.end-offset, n)
		if q.nested == nil {
			more = m.run(at+q.disp+offset-start, length, yield)
		} else {
			more = m.piece(q.nested, at+q.disp, offset-start, length, yield)
		}
		n, offset, start = n-length, q.end, q.end
	}
	return more
}

func (m *merger) run(disp, length int, yield func(int, int) bool) bool {
	if disp == m.disp+m.length {
		m.length += length
		return true
	}
	held := *m
	m.disp, m.length = disp, length
	return held.length == 0 || yield(held.disp, held.length)
}

// Displacement returns where a packed byte of t, tiled without end, is in memory. t is not empty.
func (t *Type) Displacement(offset int) int {
	at := 0
	for p := &t.tiling; ; {
		at += p.disp + offset/p.unit*p.stride
		offset %= p.unit
		if p.parts == nil {
			return at + offset
		}
		i, start := p.seek(offset)
		at, offset, p = at+p.parts[i].disp, offset-start, p.parts[i].nested
		if p == nil {
			return at + offset
		}
	}
}
