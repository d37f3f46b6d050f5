package abi

import (
	"math"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/recovery"
)

func (c *Call) revoke(on *communicator) { check(on.core.Revoke(c.name())) }

func (*Call) isRevoked(on *communicator, result ints) { result.setFlag(on.core.Revoked()) }

func (c *Call) getFailed(on *communicator, result address) {
	result.set(newGroup(must(recovery.Failed(on.core, c.name()))))
}

func (c *Call) ackFailed(on *communicator, n int, acked ints) {
	acked.set(must(recovery.AckFailed(on.core, c.name(), n)))
}

func (c *Call) ackAllFailed(on *communicator) {
	must(recovery.Failed(on.core, c.name())) // which polls: a program may wait for a death with this call alone
	must(recovery.AckFailed(on.core, c.name(), math.MaxInt))
}

func (c *Call) getAcked(on *communicator, result address) {
	result.set(newGroup(must(recovery.Acked(on.core, c.name()))))
}

func (c *Call) agree(on *communicator, flag ints) {
	c.deliver(&on.object, recovery.Iagree(on.core, c.name(), at[int32](flag.at)))
}

func (c *Call) shrink(on *communicator, result address) {
	result.set(on.child(recovery.Shrink(on.core, c.name(), nil)))
}

// ishrink returns the handle at once, as MPI_Comm_idup does: mpi4py sets its error handler before it waits.
func (c *Call) ishrink(on *communicator, result address) {
	made, h := recovery.Ishrink(on.core, c.name(), nil)
	c.deliver(&on.object, h)
	result.set(on.child(made, nil))
}

// truthValues are what MPIX_FT may point to.
var truthValues = [2]int32{0, 1}

// survivalAttribute is the value of MPIX_FT, which says whether the job outlives its ranks.
func survivalAttribute(on *comm.Comm) uintptr {
	check(on.Check())
	return addressOf(&truthValues[flag(on.Process().Survives)])
}
