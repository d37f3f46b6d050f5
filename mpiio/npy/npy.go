// Package npy stores an array that is spread over the ranks as one file in NumPy's .npy format.
//
//	err := npy.Write(world, "particles.npy", mine)
//	...
//	mine, shape, err := npy.Read[Particle](world, "particles.npy") // on any number of ranks
//
// An element is a bool, a number, or an array or struct of those. An array gives the file further
// axes, so n rows of [3]float64 have the shape (n, 3). A struct is one of NumPy's structured types,
// whose fields have their names in Go, or those of a tag such as `npy:"mass"`.
//
// Both calls are collective, and fail on all ranks or on none, unless a rank dies.
package npy

import (
	"errors"
	"fmt"
	"hash/fnv"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/mpi"
)

// stageBytes is how much is converted between two accesses of the file.
const stageBytes = 1 << 20

// together runs work on a communicator of its own, once all ranks of c have come. Only that wait
// heeds the context of c or its revocation, so neither can part the ranks while they have a file open.
func together(call string, c *mpi.Comm, name string, work func(team comm.Private) error) error {
	core := (*comm.Comm)(c)
	team, err := core.Private()
	if err != nil {
		return core.Explain(call, err)
	}
	team.OwnedBy(fmt.Sprintf("%s of %q", call, name))
	if err := core.Collective(call, &coll.Call{Kind: coll.Barrier}); err != nil {
		if class := errs.ClassOf(err); class != errs.ProcFailed && class != errs.ProcAborted {
			_ = team.Revoke("") // some ranks may have passed the barrier, and no death tells them to stop
		}
		return errors.Join(err, team.Free(call))
	}
	if err := errors.Join(work(team), team.Free("")); err != nil {
		return core.Explain(call, fmt.Errorf("%s: %w", name, err))
	}
	return nil
}

func public(team comm.Private) *mpi.Comm { return (*mpi.Comm)(team.Comm) }

// same asks that a text be equal on all ranks.
func same(what, text string) comm.Same {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // it never fails
	return comm.Same{Name: what, Value: int64(hash.Sum64())}
}

// bytesOf is sound for a T without pointers.
func bytesOf[T any](rows []T) []byte {
	if len(rows) == 0 {
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), len(rows)*int(unsafe.Sizeof(rows[0])))
}
