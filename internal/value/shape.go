package value

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// hashShape digests all that decides how c's bytes are read. The types that c reaches are
// split into classes until no two in a class differ, as in minimizing an automaton. So
// the result is the same however many names a program has for one shape.
func (c *codec) hashShape() uint64 {
	all, class := c.reached(), map[*codec]int{}
	// All is in breadth-first order, so classes are numbered alike for equal shapes.
	for classes := 0; ; {
		var text []byte
		numbers, next := map[string]int{}, map[*codec]int{}
		for _, c := range all {
			line := c.describe(class)
			if _, ok := numbers[line]; !ok {
				numbers[line] = len(numbers)
				text = append(text, line...)
			}
			next[c] = numbers[line]
		}
		if len(numbers) == classes {
			sum := sha256.Sum256(text)
			return binary.LittleEndian.Uint64(sum[:])
		}
		class, classes = next, len(numbers)
	}
}

// reached returns c and all the types that it leads to, in breadth-first order.
func (c *codec) reached() []*codec {
	all, seen := []*codec{c}, map[*codec]bool{c: true}
	for i := 0; i < len(all); i++ {
		for _, part := range all[i].parts() {
			if !seen[part] {
				seen[part] = true
				all = append(all, part)
			}
		}
	}
	return all
}

func (c *codec) parts() []*codec {
	var parts []*codec
	if c.key != nil {
		parts = append(parts, c.key)
	}
	if c.elem != nil {
		parts = append(parts, c.elem)
	}
	for _, f := range c.fields {
		parts = append(parts, f.codec)
	}
	return parts
}

// describe returns a line about c, in which its parts appear as their classes.
func (c *codec) describe(class map[*codec]int) string {
	line := fmt.Append(nil, c.form)
	switch c.form {
	case arrayForm:
		line = fmt.Appendf(line, " [%d]", c.typ.Len())
	case gobForm, binaryForm:
		// Only the name tells one private encoding from another.
		line = fmt.Appendf(line, " %s", c.typ.Name())
	}
	for _, f := range c.fields {
		line = fmt.Appendf(line, " %s", f.name)
	}
	for _, part := range c.parts() {
		line = fmt.Appendf(line, " %d", class[part])
	}
	return string(line) + "\n"
}
