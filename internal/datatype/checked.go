package datatype

import "math"

// checked is integer arithmetic that remembers whether any step overflowed.
type checked struct{ overflow bool }

func (c *checked) sum(a, b int) int {
	total := a + b
	c.overflow = c.overflow || (total > a) != (b > 0)
	return total
}

func (c *checked) sub(a, b int) int {
	difference := a - b
	c.overflow = c.overflow || (difference < a) != (b > 0)
	return difference
}

func (c *checked) mul(a, b int) int {
	product := a * b
	c.overflow = c.overflow || a != 0 && (product/a != b || a == -1 && b == math.MinInt)
	return product
}
