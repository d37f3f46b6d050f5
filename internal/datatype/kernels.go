package datatype

import "unsafe"

// copyStrided copies n runs of size bytes. dst and src point at the first runs, and every pointer that the
// loops form lies inside a run. Words are byte arrays, so they need no alignment.
func copyStrided(dst, src unsafe.Pointer, dstStride, srcStride, size, n int) {
	switch {
	case size == 1:
		copyWords[[1]byte](dst, src, dstStride, srcStride, n)
	case size == 2:
		copyWords[[2]byte](dst, src, dstStride, srcStride, n)
	case size == 4:
		copyWords[[4]byte](dst, src, dstStride, srcStride, n)
	case size == 8 && dstStride == 8:
		gatherWords(dst, src, srcStride, n)
	case size == 8:
		copyWords[[8]byte](dst, src, dstStride, srcStride, n)
	case size == 16:
		copyWords[[16]byte](dst, src, dstStride, srcStride, n)
	case size < 4:
		copyEnds[[2]byte](dst, src, dstStride, srcStride, size-2, n)
	case size < 8:
		copyEnds[[4]byte](dst, src, dstStride, srcStride, size-4, n)
	case size < 16:
		copyEnds[[8]byte](dst, src, dstStride, srcStride, size-8, n)
	case size <= 32:
		copyEnds[[16]byte](dst, src, dstStride, srcStride, size-16, n)
	default:
		for i := range n {
			to, from := (*byte)(unsafe.Add(dst, i*dstStride)), (*byte)(unsafe.Add(src, i*srcStride))
			copy(unsafe.Slice(to, size), unsafe.Slice(from, size))
		}
	}
}

// copyWords copies n runs of one word each.
func copyWords[W any](dst, src unsafe.Pointer, dstStride, srcStride, n int) {
	// The pointers advance only while a run remains for them to point at.
	for ; n > 4; n -= 4 {
		*(*W)(dst) = *(*W)(src)
		*(*W)(unsafe.Add(dst, dstStride)) = *(*W)(unsafe.Add(src, srcStride))
		dst, src = unsafe.Add(dst, 2*dstStride), unsafe.Add(src, 2*srcStride)
		*(*W)(dst) = *(*W)(src)
		*(*W)(unsafe.Add(dst, dstStride)) = *(*W)(unsafe.Add(src, srcStride))
		dst, src = unsafe.Add(dst, 2*dstStride), unsafe.Add(src, 2*srcStride)
	}
	for i := range n {
		*(*W)(unsafe.Add(dst, i*dstStride)) = *(*W)(unsafe.Add(src, i*srcStride))
	}
}

// copyEnds copies n runs of one to two words each, as a word at the start and one at tail, which may overlap.
func copyEnds[W any](dst, src unsafe.Pointer, dstStride, srcStride, tail, n int) {
	for d, s := 0, 0; n > 0; d, s, n = d+dstStride, s+srcStride, n-1 {
		to, from := unsafe.Add(dst, d), unsafe.Add(src, s)
		*(*W)(to) = *(*W)(from)
		*(*W)(unsafe.Add(to, tail)) = *(*W)(unsafe.Add(from, tail))
	}
}
