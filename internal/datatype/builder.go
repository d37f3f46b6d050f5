package datatype

import "github.com/tutti-mpi/tutti/internal/errs"

// A builder makes a type: an outline, and what its bytes mean.
type builder struct {
	outline
	makeup
	blocks int // calls of add so far
}

// add appends count copies of old, stride bytes apart, the first at disp.
func (b *builder) add(old *Type, disp, count, stride int) {
	before := b.size
	if before == 0 && (b.blocks == 0 || old.size > 0 && count > 0) {
		// Empty blocks decide what the type is made of only for as long as there are no others.
		b.leaf, b.kind, b.uniform = old.leaf, old.kind, old.uniform
	}
	b.blocks++
	b.place(&old.shape, disp, count, stride)
	if b.size == before || b.overflow {
		return
	}
	if old.leaf != b.leaf {
		b.leaf = nil
	}
	if b.uniform && (!old.uniform || old.kind != b.kind) {
		b.uniform = false
		b.members = append(b.members, member{Basic(b.kind), before, b.elements})
	}
	b.kinds |= old.kinds
	b.elements += count * old.elements
	if b.uniform {
		return
	}
	if last := len(b.members) - 1; last >= 0 && b.members[last].item == old {
		b.members = b.members[:last]
	}
	b.members = append(b.members, member{old, b.size, b.elements})
}

// build completes t, which so far has only its call.
func (b *builder) build(t *Type) (*Type, error) {
	t.makeup = b.makeup
	return b.complete(t)
}

// derive is build for an outline that holds only copies of the old type of t's call.
func (o *outline) derive(t *Type) (*Type, error) { return o.deriveFrom(t.call.old[0], t) }

// deriveFrom is build for an outline that holds only copies of old.
func (o *outline) deriveFrom(old, t *Type) (*Type, error) {
	t.leaf, t.kind, t.uniform = old.leaf, old.kind, old.uniform
	if o.size > 0 {
		t.elements, t.kinds = o.size/old.size*old.elements, old.kinds
		if !old.uniform {
			t.members = []member{{old, o.size, t.elements}}
		}
	}
	return o.complete(t)
}

// complete gives t its shape.
func (o *outline) complete(t *Type) (*Type, error) {
	o.finish()
	if o.overflow {
		return nil, errs.New(errs.ValueTooLarge, "the size or bounds of %v overflow the address space", t.Contents().describe(shownDepth))
	}
	t.shape = o.shape
	t.tile()
	return t, nil
}

// step builds a type that no constructor has made. An overflow is left for b to report.
func (b *builder) step(inner *builder) *Type {
	t, err := inner.build(new(Type))
	if err != nil {
		b.overflow = true
		return new(Type)
	}
	return t
}
