//go:build ofi

package main

import _ "github.com/tutti-mpi/tutti/ofi"
