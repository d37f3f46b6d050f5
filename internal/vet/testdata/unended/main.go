// Unended begins a split collective on a file that it keeps, and has no End anywhere.
package main

import "github.com/tutti-mpi/tutti/mpiio"

type checkpoint struct{ file *mpiio.File }

func (c *checkpoint) save(state []float64) error {
	return mpiio.WriteAllBegin(c.file, state) // want WriteAllBegin has no WriteAllEnd in this package
}

func main() {}
