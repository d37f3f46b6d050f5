package datatype

import "github.com/tutti-mpi/tutti/internal/errs"

// A builder joins copies of types into a new one. Every constructor is written on it, so the rules for
// bounds are stated once.
type builder struct {
	checked
	t      Type
	ub     int // the highest sticky upper bound
	layout list
	blocks int // calls of add so far
}

// add appends count copies of old, stride bytes apart, the first at disp.
func (b *builder) add(old *Type, disp, count, stride int) {
	t := &b.t
	if t.size == 0 && (b.blocks == 0 || old.size > 0 && count > 0) {
		// Empty blocks decide what the type is made of only for as long as there are no others.
		t.leaf, t.kind, t.uniform = old.leaf, old.kind, old.uniform
	}
	b.blocks++
	if count == 0 || old.size == 0 && !old.sticky {
		return
	}
	reach := b.mul(count-1, stride)
	lowest, highest := b.sum(disp, min(reach, 0)), b.sum(disp, max(reach, 0))
	if old.sticky {
		b.mark(b.sum(lowest, old.lb), b.sum(highest, old.lb+old.extent))
	}
	if old.size == 0 {
		return
	}

	lo, hi := b.sum(lowest, old.trueLB), b.sum(highest, old.trueUB)
	order := old.order
	if count > 1 {
		order = old.repeatedOrder(stride)
	}
	if t.size > 0 {
		order = max(order, t.order, orderAt(lo, t.lastDisp, t.trueUB))
		lo, hi = min(lo, t.trueLB), max(hi, t.trueUB)
	}
	t.trueLB, t.trueUB, t.order, t.lastDisp = lo, hi, order, disp+reach+old.lastDisp
	t.size = b.sum(t.size, b.mul(count, old.size))
	t.align = max(t.align, old.align)
	if b.overflow {
		return
	}
	b.addSignature(old, count)
	p := old.layout.repeat(count, stride)
	p.disp += disp
	b.layout.add(p)
}

// mark adds a pair of sticky bounds.
func (b *builder) mark(lb, ub int) {
	if b.t.sticky {
		lb, ub = min(lb, b.t.lb), max(ub, b.ub)
	}
	b.t.lb, b.ub, b.t.sticky = lb, ub, true
}

// resize replaces all bounds so far.
func (b *builder) resize(lb, extent int) {
	b.t.sticky = false
	b.mark(lb, b.sum(lb, extent))
}

// addSignature records that count copies of old now end the type.
func (b *builder) addSignature(old *Type, count int) {
	t := &b.t
	t.elements += count * old.elements
	t.uniform = t.uniform && old.uniform && old.kind == t.kind
	if old.leaf != t.leaf {
		t.leaf = nil
	}
	if last := len(t.members) - 1; last >= 0 && t.members[last].item == old {
		t.members = t.members[:last]
	}
	t.members = append(t.members, member{old, t.size, t.elements})
}

// build returns the type. Without sticky bounds, its extent is that of its elements, rounded up to their
// alignment (MPI 5.0, section 5.1.6).
func (b *builder) build(contents Contents) (*Type, error) {
	t := b.t
	span := b.sub(t.trueUB, t.trueLB)
	if t.sticky {
		t.extent = b.sub(b.ub, t.lb)
	} else if t.size > 0 {
		t.lb, t.extent = t.trueLB, b.sum(span, -span&(t.align-1))
		b.sum(t.lb, t.extent)
	}
	if b.overflow {
		return nil, errs.New(errs.ValueTooLarge, "the size or bounds of %v overflow the address space", contents.describe(shownDepth))
	}
	if t.uniform {
		t.members = nil
	}
	t.layout, t.contents = b.layout.piece(), contents
	t.tile()
	return &t, nil
}

// repeat returns count copies of old, stride bytes apart, as a step towards the type that b builds.
// An overflow is left for b to report.
func (b *builder) repeat(old *Type, count, stride int) *Type {
	var inner builder
	inner.add(old, 0, count, stride)
	return b.step(&inner)
}

func (b *builder) step(inner *builder) *Type {
	t, err := inner.build(Contents{})
	if err != nil {
		b.overflow = true
		return new(Type)
	}
	return t
}
