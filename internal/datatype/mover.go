package datatype

import "unsafe"

type direction bool

const (
	packing   direction = false
	unpacking direction = true
)

// A mover walks a layout and copies between it and packed bytes. A walk is bounded by the packed bytes alone,
// and places in memory stay integers relative to base until they are touched.
type mover struct {
	base unsafe.Pointer
	dir  direction
}

// piece moves packed, which is p's packed form from the offset on.
func (m mover) piece(p *piece, origin int, packed []byte, offset int) {
	at := origin + p.disp
	if p.isRun() {
		m.run(at+offset, packed)
		return
	}
	if offset > 0 {
		at += offset / p.unit * p.stride
		if offset %= p.unit; offset > 0 {
			head := min(p.unit-offset, len(packed))
			m.unit(p, at, packed[:head], offset)
			at, packed = at+p.stride, packed[head:]
		}
	}
	if n := len(packed) / p.unit; n > 0 {
		m.units(p, at, packed, n)
		at, packed = at+n*p.stride, packed[n*p.unit:]
	}
	if len(packed) > 0 {
		m.unit(p, at, packed, 0)
	}
}

// A batch of units spans about batchBytes, so that it stays in the first cache while it is passed over once
// for each part. Below minBatch units, those passes are too short to pay.
const (
	batchBytes = 8 << 10
	minBatch   = 4
)

// units moves n whole units.
func (m mover) units(p *piece, at int, packed []byte, n int) {
	switch {
	case p.parts == nil:
		m.strided(at, p.stride, packed, p.unit, p.unit, n)
	case p.flat && n >= minBatch && p.unit <= batchBytes/minBatch:
		m.batches(p, at, packed, n)
	case len(p.parts) == 1 && !p.flat && p.parts[0].nested.parts == nil: // a stride of strides, as in most subarrays
		row := p.parts[0].nested
		at += p.parts[0].disp + row.disp
		for i := range n {
			m.strided(at+i*p.stride, row.stride, packed[i*p.unit:], row.unit, row.unit, row.count)
		}
	default:
		for i := range n {
			m.unit(p, at+i*p.stride, packed[i*p.unit:][:p.unit], 0)
		}
	}
}

// batches moves an array of structs a field at a time, which makes each field one tight strided loop.
func (m mover) batches(p *piece, at int, packed []byte, n int) {
	batch := max(batchBytes/max(p.unit, p.stride, -p.stride), minBatch)
	for first := 0; first < n; first += batch {
		start := 0
		for _, q := range p.parts {
			m.strided(at+first*p.stride+q.disp, p.stride, packed[first*p.unit+start:], p.unit, q.end-start, min(batch, n-first))
			start = q.end
		}
	}
}

// unit moves packed, which lies inside one unit, from the offset on.
func (m mover) unit(p *piece, at int, packed []byte, offset int) {
	if p.parts == nil {
		m.run(at+offset, packed)
		return
	}
	i, start := p.seek(offset)
	for ; len(packed) > 0; i++ {
		if p.flat && offset == start {
			runs, bytes := m.wholeRuns(p.parts[i:], at, packed, start)
			i, packed, offset, start = i+runs, packed[bytes:], start+bytes, start+bytes
			if len(packed) == 0 {
				return
			}
		}
		q := &p.parts[i]
		n := min(q.end-offset, len(packed))
		switch {
		case q.nested == nil:
			m.run(at+q.disp+offset-start, packed[:n])
		case n == q.end-start: // the whole of it, which needs no division
			m.units(q.nested, at+q.disp+q.nested.disp, packed[:n], q.nested.count)
		default:
			m.piece(q.nested, at+q.disp, packed[:n], offset-start)
		}
		packed, offset, start = packed[n:], q.end, q.end
	}
}

// wholeRuns moves the leading runs of a flat list for as long as they fit in packed, which begins at offset
// start of the unit. It returns how many runs and bytes those were.
func (m mover) wholeRuns(parts []part, at int, packed []byte, start int) (runs, bytes int) {
	stream := unsafe.Pointer(&packed[0])
	for i := range parts {
		end := parts[i].end - start
		if end > len(packed) {
			return i, bytes
		}
		dst, src := unsafe.Add(stream, bytes), unsafe.Add(m.base, at+parts[i].disp)
		if m.dir == unpacking {
			dst, src = src, dst
		}
		// Index lists mostly pick single numbers, for which a call would cost more than the copy.
		switch size := end - bytes; size {
		case 4:
			*(*[4]byte)(dst) = *(*[4]byte)(src)
		case 8:
			*(*[8]byte)(dst) = *(*[8]byte)(src)
		default:
			copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
		}
		bytes = end
	}
	return len(parts), bytes
}

func (m mover) run(at int, packed []byte) {
	memory := unsafe.Slice((*byte)(unsafe.Add(m.base, at)), len(packed))
	if m.dir == packing {
		copy(packed, memory)
	} else {
		copy(memory, packed)
	}
}

// strided moves n runs of size bytes, which are stride apart in memory and step apart in packed.
func (m mover) strided(at, stride int, packed []byte, step, size, n int) {
	memory, stream := unsafe.Add(m.base, at), unsafe.Pointer(&packed[0])
	if m.dir == packing {
		copyStrided(stream, memory, step, stride, size, n)
	} else {
		copyStrided(memory, stream, stride, step, size, n)
	}
}
