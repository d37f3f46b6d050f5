package abi

import (
	"cmp"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/errs"
)

type communicator struct {
	object
	attachment
	core   *comm.Comm
	arrays arrays
}

var comms = table[communicator]{kind: commKind}

func (*Call) comm(h handle) *communicator { return comms.get(h) }

// nullComm makes a result null, in case the call fails.
func (a address) nullComm() address {
	a.set(mpiCommNull)
	return a
}

// newComm returns MPI_COMM_NULL for nil.
func newComm(core *comm.Comm, handler *errhandler) handle {
	if core == nil {
		return mpiCommNull
	}
	made := &communicator{object: object{kind: commKind}, core: core}
	made.handler.Store(handler)
	return comms.share(&made.handle, made)
}

// child is newComm for the result of a constructor on parent.
func (parent *communicator) child(core *comm.Comm, err error) handle {
	return newComm(must(core, err), parent.handler.Load())
}

func (on *communicator) members(string) *comm.Comm          { return on.core }
func (on *communicator) name(call string) string            { return must(on.core.Name(call)) }
func (on *communicator) rename(call, name string)           { check(on.core.SetName(call, name)) }
func (on *communicator) info(call string) map[string]string { return must(on.core.Info(call)) }

func (on *communicator) addInfo(call string, hints map[string]string) {
	check(on.core.SetInfo(call, hints))
}

func (*Call) rank(of *communicator, result ints) {
	guest.answers.give(commRank, of.handle, of.core.Rank(), result)
}

func (*Call) size(of *communicator, result ints) {
	guest.answers.give(commSize, of.handle, of.core.Size(), result)
}

func (*Call) testInter(of *communicator, result ints) { result.setFlag(of.core.IsInter()) }

func (*Call) remoteSize(of *communicator, result ints) {
	if !of.core.IsInter() {
		fail(errs.Comm, "it is no intercommunicator")
	}
	result.set(of.core.RemoteSize())
}

func (c *Call) compare(a, b *communicator, result ints) {
	result.set(int(must(a.core.Compare(c.name(), b.core))))
}

func (c *Call) dup(on *communicator, result address) { c.dupWithInfo(on, nil, result) }

func (c *Call) dupWithInfo(on *communicator, hints map[string]string, result address) {
	result.set(on.child(on.core.Dup(c.name(), hints)))
	if err := c.copyAttributes(&on.object, &comms.get(result.handle()).object); err != nil {
		comms.free(result, mpiCommNull)
		check(err)
	}
	if c.form == nonblocking {
		c.deliver(&on.object, on.core.Finished(c.name(), nil))
	}
}

func (c *Call) create(on *communicator, g comm.Group, result address) {
	result.set(on.child(on.core.Create(c.name(), g, nil)))
}

func (c *Call) createGroup(on *communicator, g comm.Group, tag int, result address) {
	result.set(on.child(on.core.CreateGroup(c.name(), g, tag, nil)))
}

func (c *Call) createFromGroup(g comm.Group, tag string, hints map[string]string, handler *errhandler, result address) {
	handler.suiting(commKind)
	result.set(newComm(must(comm.CreateFromGroup(g, c.name(), tag, hints)), handler))
}

func (c *Call) createFromGroups(local comm.Group, leader int, remote handle, remoteLeader int, tag string, hints map[string]string,
	handler *errhandler, result address,
) {
	handler.suiting(commKind)
	var others comm.Group
	refusal := attemptIf(local.Rank() == leader, func() { others = c.group(remote) })
	made, err := comm.IntercommFromGroups(local, c.name(), leader, others, remoteLeader, tag, hints)
	result.set(newComm(must(made, cmp.Or(refusal, err)), handler))
}

func (c *Call) split(on *communicator, color, key int, result address) {
	result.set(on.child(on.core.Split(c.name(), color, key, nil)))
}

func (c *Call) splitType(on *communicator, by, key int, info handle, result address) {
	made, err := on.core.SplitType(c.name(), by, key, c.hints(info))
	result.set(on.child(made, err))
	if by == comm.TypeHwUnguided && made != nil && info != mpiInfoNull && info != mpiInfoEnv {
		c.setKey(info, comm.HardwareHint, must(made.Info(c.name()))[comm.HardwareHint])
	}
}

func (c *Call) createIntercomm(on *communicator, leader int, peer handle, remoteLeader, tag int, result address) {
	bridge := comm.Bridge{RemoteLeader: remoteLeader, Tag: tag}
	refusal := attemptIf(on.core.Rank() == leader, func() { bridge.Peer = c.comm(peer).core })
	made, err := on.core.IntercommCreate(c.name(), leader, bridge, nil)
	result.set(on.child(made, cmp.Or(refusal, err)))
}

func (c *Call) merge(on *communicator, high int, result address) {
	result.set(on.child(on.core.Merge(c.name(), high != 0, nil)))
}

func (c *Call) freeComm(free func(*comm.Comm, string) error, p address) {
	on := comms.freeable(p)
	check(on.deleteAttributes())
	check(free(on.core, c.name()))
	spawners.CompareAndSwap(on, nil)
	comms.free(p, mpiCommNull)
}
