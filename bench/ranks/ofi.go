//go:build ofi

package main

import _ "github.com/tutti-mpi/tutti/ofi" // for the rows of -ofi; the others measure a static program
