//go:build !linux || !(amd64 || arm64)

package ofi

import (
	"errors"

	"github.com/tutti-mpi/tutti/internal/transport"
)

var errSystem = errors.New("libfabric can be used only on Linux, for amd64 and arm64")

// Open always fails here.
func Open(transport.FabricConfig) (transport.FabricPlace, error) { return nil, errSystem }

// Describe always fails here.
func Describe() (release string, providers [][2]string, err error) { return "", nil, errSystem }
