package abi

import (
	"cmp"
	"sync/atomic"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

type generalized struct {
	core                        *comm.Generalized
	query, free, withdraw, data address
	// ends counts MPI_Grequest_complete and MPI_Request_free. The later one releases the request.
	ends atomic.Int32
}

func (c *Call) startGeneralized(query, free, withdraw, data, result address) {
	g := &generalized{core: must(anySession().Self().StartGeneralized(c.name())), query: query, free: free, withdraw: withdraw, data: data}
	c.form, c.made = nonblocking, result
	c.deliver(nil, g.core.Handle()).generalized = g
}

func (c *Call) completeGeneralized(h handle) {
	r := requests.get(h)
	g := r.generalized
	if g == nil {
		fail(errs.Request, "the request is not from MPI_Grequest_start")
	}
	check(g.core.Complete(c.name(), new(engine.Empty())))
	check(g.letGo(r))
}

func (g *generalized) letGo(r *request) error {
	if g.ends.Add(1) != 2 {
		return nil
	}
	r.release()
	return g.call(g.free, 0)
}

func (g *generalized) call(function address, argument uintptr) error {
	if function == 0 {
		return nil
	}
	return invoke(function, uintptr(g.data), argument)
}

func (g *generalized) cancel() error {
	return g.call(g.withdraw, uintptr(flag(!g.core.Handle().Pending())))
}

// conclude has the program fill in the status, all but its error.
func (g *generalized) conclude(c *Call, into address, how manner) error {
	own := address(addressOf(&c.scratch))
	own.report(new(engine.Empty()))
	own.reportError(nil)
	err := g.call(g.query, uintptr(own))
	if into != mpiStatusIgnore {
		own.status()[mpiFError] = into.status()[mpiFError]
		*into.status() = *own.status()
	}
	if how == looking {
		return err
	}
	return cmp.Or(g.call(g.free, 0), err)
}
