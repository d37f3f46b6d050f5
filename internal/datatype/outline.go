package datatype

// An outline joins copies of shapes into a new one. Every constructor is written on it, so the rules for
// bounds are stated once. Once it has overflowed, its shape means nothing.
type outline struct {
	checked
	shape
	ub int // the highest sticky upper bound
	// A single piece stays in the shape's layout, and takes no memory. From the second on, all are in list.
	list list
}

// place appends count copies of old, stride bytes apart, the first at disp.
func (o *outline) place(old *shape, disp, count, stride int) {
	first := o.size == 0
	if !o.cover(old, disp, count, stride) {
		return
	}
	if first {
		o.layout = old.layout
		o.layout.repeat(count, stride)
		o.layout.disp += disp
		return
	}
	if o.list.size == 0 {
		o.list.add(&o.layout)
	}
	if old.layout.isRun() && (count == 1 || stride == old.size) {
		o.list.addPart(disp+old.layout.disp, count*old.size, nil)
		return
	}
	p := old.layout
	p.repeat(count, stride)
	p.disp += disp
	o.list.add(&p)
}

// cover is the part of place that concerns the bounds. It reports whether there are bytes to lay out.
func (o *outline) cover(old *shape, disp, count, stride int) bool {
	if count == 0 || old.size == 0 && !old.sticky {
		return false
	}
	reach := o.mul(count-1, stride)
	lowest, highest := o.sum(disp, min(reach, 0)), o.sum(disp, max(reach, 0))
	if old.sticky {
		o.mark(o.sum(lowest, old.lb), o.sum(highest, old.lb+old.extent))
	}
	if old.size == 0 {
		return false
	}

	lo, hi := o.sum(lowest, old.trueLB), o.sum(highest, old.trueUB)
	order := old.order
	if count > 1 {
		order = old.repeatedOrder(stride)
	}
	if o.size > 0 {
		order = max(order, o.order, orderAt(lo, o.lastDisp, o.trueUB))
		lo, hi = min(lo, o.trueLB), max(hi, o.trueUB)
	}
	o.trueLB, o.trueUB, o.order, o.lastDisp = lo, hi, order, disp+reach+old.lastDisp
	o.size = o.sum(o.size, o.mul(count, old.size))
	o.align = max(o.align, old.align)
	return !o.overflow
}

// repeat turns the outline, which has one piece, into count copies of itself, stride bytes apart, the first at disp.
func (o *outline) repeat(disp, count, stride int) {
	if count == 0 {
		*o = outline{checked: o.checked}
		return
	}
	reach := o.mul(count-1, stride)
	lowest, highest := o.sum(disp, min(reach, 0)), o.sum(disp, max(reach, 0))
	if o.sticky {
		o.lb, o.ub = o.sum(lowest, o.lb), o.sum(highest, o.ub)
	}
	if o.size == 0 {
		return
	}
	if count > 1 {
		o.order = o.repeatedOrder(stride)
	}
	o.trueLB, o.trueUB = o.sum(lowest, o.trueLB), o.sum(highest, o.trueUB)
	o.lastDisp += disp + reach
	o.size = o.mul(count, o.size)
	if !o.overflow {
		o.layout.repeat(count, stride)
		o.layout.disp += disp
	}
}

// mark adds a pair of sticky bounds.
func (o *outline) mark(lb, ub int) {
	if o.sticky {
		lb, ub = min(lb, o.lb), max(ub, o.ub)
	}
	o.lb, o.ub, o.sticky = lb, ub, true
}

// resize replaces all bounds so far.
func (o *outline) resize(lb, extent int) {
	o.lb, o.ub, o.sticky = lb, o.sum(lb, extent), true
}

// finish makes the shape valid, as one piece. Without sticky bounds, its extent is that of its elements,
// rounded up to their alignment (MPI 5.0, section 5.1.6).
func (o *outline) finish() {
	span := o.sub(o.trueUB, o.trueLB)
	if o.sticky {
		o.extent = o.sub(o.ub, o.lb)
	} else if o.size > 0 {
		o.lb, o.extent = o.trueLB, o.sum(span, -span&(int(o.align)-1))
		o.sum(o.lb, o.extent)
	}
	if o.list.size > 0 {
		o.layout = o.list.piece()
		o.list = list{}
	}
}
