//go:build cgo && linux

// Libmpi is libtutti_core.so, which the C code in guest loads to serve the standard ABI of MPI 5.0.
// "make libmpi" builds both.
//
// It holds only what needs cgo. Package abi serves the calls.
package main

//go:generate go run ./gen

// #include <stdint.h>
//
// // Every function takes at most six integers or pointers, which amd64 and arm64 pass in the same registers.
// static inline uintptr_t invoke(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f) {
// 	return ((uintptr_t (*)(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t))function)(a, b, c, d, e, f);
// }
import "C"

import (
	"github.com/tutti-mpi/tutti/internal/abi"
	_ "github.com/tutti-mpi/tutti/ofi" // a C program is dynamic anyway
)

type word = C.uintptr_t

//export tuttiLoad
func tuttiLoad(guest word) { abi.Load(uintptr(guest), invoke) }

//export tuttiAttach
func tuttiAttach(thread word) { abi.Attach(uintptr(thread)) }

//export tuttiServe
func tuttiServe(call word) C.int { return C.int(abi.Serve(uintptr(call))) }

//export tuttiServeInterrupting
func tuttiServeInterrupting(call word) C.int { return C.int(abi.ServeInterrupting(uintptr(call))) }

// tuttiPing returns unless Go is stopped.
//
//export tuttiPing
func tuttiPing() {}

func invoke(function uintptr, a [6]uintptr) uintptr {
	return uintptr(C.invoke(word(function), word(a[0]), word(a[1]), word(a[2]), word(a[3]), word(a[4]), word(a[5])))
}

func main() {}
