package datatype

// A piece is count units of data, stride bytes apart, the first at disp.
//
// Pieces are normalised as they are made: bytes that follow one another become one run, a stride of strides
// that comes out even becomes one stride, and evenly spaced runs become a stride. So equal layouts mostly get
// the same loop, whichever constructors described them.
type piece struct {
	disp, count, stride int
	unit                int    // packed bytes in each unit
	parts               []part // the inside of a unit; nil if it is a single run
	flat                bool   // no part is nested
}

// A part is one entry in the list that makes up a unit. It is never empty.
type part struct {
	disp   int    // from the unit's origin
	end    int    // packed bytes in the unit up to and including this part
	nested *piece // nil for a run. Several parts may share one
}

// spliceLimit is the most entries into which a piece is unrolled when it joins a list. Short flat lists have
// a fast loop; the limit keeps memory in proportion to the constructors' arguments.
const spliceLimit = 8

func run(disp, length int) piece { return piece{disp: disp, count: 1, unit: length} }

func (p *piece) isRun() bool { return p.count == 1 && p.parts == nil }

// absorbs reports whether copies of p, stride bytes apart, need no further level.
func (p *piece) absorbs(stride int) bool { return p.count == 1 || stride == p.count*p.stride }

// splices reports whether p is unrolled when it joins a list.
func (p *piece) splices() bool {
	return p.count <= spliceLimit && p.count*len(p.parts) <= spliceLimit
}

// repeat turns p into count copies of itself, stride bytes apart. Neither p nor the result is empty.
func (p *piece) repeat(count, stride int) {
	switch {
	case count == 1:
	case p.isRun() && stride == p.unit:
		p.unit *= count
	case p.count == 1:
		p.count, p.stride = count, stride
	case p.absorbs(stride):
		p.count *= count
	default:
		p.nest(count, stride)
	}
}

// nest is repeat where p becomes the unit of the result.
func (p *piece) nest(count, stride int) {
	size := p.count * p.unit
	if p.splices() {
		l := list{parts: make([]part, 0, p.count*max(len(p.parts), 1))}
		l.add(p)
		*p = piece{count: count, stride: stride, unit: size, parts: l.parts, flat: !l.nested}
		return
	}
	inner := &struct { // one allocation for both
		piece
		only [1]part
	}{piece: *p}
	inner.only[0] = part{end: size, nested: &inner.piece}
	*p = piece{count: count, stride: stride, unit: size, parts: inner.only[:]}
}

// seek returns the index of the part that holds a packed offset of the unit, and the offset at which that
// part starts.
func (p *piece) seek(offset int) (index, start int) {
	if offset < p.parts[0].end {
		return 0, 0
	}
	lo, hi := 1, len(p.parts)-1
	for lo < hi {
		if mid := (lo + hi) / 2; p.parts[mid].end <= offset {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo, p.parts[lo-1].end
}

// A list gathers pieces into the parts of one unit.
type list struct {
	parts  []part
	size   int
	runEnd int // where the last part ends in memory, if it is a run
	nested bool
}

func (l *list) add(p *piece) {
	if !p.splices() {
		l.addPart(0, p.count*p.unit, new(*p))
		return
	}
	l.splice(p, 0)
}

// splice adds the units of p one by one, disp bytes further on.
func (l *list) splice(p *piece, disp int) {
	for i := range p.count {
		origin := disp + p.disp + i*p.stride
		if p.parts == nil {
			l.addPart(origin, p.unit, nil)
		}
		start := 0
		for _, q := range p.parts {
			l.addPart(origin+q.disp, q.end-start, q.nested)
			start = q.end
		}
	}
}

func (l *list) addPart(disp, size int, nested *piece) {
	l.size += size
	if last := len(l.parts) - 1; nested == nil && last >= 0 && l.parts[last].nested == nil && l.runEnd == disp {
		l.parts[last].end = l.size
	} else {
		l.parts = append(l.parts, part{disp, l.size, nested})
	}
	l.runEnd = disp + size
	l.nested = l.nested || nested != nil
}

// piece returns the simplest piece that holds the list.
func (l *list) piece() piece {
	if len(l.parts) == 0 {
		return piece{}
	}
	first := l.parts[0]
	switch {
	case len(l.parts) == 1 && l.nested:
		p := *first.nested
		p.disp += first.disp
		return p
	case len(l.parts) == 1:
		return run(first.disp, l.size)
	case !l.nested && l.even():
		p := run(first.disp, first.end)
		p.repeat(len(l.parts), l.parts[1].disp-first.disp)
		return p
	}
	return piece{count: 1, unit: l.size, parts: l.parts, flat: !l.nested}
}

// even reports whether two or more runs have one length and one spacing.
func (l *list) even() bool {
	length, stride := l.parts[0].end, l.parts[1].disp-l.parts[0].disp
	for i, q := range l.parts[1:] {
		if before := l.parts[i]; q.end-before.end != length || q.disp-before.disp != stride {
			return false
		}
	}
	return true
}
