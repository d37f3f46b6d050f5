package introspect

import (
	"debug/dwarf"
	"encoding/binary"
	"math"
)

// location is an expression that says where a variable is, while the instructions from start to end run.
type location struct {
	start, end uint64
	expression []byte
}

func (l location) isLasting() bool { return l.end == math.MaxUint64 }

// The operations of an expression (DWARF 5, section 7.7.1), with amd64's registers.
const (
	opAddress      = 0x03
	opLoad         = 0x06
	opBP           = 0x56
	opSP           = 0x57
	opFromBP       = 0x76
	opFromSP       = 0x77
	opFromFrame    = 0x91
	opCallersSP    = 0x9c
	opIndexAddress = 0xa1
)

// cursor reads little-endian DWARF. Past its end it gives zeros.
type cursor []byte

func cursorAt(section []byte, offset uint64) cursor {
	return section[min(offset, uint64(len(section))):]
}

func (c *cursor) take(n uint64) []byte {
	taken := (*c)[:min(n, uint64(len(*c)))]
	*c = (*c)[len(taken):]
	return taken
}

func (c *cursor) fixed(bytes uint64) uint64 {
	var word [wordSize]byte
	copy(word[:], c.take(bytes))
	return binary.LittleEndian.Uint64(word[:])
}

func (c *cursor) unsigned() uint64 {
	value, n := binary.Uvarint(*c)
	c.take(uint64(n))
	return value
}

func (c *cursor) signed() int64 {
	before := len(*c)
	value := c.unsigned()
	unused := max(64-7*(before-len(*c)), 0)
	return int64(value<<unused) >> unused
}

// staticAddress returns that of a variable which is in one place for all threads and all time.
func (u *unit) staticAddress(e *dwarf.Entry) (address uint64, ok bool) {
	c := cursor(attribute[[]byte](e, dwarf.AttrLocation))
	switch c.fixed(1) {
	case opAddress:
		address = c.fixed(wordSize)
	case opIndexAddress:
		address = u.indexedAddress(c.unsigned())
	}
	return address, address != 0 && len(c) == 0 // the linker leaves 0 for one that it has dropped
}

func (u *unit) indexedAddress(index uint64) uint64 {
	c := cursorAt(u.section(".debug_addr"), uint64(attribute[int64](u.top, dwarf.AttrAddrBase))+index*wordSize)
	return c.fixed(wordSize)
}

func (u *unit) locationsOf(e *dwarf.Entry) []location {
	switch value := e.Val(dwarf.AttrLocation).(type) {
	case []byte:
		return []location{{0, math.MaxUint64, value}}
	case uint64: // an index into a table of offsets
		lists, table := u.section(".debug_loclists"), uint64(attribute[int64](u.top, dwarf.AttrLoclistsBase))
		offset := cursorAt(lists, table+4*value)
		return u.readList(cursorAt(lists, table+offset.fixed(4)))
	case int64:
		if u.isVersion5() {
			return u.readList(cursorAt(u.section(".debug_loclists"), uint64(value)))
		}
		return u.readOldList(cursorAt(u.section(".debug_loc"), uint64(value)))
	}
	return nil
}

// isVersion5 reads the unit's header only in a binary that mixes versions.
func (u *unit) isVersion5() bool {
	if u.section(".debug_loc") == nil || u.section(".debug_loclists") == nil {
		return u.section(".debug_loc") == nil
	}
	header := cursorAt(u.section(".debug_info"), uint64(u.top.Offset)-8)
	return header.fixed(2) == 5
}

// readList reads a list of version 5 (section 7.7.3).
func (u *unit) readList(c cursor) (all []location) {
	const baseIndex, twoIndices, indexAndLength, twoOffsets, baseAddress, twoAddresses, addressAndLength = 1, 2, 3, 4, 6, 7, 8
	base := attribute[uint64](u.top, dwarf.AttrLowpc)
	for {
		var l location
		switch c.fixed(1) {
		case baseIndex:
			base = u.indexedAddress(c.unsigned())
			continue
		case baseAddress:
			base = c.fixed(wordSize)
			continue
		case twoIndices:
			l.start, l.end = u.indexedAddress(c.unsigned()), u.indexedAddress(c.unsigned())
		case indexAndLength:
			l.start = u.indexedAddress(c.unsigned())
			l.end = l.start + c.unsigned()
		case twoOffsets:
			l.start, l.end = base+c.unsigned(), base+c.unsigned()
		case twoAddresses:
			l.start, l.end = c.fixed(wordSize), c.fixed(wordSize)
		case addressAndLength:
			l.start = c.fixed(wordSize)
			l.end = l.start + c.unsigned()
		default:
			return all
		}
		l.expression = c.take(c.unsigned())
		all = append(all, l)
	}
}

// readOldList reads a list of the versions before 5.
func (u *unit) readOldList(c cursor) (all []location) {
	base := attribute[uint64](u.top, dwarf.AttrLowpc)
	for {
		switch start, end := c.fixed(wordSize), c.fixed(wordSize); {
		case start == 0 && end == 0:
			return all
		case start == math.MaxUint64:
			base = end
		default:
			all = append(all, location{base + start, base + end, c.take(c.fixed(2))})
		}
	}
}

// activation is a function that has been called, and has not returned.
type activation struct {
	*function
	Frame
	bias      uintptr
	callersSP uintptr
}

// pc lies in the call that the function is making.
func (a *activation) pc() uint64 { return uint64(a.ReturnsTo - 1 - a.bias) }

// evaluate knows the expressions that give a slot of the frame, or load one. Loaded says which.
func (a *activation) evaluate(expression cursor) (value uintptr, loaded, ok bool) {
	op := expression.fixed(1)
	if op == opFromFrame && len(a.frameBase) == 1 {
		op = uint64(a.frameBase[0])
	} else if op != opFromBP && op != opFromSP {
		return 0, false, false
	}
	switch op {
	case opCallersSP:
		value = a.callersSP
	case opBP, opFromBP:
		value = a.BP
	case opSP, opFromSP:
		value = a.SP
	default:
		return 0, false, false
	}
	value += uintptr(expression.signed())
	if len(expression) == 1 && expression[0] == opLoad {
		value, ok = wordAt(value)
		return value, true, ok
	}
	return value, false, len(expression) == 0
}
