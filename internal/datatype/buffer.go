package datatype

import "unsafe"

// Buffer is Count items of a type in memory: item i has its origin at Base+Offset+i*extent.
// The zero Buffer is empty.
//
// Base points inside its allocation or is nil, and addresses are formed only for bytes about to be touched,
// so the collector never sees a stray pointer. Whoever makes a Buffer vouches that its layout lies in that
// allocation, and that the memory holds no pointers; all use of unsafe in this package rests on that.
// Memory of a C program has no Base, and its address as the Offset.
type Buffer struct {
	Base          unsafe.Pointer
	Offset, Count int
	Type          *Type
}

// Bytes returns the buffer that is b.
func Bytes(b []byte) Buffer {
	return Buffer{Base: unsafe.Pointer(unsafe.SliceData(b)), Count: len(b), Type: Byte}
}

// Size returns the bytes in b's packed form.
func (b Buffer) Size() int {
	if b.Type == nil {
		return 0
	}
	return b.Count * b.Type.size
}

// Contiguous returns b's memory, if that is the same as its packed form. An empty buffer gives nil, true.
func (b Buffer) Contiguous() ([]byte, bool) {
	t := b.Type
	if t == nil || b.Count*t.size == 0 {
		return nil, true
	}
	if b.Count > t.denseUpTo {
		return nil, false
	}
	return unsafe.Slice((*byte)(unsafe.Add(b.Base, b.Offset+t.trueLB)), b.Count*t.size), true
}

// Head returns b's first n packed bytes if they are contiguous, and else nil. B has at least so many, and is not empty.
func (b Buffer) Head(n int) []byte {
	if b.Count > b.Type.denseUpTo {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Add(b.Base, b.Offset+b.Type.trueLB)), n)
}

// Address returns where b's first item has its origin.
func (b Buffer) Address() uintptr { return uintptr(b.Base) + uintptr(b.Offset) }

// Overlap reports whether a and b share a byte. Their addresses are only compared.
func Overlap(a, b []byte) bool {
	startA, startB := Bytes(a).Address(), Bytes(b).Address()
	return len(a) > 0 && len(b) > 0 && startA < startB+uintptr(len(b)) && startB < startA+uintptr(len(a))
}

// Slice returns count items of b, from item first on. They need not be among b's own Count.
func (b Buffer) Slice(first, count int) Buffer {
	if b.Type != nil {
		b.Offset += first * b.Type.extent
		b.Count = count
	}
	return b
}

// Within reports whether all of b lies in the given number of bytes from Base on. It is false if the count
// is negative, or if the size or the span overflows.
func (b Buffer) Within(bytes int) bool {
	if b.Type == nil || b.Count <= 0 || b.Type.size == 0 {
		return b.Count >= 0
	}
	if t := b.Type; t.modest(b.Count | b.Offset) {
		return b.Offset+(b.Count-1)*t.extent+t.trueUB <= bytes
	}
	var c checked
	lo, hi := b.Type.checkedSpan(&c, b.Count)
	lo, hi = c.sum(lo, b.Offset), c.sum(hi, b.Offset)
	return !c.overflow && lo >= 0 && hi <= bytes
}

// Pack fills dst with b's packed form from byte offset on. It stops at the end of b.
func (b Buffer) Pack(dst []byte, offset int) { b.transfer(dst, offset, packing) }

// Unpack stores src as b's packed form from byte offset on. It stops at the end of b, and never touches a hole.
func (b Buffer) Unpack(src []byte, offset int) { b.transfer(src, offset, unpacking) }

func (b Buffer) transfer(packed []byte, offset int, dir direction) {
	if mem, ok := b.Contiguous(); ok && uint(offset) <= uint(len(mem)) {
		dst, src := packed, mem[offset:]
		if dir == unpacking {
			dst, src = src, dst
		}
		if len(packed) <= movePiece {
			copy(dst, src)
		} else {
			Move(dst, src)
		}
	} else if packed = b.clip(packed, offset); len(packed) > 0 {
		mover{b.Base, dir}.piece(&b.Type.tiling, b.Offset, packed, offset)
	}
}

// clip cuts packed, which starts at the offset, to what b holds.
func (b Buffer) clip(packed []byte, offset int) []byte {
	if offset < 0 || offset >= b.Size() {
		return nil
	}
	return packed[:min(len(packed), b.Size()-offset)]
}

// stageSize is the size of the stack buffer between two layouts: small enough to stay in the first cache.
const stageSize = 8 << 10

// Copy copies as many packed bytes as both buffers have, from src to dst. They may share memory only if both
// are contiguous, or if they are the same.
func Copy(dst, src Buffer) {
	to, plainDst := dst.Contiguous()
	from, plainSrc := src.Contiguous()
	switch {
	case plainDst && plainSrc && len(to) <= movePiece:
		copy(to, from)
	case plainDst:
		src.Pack(to, 0)
	case plainSrc:
		dst.Unpack(from, 0)
	default:
		copyStaged(dst, src)
	}
}

func copyStaged(dst, src Buffer) {
	var stage [stageSize]byte
	size := min(dst.Size(), src.Size())
	for offset := 0; offset < size; offset += stageSize {
		chunk := stage[:min(stageSize, size-offset)]
		src.Pack(chunk, offset)
		dst.Unpack(chunk, offset)
	}
}
