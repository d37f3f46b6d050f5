package datatype

// Contiguous returns count items of t, one after another.
func (t *Type) Contiguous(count int) (*Type, error) {
	if err := t.CheckCount(count); err != nil {
		return nil, err
	}
	var b builder
	b.add(t, 0, count, t.extent)
	return b.build(Contents{Ints: []int{count}, Types: []*Type{t}})
}
