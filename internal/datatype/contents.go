package datatype

// Contents records the call that made a type.
type Contents struct {
	Ints  []int
	Types []*Type
}
