package datatype

// IsRun reports whether count items of t are one run of bytes, in their packed order. It needs no memory to ask about.
func (t *Type) IsRun(count int) bool { return count <= t.denseUpTo }

// StartsAtOrigin reports whether t's lowest byte is at displacement 0.
func (t *Type) StartsAtOrigin() bool { return t.trueLB == 0 }

// IsBlock reports whether any number of items are their packed bytes, from the origin on.
func (t *Type) IsBlock() bool { return t.trueLB == 0 && t.denseUpTo > 1 }
