package abi

import (
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// claim returns the next n packed bytes, and moves the position past them.
func claim(packed address, size int, position ints, n int, writes bool) []byte {
	start := position.get()
	if start < 0 || start > size {
		fail(errs.Arg, "position %d is outside the %d packed bytes", start, size)
	}
	if n > size-start {
		fail(errs.Truncate, "the data is %d bytes, but only %d follow position %d", n, size-start, start)
	}
	whole := withinCopy(bytesAt(packed, start+n))
	bytes := array[byte](packed, start+n)[start:]
	screened(whole, writes)
	position.set(start + n)
	return bytes
}

func (*Call) pack(d data, packed address, size int, position ints, _ *communicator) {
	b := screened(withinCopy(d.buffer()), false)
	b.Pack(claim(packed, size, position, b.Size(), true), 0)
}

func (*Call) unpack(packed address, size int, position ints, d data, _ *communicator) {
	b := screened(withinCopy(d.buffer()), true)
	b.Unpack(claim(packed, size, position, b.Size(), false), 0)
}

func packedSize(count int, t *datatype.Type) int {
	check(t.CheckCount(count))
	return count * t.Size()
}

func (*Call) packSize(count int, t *dtype, _ *communicator, result ints) {
	result.set(packedSize(count, t.core))
}

func checkExternal32(datarep string) *representation {
	if datarep != "external32" {
		fail(errs.UnsupportedDatarep, "%q is not external32", datarep)
	}
	return builtInRepresentations[datarep]
}

func (c *Call) packExternal(datarep string, d data, packed address, size int, position ints) {
	screened(withinCopy(d.buffer()), false)
	s := checkExternal32(datarep).stage(c, d)
	check(s.fill())
	s.outer.PackExternal(claim(packed, size, position, s.outer.Size(), true), 0)
}

func (c *Call) unpackExternal(datarep string, packed address, size int, position ints, d data) {
	screened(withinCopy(d.buffer()), true)
	s := checkExternal32(datarep).stage(c, d)
	s.outer.UnpackExternal(claim(packed, size, position, s.outer.Size(), false), 0)
	check(s.drain(s.outer.Size()))
}

func (c *Call) packExternalSize(datarep string, count int, t *dtype, result ints) {
	result.set(packedSize(count, checkExternal32(datarep).inFile(c, t)))
}
