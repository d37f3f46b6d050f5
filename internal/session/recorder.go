package session

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/recovery"
)

// Recorder keeps a record of the job, to which all ranks add. Its messages go
// over all, which has the job's ranks and is hidden from observers.
type Recorder interface {
	// Begin is called by every rank's first Open, which fails if it does.
	Begin(all comm.Private) error
	// Write is called once all ranks are in their last Finalize, before the observers' Finalizing.
	// Finalize goes on to its end, and then returns the error.
	Write(all comm.Private) error
}

// Survivors is for a Recorder. It is collective over the job's living ranks,
// and returns their communicator, on which a further death fails every call.
func (p *Process) Survivors() (comm.Private, error) {
	left, err := recovery.Shrink(p.NewScope(nil).View(p.job), "", nil)
	if err != nil {
		return comm.Private{}, err
	}
	left.Hide()
	return left.Private()
}
