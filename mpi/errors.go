package mpi

import "github.com/tutti-mpi/tutti/internal/errs"

// The error classes, for use with [errors.Is] (MPI 5.0, section 9.4).
var (
	ErrArg           error = errs.Arg           // an argument of no other class is invalid
	ErrBase          error = errs.Base          // the slice is not one that Alloc returned
	ErrBuffer        error = errs.Buffer        // a buffer is too short, overlaps another, or is missing
	ErrComm          error = errs.Comm          // the communicator is nil, freed or of the wrong kind
	ErrCount         error = errs.Count         // a count is negative, or disagrees with another
	ErrDims          error = errs.Dims          // the dimensions of a grid are invalid
	ErrGroup         error = errs.Group         // the group is not part of the communicator
	ErrInfoValue     error = errs.InfoValue     // a hint has a value that its key does not take
	ErrInStatus      error = errs.InStatus      // the statuses say which operations failed
	ErrIntern        error = errs.Intern        // a fault in Tutti
	ErrKeyval        error = errs.Keyval        // the attribute key is nil
	ErrName          error = errs.Name          // no service has that name
	ErrNoMem         error = errs.NoMem         // there is not that much memory
	ErrOp            error = errs.Op            // the op does not suit the type, or panicked
	ErrOther         error = errs.Other         // a failure of no other class
	ErrPort          error = errs.Port          // the port is unknown, closed or out of reach
	ErrProcAborted   error = errs.ProcAborted   // a rank's failure has ended the job
	ErrProcFailed    error = errs.ProcFailed    // the call needs a rank that is dead
	ErrRank          error = errs.Rank          // the communicator has no such rank
	ErrRequest       error = errs.Request       // the request or message cannot be used so
	ErrRevoked       error = errs.Revoked       // the communicator has been revoked
	ErrRoot          error = errs.Root          // the communicator has no such root
	ErrService       error = errs.Service       // the name is published already, or not at all
	ErrSession       error = errs.Session       // the session has been finalized
	ErrSpawn         error = errs.Spawn         // the processes could not be started
	ErrTag           error = errs.Tag           // the tag is not from 0 to MaxTag
	ErrTopology      error = errs.Topology      // the communicator lacks the topology that the call needs
	ErrValueTooLarge error = errs.ValueTooLarge // a size does not fit 64 bits
	ErrTruncate      error = errs.Truncate      // the message is longer than the receive buffer
	ErrType          error = errs.Type          // the element type or datatype cannot be used

	ErrProcFailedPending error = errs.ProcFailedPending // a possible sender is dead, and the receive goes on; see [StayPending]
)
