//go:build !race

package datatype

import "unsafe"

// gatherOctets copies groups of eight 8-byte words, stride apart at src, to consecutive places at dst. It
// stores two words at once, with SSE2, which every amd64 has. octets is positive.
//
//go:noescape
func gatherOctets(dst, src unsafe.Pointer, stride, octets int)

// maxOctets bounds one call of assembly, which the scheduler cannot interrupt.
const maxOctets = 1024

// gatherWords copies n 8-byte words, stride apart at src, to consecutive places at dst.
func gatherWords(dst, src unsafe.Pointer, stride, n int) {
	for n > 8 {
		octets := min((n-1)/8, maxOctets) // leaves a word for the pointers to point at
		gatherOctets(dst, src, stride, octets)
		dst, src, n = unsafe.Add(dst, 64*octets), unsafe.Add(src, 8*octets*stride), n-8*octets
	}
	copyWords[[8]byte](dst, src, 8, stride, n)
}
