package npy

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A converter copies the numbers of an element from one layout to another, which has this machine's byte order.
type converter struct {
	toSize, fromSize int
	moves            []move
}

// A move takes care of a run of numbers, or of an array of structs.
type move struct {
	to, from int // offsets
	length   int // in bytes, or in structs
	swap     int // the width of the words whose bytes are reversed, or 0
	bools    bool
	structs  *converter
}

func (m *move) isCopy() bool { return m.swap == 0 && !m.bools && m.structs == nil }

// newConverter says where in the file's layout, from, the two differ in more than it can convert.
func newConverter(to, from dtype) (*converter, error) { return converterAt(to, from, "") }

func converterAt(to, from dtype, path string) (*converter, error) {
	c := &converter{toSize: to.size, fromSize: from.size}
	return c, c.add(field{dtype: to}, field{dtype: from}, path)
}

// add takes two fields whose offsets count from the start of the element.
func (c *converter) add(to, from field, path string) error {
	if to.class != from.class || to.class != structure && to.size != from.size || !slices.Equal(to.axes, from.axes) {
		return fmt.Errorf("it holds %v%s, not %v", from.dtype, inField(path), to.dtype)
	}
	m := move{to: to.offset, from: from.offset, length: to.count()}
	switch {
	case to.class != structure:
		m.length, m.bools = m.length*to.size, to.class == boolean
		if from.swapped {
			m.swap = from.wordSize()
		}
	case len(to.axes) == 0:
		return c.addFields(to, from, path)
	default:
		inner, err := converterAt(to.element(), from.element(), path)
		if err != nil {
			return err
		}
		if inner.isCopy() {
			m.length *= to.size
		} else {
			m.structs = inner
		}
	}
	c.push(m)
	return nil
}

func (c *converter) addFields(to, from field, path string) error {
	sources, err := match(to.fields, from.fields, path)
	if err != nil {
		return err
	}
	for i, member := range to.fields {
		source := from.fields[sources[i]]
		member.offset += to.offset
		source.offset += from.offset
		if err := c.add(member, source, join(path, source.name)); err != nil {
			return err
		}
	}
	return nil
}

// push joins m to the move before it, if it can.
func (c *converter) push(m move) {
	if len(c.moves) > 0 {
		last := &c.moves[len(c.moves)-1]
		alike := last.structs == nil && m.structs == nil && last.swap == m.swap && last.bools == m.bools
		if alike && last.to+last.length == m.to && last.from+last.length == m.from {
			last.length += m.length
			return
		}
	}
	c.moves = append(c.moves, m)
}

// match returns, for each field of Go's, the index of its own in the file. Equal names come first, and then those
// that differ in case and underscores. Last, NumPy's name for a field that was given none, such as f1, stands for its place.
func match(to, from []field, path string) ([]int, error) {
	sources, taken := slices.Repeat([]int{-1}, len(to)), make([]bool, len(from))
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for _, keys := range [...]struct{ to, from func(i int) string }{
		{func(i int) string { return to[i].name }, func(i int) string { return from[i].name }},
		{func(i int) string { return fold(to[i].name) }, func(i int) string { return fold(from[i].name) }},
		{func(i int) string { return "f" + strconv.Itoa(i) }, func(i int) string { return from[i].name }},
	} {
		free := map[string][]int{}
		for j := range from {
			if !taken[j] {
				free[keys.from(j)] = append(free[keys.from(j)], j)
			}
		}
		for i := range to {
			if found := free[keys.to(i)]; sources[i] < 0 && len(found) == 1 && !taken[found[0]] {
				sources[i], taken[found[0]] = found[0], true
			}
		}
	}
	if i := slices.Index(sources, -1); i >= 0 {
		return nil, fmt.Errorf("it has no field %q, only %.400s; a tag such as `npy:\"name\"` gives a field another name", join(path, to[i].name), namesOf(from))
	}
	if j := slices.Index(taken, false); j >= 0 {
		return nil, fmt.Errorf("it has a field %.200q, which the struct lacks", join(path, from[j].name))
	}
	return sources, nil
}

func namesOf(fields []field) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.name
	}
	return fmt.Sprintf("%q", names)
}

// isSolid reports whether one move of numbers covers both layouts, and so any number of elements.
func (c *converter) isSolid() bool {
	return len(c.moves) == 1 && c.moves[0].structs == nil && c.moves[0].length == c.toSize && c.toSize == c.fromSize
}

// isCopy reports whether the layouts have the same bytes, none of which is padding.
func (c *converter) isCopy() bool { return c.isSolid() && c.moves[0].isCopy() }

// convert takes the first count elements of src, and leaves the padding of dst as it is.
func (c *converter) convert(dst, src []byte, count int) {
	if c.isSolid() {
		c.moves[0].numbers(dst, src[:count*c.fromSize])
		return
	}
	for i := range count {
		to, from := dst[i*c.toSize:], src[i*c.fromSize:]
		for k := range c.moves {
			if m := &c.moves[k]; m.structs != nil {
				m.structs.convert(to[m.to:], from[m.from:], m.length)
			} else {
				m.numbers(to[m.to:], from[m.from:][:m.length])
			}
		}
	}
}

func (m *move) numbers(dst, src []byte) {
	little, big := binary.LittleEndian, binary.BigEndian
	switch {
	case m.bools:
		// NumPy takes any byte but zero for true, while a Go bool must be 0 or 1.
		for i, b := range src {
			dst[i] = min(b, 1)
		}
	case m.swap == 2:
		for i := 0; i < len(src); i += 2 {
			little.PutUint16(dst[i:], big.Uint16(src[i:]))
		}
	case m.swap == 4:
		for i := 0; i < len(src); i += 4 {
			little.PutUint32(dst[i:], big.Uint32(src[i:]))
		}
	case m.swap == 8:
		for i := 0; i < len(src); i += 8 {
			little.PutUint64(dst[i:], big.Uint64(src[i:]))
		}
	default:
		copy(dst, src)
	}
}
