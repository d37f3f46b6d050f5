package datatype

// A member is a stretch of a signature: one or more copies of a type that is not empty.
type member struct {
	item          *Type
	end, elements int // packed bytes and basic elements up to and including this member
}
