//go:build linux && (amd64 || arm64)

package libfabric

import (
	"unsafe"

	"github.com/ebitengine/purego"
)

// caller calls C functions, one at a time. Unlike purego it allocates nothing.
type caller struct {
	function  uintptr
	arguments [10]uintptr
	result    uintptr
}

// trampoline is the address of a C function that carries out a caller.
var trampoline uintptr

// The runtime keeps this open to other packages, with its signature.
//
//go:linkname cgocall runtime.cgocall
func cgocall(function uintptr, argument unsafe.Pointer) int32

// call returns an int or a small ssize_t. C and all that the arguments point to are on no stack, and stay referenced.
func (c *caller) call(function uintptr, arguments ...uintptr) int {
	c.function = function
	copy(c.arguments[:], arguments)
	cgocall(trampoline, unsafe.Pointer(c))
	return int(int32(c.result))
}

// callRarely returns a status. Its arguments may point anywhere.
//
//go:uintptrescapes
func callRarely(function uintptr, arguments ...uintptr) Status {
	result, _, _ := purego.SyscallN(function, arguments...)
	return statusOf(int(int32(result)))
}

func addressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

func startOf(mem []byte) uintptr { return addressOf(unsafe.SliceData(mem)) }
