package datatype

import "unsafe"

// Excerpt is a part of the memory that a type describes, tiled without end: Bytes are those from
// displacement Disp on. Whoever moves a range of packed bytes vouches that all of it lies in Bytes.
type Excerpt struct {
	Type  *Type
	Disp  int
	Bytes []byte
}

// Pack fills dst with the packed form from byte offset on.
func (e Excerpt) Pack(dst []byte, offset int) { e.transfer(dst, offset, packing) }

// Unpack stores src as the packed form from byte offset on, and never touches a hole.
func (e Excerpt) Unpack(src []byte, offset int) { e.transfer(src, offset, unpacking) }

func (e Excerpt) transfer(packed []byte, offset int, dir direction) {
	if len(packed) > 0 {
		mover{unsafe.Pointer(&e.Bytes[0]), dir}.piece(&e.Type.tiling, -e.Disp, packed, offset)
	}
}
