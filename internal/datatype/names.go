package datatype

// Called returns a copy of a basic type or a pair that has another name, as C has several for one kind.
func (t *Type) Called(name string) *Type {
	called := *t
	called.name = &name
	return &called
}

// NameOf returns what the program calls the elements of a kind in t.
func (t *Type) NameOf(k Kind) string {
	if part := t.firstOf(k, map[*Type]bool{}); part != nil {
		return part.String()
	}
	return k.String()
}

// firstOf returns the first predefined type of a kind among those that t is made of, or nil.
func (t *Type) firstOf(k Kind, seen map[*Type]bool) *Type {
	if t.name != nil && *t.name != "" && t.fields == nil && t.size > 0 && t.kind == k {
		return t
	}
	parts := t.Contents().Types
	for _, field := range t.fields {
		parts = append(parts, field.Type)
	}
	for _, part := range parts {
		if len(parts) > 1 && seen[part] {
			continue
		}
		if found := part.firstOf(k, seen); found != nil {
			return found
		}
		seen[part] = true
	}
	return nil
}
