//go:build ofi

package main

import _ "github.com/tutti-mpi/tutti/ofi" // for --transport shm+ofi; without the tag the program stays static
