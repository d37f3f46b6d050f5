package datatype

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A model is a type map as the standard writes it: a flat list of elements and of bound markers.
type model struct {
	elements []element
	lbs, ubs []int
}

type element struct {
	kind Kind
	disp int
}

func (m *model) place(old model, disp, count int) {
	_, extent := old.bounds()
	for i := range count {
		at := disp + i*extent
		for _, e := range old.elements {
			m.elements = append(m.elements, element{e.kind, at + e.disp})
		}
		for j := range old.lbs {
			m.lbs, m.ubs = append(m.lbs, at+old.lbs[j]), append(m.ubs, at+old.ubs[j])
		}
	}
}

func (m model) resized(lb, extent int) model { return model{m.elements, []int{lb}, []int{lb + extent}} }

// offsets returns the displacement of each packed byte.
func (m model) offsets() []int {
	var offsets []int
	for _, e := range m.elements {
		for i := range e.kind.Size() {
			offsets = append(offsets, e.disp+i)
		}
	}
	return offsets
}

func (m model) span() (lo, hi int) {
	if len(m.elements) == 0 {
		return 0, 0
	}
	offsets := m.offsets()
	return slices.Min(offsets), slices.Max(offsets) + 1
}

func (m model) bounds() (lb, extent int) {
	if len(m.lbs) > 0 {
		return slices.Min(m.lbs), slices.Max(m.ubs) - slices.Min(m.lbs)
	}
	lo, hi := m.span()
	for slices.ContainsFunc(m.elements, func(e element) bool { return (hi-lo)%Basic(e.kind).GoType().Align() != 0 }) {
		hi++
	}
	return lo, hi - lo
}

func (m model) order() Order {
	order := Increasing
	for i := 1; i < len(m.elements); i++ {
		switch before, e := m.elements[i-1], m.elements[i]; {
		case e.disp < before.disp:
			return Unordered
		case e.disp < before.disp+before.kind.Size():
			order = Overlapping
		}
	}
	return order
}

// selected returns the items of an array that have keep(d, index) in every dimension d.
func (m model) selected(sizes []int, order ArrayOrder, keep func(d, index int) bool) model {
	total := 1
	for _, n := range sizes {
		total *= n
	}
	_, extent := m.bounds()
	var array model
	for item := range total {
		kept, rest := true, item
		for d := range sizes {
			if order == OrderC {
				d = len(sizes) - 1 - d
			}
			kept, rest = kept && keep(d, rest%sizes[d]), rest/sizes[d]
		}
		if kept {
			array.place(m, item*extent, 1)
		}
	}
	return array.resized(0, total*extent)
}

// A generator makes random nested types beside their models.
type generator struct {
	*rand.Rand
	t *testing.T
}

func (g generator) between(lo, hi int) int { return lo + g.IntN(hi-lo+1) }

// length is mostly small, sometimes zero, and sometimes past the limits at which layouts change form.
func (g generator) length() int { return []int{0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 9, 13}[g.IntN(13)] }

func (g generator) must(t *Type, err error) *Type {
	if err != nil {
		g.t.Fatal(err)
	}
	return t
}

type padded struct {
	A int8
	B float64
	C [3]int16
}

func (g generator) leaf() (*Type, model) {
	if g.IntN(6) == 0 {
		return g.must(Of[padded]()), model{elements: []element{
			{KindInt8, 0}, {KindFloat64, 8}, {KindInt16, 16}, {KindInt16, 18}, {KindInt16, 20},
		}}
	}
	kind := Kind(g.IntN(int(KindComplex128) + 1))
	return Basic(kind), model{elements: []element{{kind, 0}}}
}

func (g generator) nested(depth int) (*Type, model) {
	if depth == 0 {
		return g.leaf()
	}
	old, m := g.nested(depth - 1)
	if _, extent := m.bounds(); len(m.elements)+len(m.lbs) > 60 || max(extent, -extent) > 2000 {
		return old, m
	}
	switch g.IntN(10) {
	case 0:
		var result model
		n := g.length()
		result.place(m, 0, n)
		return g.must(g.must(old.Contiguous(n)).Dup()), result
	case 1:
		lb, extent := g.between(-8, 8), g.between(-8, 2*old.Size()+8)
		return g.must(old.Resized(lb, extent)), m.resized(lb, extent)
	case 2, 3:
		return g.vector(old, m)
	case 4, 5:
		return g.indexed(old, m)
	case 6:
		return g.subarray(old, m)
	case 7:
		return g.darray(old, m)
	}
	return g.structure(old, m, depth-1)
}

func (g generator) vector(old *Type, m model) (*Type, model) {
	_, extent := m.bounds()
	count, blockLen := g.length(), g.length()
	stride := g.between(-3, blockLen+4)
	t := g.must(old.Vector(count, blockLen, stride))
	if stride *= extent; g.IntN(2) == 0 {
		stride += g.between(-3, 3)
		t = g.must(old.Hvector(count, blockLen, stride))
	}
	var result model
	for i := range count {
		result.place(m, i*stride, blockLen)
	}
	return t, result
}

func (g generator) indexed(old *Type, m model) (t *Type, result model) {
	_, extent := m.bounds()
	oneLength, inBytes, ascending := g.IntN(2) == 0, g.IntN(2) == 0, g.IntN(3) > 0
	even, gap := g.IntN(4) == 0, g.between(-6, 3)
	var lens, displs []int
	n, next := g.length(), g.between(-3, 3)
	for range g.length() {
		if !oneLength && !even {
			n = g.length()
		}
		disp, at := next, next*extent
		if inBytes {
			if !even {
				at += g.IntN(2)
			}
			disp = at
		}
		lens, displs = append(lens, n), append(displs, disp)
		result.place(m, at, n)
		switch {
		case even:
			next += n + gap
		case ascending:
			next += n + g.IntN(3)
		default:
			next = g.between(-20, 20)
		}
	}
	switch {
	case inBytes && g.IntN(3) == 0:
		return g.must(Struct(lens, displs, slices.Repeat([]*Type{old}, len(lens)))), result
	case oneLength && inBytes:
		return g.must(old.HindexedBlock(n, displs)), result
	case oneLength:
		return g.must(old.IndexedBlock(n, displs)), result
	case inBytes:
		return g.must(old.Hindexed(lens, displs)), result
	}
	return g.must(old.Indexed(lens, displs)), result
}

func (g generator) structure(old *Type, m model, depth int) (t *Type, result model) {
	var lens, displs []int
	var types []*Type
	next := g.between(-8, 8)
	for range g.IntN(fewBlocks + 3) {
		n := g.length()
		lens, displs, types = append(lens, n), append(displs, next), append(types, old)
		result.place(m, next, n)
		next += n*old.Extent() + []int{0, 0, 1, 8, -5}[g.IntN(5)]
		if g.IntN(4) > 0 {
			old, m = g.nested(g.IntN(min(depth, 1) + 1))
		}
	}
	return g.must(Struct(lens, displs, types)), result
}

func (g generator) subarray(old *Type, m model) (*Type, model) {
	var sizes, subsizes, starts []int
	for range g.between(1, 3) {
		size := g.between(1, 6)
		subsize := min(g.length(), size)
		sizes, subsizes, starts = append(sizes, size), append(subsizes, subsize), append(starts, g.between(0, size-subsize))
	}
	order := ArrayOrder(g.IntN(2))
	return g.must(old.Subarray(sizes, subsizes, starts, order)),
		m.selected(sizes, order, func(d, i int) bool { return starts[d] <= i && i < starts[d]+subsizes[d] })
}

func (g generator) darray(old *Type, m model) (*Type, model) {
	var gsizes, dargs, psizes, blockLens, coords []int
	var distribs []Distribution
	size, rank, dims := 1, 0, g.between(1, 3)
	for range dims {
		n, procs, distrib := g.between(1, 20/dims), g.between(1, 3), Distribution(g.IntN(3))
		blockLen, darg := []int{n, (n + procs - 1) / procs, 1}[distrib], DefaultDarg
		if distrib != DistributeNone && g.IntN(2) == 0 {
			blockLen += g.IntN(4)
			darg = blockLen
		}
		coord := g.IntN(procs)
		size, rank = size*procs, rank*procs+coord
		gsizes, dargs, psizes = append(gsizes, n), append(dargs, darg), append(psizes, procs)
		blockLens, coords, distribs = append(blockLens, blockLen), append(coords, coord), append(distribs, distrib)
	}
	order := ArrayOrder(g.IntN(2))
	return g.must(old.Darray(size, rank, gsizes, distribs, dargs, psizes, order)),
		m.selected(gsizes, order, func(d, i int) bool { return i/blockLens[d]%psizes[d] == coords[d] })
}
