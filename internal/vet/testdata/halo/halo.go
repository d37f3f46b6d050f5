// Package halo has helpers that package solver misuses.
package halo

import "github.com/tutti-mpi/tutti/mpi"

func Post[T any](c *mpi.Comm, edge []T) mpi.Request { return mpi.Isend(c, edge, 1, 0) }

func Norm(c *mpi.Comm) (float64, error) { return mpi.AllreduceOne(c, 1.0, mpi.Sum) }

func Reset(edge []float64) { clear(edge) }
