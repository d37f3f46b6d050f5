// Package ofi lets a program use InfiniBand, Slingshot, Omni-Path and EFA, through libfabric:
//
//	import _ "github.com/tutti-mpi/tutti/ofi"
//
// Then "tutti run --transport shm+ofi" has shared memory within a host and libfabric between hosts, and
// "--transport ofi" has libfabric between all ranks. FI_PROVIDER chooses as usual.
//
// The import needs no cgo, but links the program dynamically against the system's C library.
// libfabric itself is loaded only by a job that asks for it.
package ofi

import (
	"github.com/tutti-mpi/tutti/internal/transport"
	"github.com/tutti-mpi/tutti/internal/transport/ofi"
)

func init() { transport.OpenFabric = ofi.Open }
