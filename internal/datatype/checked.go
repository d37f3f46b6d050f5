package datatype

import "math/bits"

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
	high, low := bits.Mul(uint(a), uint(b))
	// With the signs taken into account, the high word must only extend the sign of the low one.
	const sign = bits.UintSize - 1
	c.overflow = c.overflow || int(high)-(a>>sign)&b-(b>>sign)&a != int(low)>>sign
	return int(low)
}
