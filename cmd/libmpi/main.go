//go:build cgo && linux

// Libmpi is libmpi_abi.so, the standard ABI of MPI 5.0 on Tutti. "make libmpi" builds it.
//
// It holds only what needs C. Package abi serves the calls.
package main

//go:generate go run ./gen

// #cgo CFLAGS: -fexceptions
// #cgo nocallback tutti_current_call
// #include "bridge.h"
import "C"

import "github.com/tutti-mpi/tutti/internal/abi"

type host struct{}

func init() { abi.Load(host{}) }

//export tuttiServe
func tuttiServe(call C.uintptr_t) C.int { return C.int(abi.Serve(uintptr(call))) }

func (host) CurrentCall() uintptr { return uintptr(C.tutti_current_call()) }
func (host) Thread() uintptr      { return uintptr(C.tutti_thread()) }
func (host) WriteLines()          { C.tutti_write_lines() }
func (host) Flush()               { C.tutti_flush() }

func (host) Invoke(function uintptr, a [6]uintptr) int {
	type word = C.uintptr_t
	return int(C.tutti_invoke(word(function), word(a[0]), word(a[1]), word(a[2]), word(a[3]), word(a[4]), word(a[5])))
}

func (host) Combine(function, in, inout uintptr, count int, datatype uintptr) {
	C.tutti_combine(C.uintptr_t(function), C.uintptr_t(in), C.uintptr_t(inout), C.int64_t(count), C.uintptr_t(datatype))
}

func main() {}
