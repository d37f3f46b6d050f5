package window

import "github.com/tutti-mpi/tutti/internal/datatype"

// span is runs of a part's bytes, of one length and evenly spaced. It has no pointers, so that it can lie in a queue.
type span struct {
	start, stride int
	length, count int32
}

// hull returns the range from the span's lowest byte to its highest.
func (s *span) hull() (start, length int) {
	reach := int(s.count-1) * s.stride
	return s.start + min(reach, 0), max(reach, -reach) + int(s.length)
}

// spansOf returns where n packed bytes of an access lie, from offset on, and counts their runs. It reuses room.
func (p *plan) spansOf(room []span, offset, n int) (spans []span, runs int) {
	spans = room[:0]
	if start, ok := p.denseStart(); ok {
		return append(spans, span{start: start + offset, length: int32(n), count: 1}), 1
	}
	for series := range p.at.Type.Series(offset, n) {
		s := span{p.at.Offset + series.Disp, series.Stride, int32(series.Length), int32(series.Count)}
		if series.Count == 1 || series.Stride == series.Length {
			s = span{start: s.start, length: int32(series.Size()), count: 1}
		}
		runs += int(s.count)
		if len(spans) == 0 || !spans[len(spans)-1].absorb(&s) {
			spans = append(spans, s)
		}
	}
	return spans, runs
}

// absorb adds the next span to s, if that is one run and continues it.
func (s *span) absorb(next *span) bool {
	switch {
	case next.count > 1:
		return false
	case s.count == 1 && next.start == s.start+int(s.length):
		s.length += next.length
	case next.length != s.length:
		return false
	case s.count == 1:
		s.count, s.stride = 2, next.start-s.start
	case next.start-s.stride == s.start+int(s.count-1)*s.stride:
		s.count++
	default:
		return false
	}
	return true
}

// spanCache holds the spans of the latest step. Programs use one layout again and again, at different displacements.
type spanCache struct {
	spans []span
	runs  int
	// What they are the spans of.
	layout            *datatype.Type
	origin, offset, n int
}

// find sets c.spans and c.runs for n packed bytes of an access, from offset on.
func (c *spanCache) find(p *plan, offset, n int) {
	if p.at.Type == c.layout && offset == c.offset && n == c.n {
		for i := range c.spans {
			c.spans[i].start += p.at.Offset - c.origin
		}
	} else {
		c.spans, c.runs = p.spansOf(c.spans, offset, n)
		c.layout, c.offset, c.n = p.at.Type, offset, n
	}
	c.origin = p.at.Offset
}

// denseStart returns where the access starts in its target's part, if its layout there has no holes.
func (p *plan) denseStart() (start int, ok bool) {
	lb, _ := p.at.Type.TrueBounds()
	return p.at.Offset + lb, p.at.Type.IsRun(p.at.Count)
}
