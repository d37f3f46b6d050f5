package abi

import (
	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
)

func (c *Call) send(mode comm.Mode, d data, dest, tag int, on *communicator) {
	t := comm.Transfer{Other: dest, Tag: tag, Mode: mode}
	t.Call, t.Buf = c.name(), d.buffer()
	switch c.form {
	case blocking:
		check(on.core.Send(&t))
	case nonblocking:
		t.SharesResult = true
		if h := on.core.Isend(&t); h == sent.round {
			c.made.set(sentHandle)
		} else {
			c.deliver(&on.object, h)
		}
	default:
		c.deliverPersistent(&on.object, must(on.core.SendInit(new(t))))
	}
}

func (c *Call) recv(d data, source, tag int, on *communicator) {
	t := comm.Transfer{Other: source, Tag: tag, StaysPending: true}
	t.Call, t.Buf = c.name(), d.buffer()
	switch c.form {
	case blocking:
		var s engine.Status
		on.core.Recv(&t, &s)
		c.conclude(&s)
	case nonblocking:
		c.deliver(&on.object, on.core.Irecv(&t))
	default:
		c.deliverPersistent(&on.object, must(on.core.RecvInit(new(t))))
	}
}

func (c *Call) sendrecv(out data, dest, sendTag int, in data, source, recvTag int, on *communicator) {
	c.sendAndRecv(comm.NewTransfer(c.name(), out.buffer(), dest, sendTag), comm.NewTransfer(c.name(), in.buffer(), source, recvTag), on)
}

func (c *Call) sendrecvReplace(d data, dest, sendTag, source, recvTag int, on *communicator) {
	recv := comm.NewTransfer(c.name(), d.buffer(), source, recvTag)
	c.sendAndRecv(recv.Replaced(dest, sendTag), recv, on)
}

func (c *Call) sendAndRecv(send, recv *comm.Transfer, on *communicator) {
	if c.form != blocking {
		c.deliver(&on.object, on.core.Isendrecv(send, recv))
		return
	}
	var s engine.Status
	on.core.Sendrecv(send, recv, &s)
	c.conclude(&s)
}

func (c *Call) probe(source, tag int, on *communicator) { c.iprobe(source, tag, on, ints{}) }

// iprobe blocks if it has no flag, and so does improbe.
func (c *Call) iprobe(source, tag int, on *communicator, result ints) {
	var s engine.Status
	found := on.core.Probe(c.name(), source, tag, result.at == 0, &s)
	result.setFlag(found)
	if found || s.Err != nil {
		c.conclude(&s)
	}
}

type message struct {
	core *comm.Message
	on   *object
}

var messages = table[message]{kind: messageKind}

func (c *Call) mprobe(source, tag int, on *communicator, result address) {
	c.improbe(source, tag, on, ints{}, result)
}

func (c *Call) improbe(source, tag int, on *communicator, found ints, result address) {
	m, s := on.core.Mprobe(c.name(), source, tag, found.at == 0)
	check(s.Err)
	switch found.setFlag(m != nil); {
	case m == nil:
		result.set(mpiMessageNull)
		return
	case source == mpiProcNull:
		result.set(mpiMessageNoProc)
	default:
		result.set(messages.add(&message{m, &on.object}))
	}
	c.conclude(&s)
}

func (c *Call) mrecv(d data, p address) {
	buf := d.buffer()
	if p.handle() == mpiMessageNoProc {
		p.set(mpiMessageNull)
		c.deliver(nil, anySession().Self().Irecv(comm.NewTransfer(c.name(), buf, mpiProcNull, 0)))
		return
	}
	m := messages.get(p.handle())
	messages.free(p, mpiMessageNull)
	c.deliver(m.on, m.core.Irecv(c.name(), buf, 0))
}

func (c *Call) partitioned(at address, partitions, count int, of handle, rank, tag int) *comm.Transfer {
	d := data{at: at, count: must(comm.CountOfPartitions(partitions, count)), of: of}
	return comm.NewTransfer(c.name(), d.buffer(), rank, tag)
}

func (c *Call) psendInit(at address, partitions, count int, of handle, dest, tag int, on *communicator) {
	c.deliverPersistent(&on.object, must(on.core.PsendInit(partitions, c.partitioned(at, partitions, count, of, dest, tag))))
}

func (c *Call) precvInit(at address, partitions, count int, of handle, source, tag int, on *communicator) {
	prepare := on.core.PrecvInitUpTo
	if audit.Load() != nil { // the checker holds a program to the standard
		prepare = on.core.PrecvInit
	}
	c.deliverPersistent(&on.object, must(prepare(partitions, c.partitioned(at, partitions, count, of, source, tag))))
}

func (c *Call) pready(partition int, r *request) { c.preadyRange(partition, partition, r) }

func (c *Call) preadyRange(low, high int, r *request) {
	failure{r.persistent.ReadyRange(c.name(), low, high), r.on}.check()
}

func (c *Call) preadyList(n int, partitions ints, r *request) {
	failure{r.persistent.ReadyList(c.name(), partitions.read(n)), r.on}.check()
}

func (c *Call) parrived(h handle, partition int, result ints) {
	result.set(1)
	if r := activeRequest(h); r != nil {
		arrived, err := r.persistent.Arrived(c.name(), partition)
		failure{err, r.on}.check()
		result.setFlag(arrived)
	}
}
