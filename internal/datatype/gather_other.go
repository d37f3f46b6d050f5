//go:build !amd64 || race

package datatype

import "unsafe"

// gatherWords copies n 8-byte words, stride apart at src, to consecutive places at dst.
// The race detector gets this form too, since it cannot see what assembly touches.
func gatherWords(dst, src unsafe.Pointer, stride, n int) { copyWords[[8]byte](dst, src, 8, stride, n) }
