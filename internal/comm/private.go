package comm

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Private is the communicator inside a file or a window. The program never sees
// it, and its errors name no call.
type Private struct{ *Comm }

// Private makes one with the ranks of c, which is an intracommunicator. It
// takes a place in the order of c's collectives, and sends nothing.
func (c *Comm) Private() (Private, error) {
	if err := c.Check(); err != nil {
		return Private{}, err
	}
	if len(c.state.party.Remote) > 0 {
		return Private{}, errs.New(errs.Comm, "it is an intercommunicator")
	}
	if err := c.state.record.Revocation(); err != nil {
		return Private{}, err
	}
	// Unlike a child it ties no jobs together, since closing its owner waits for all ranks.
	made := &Comm{state: newState(c.session.process, &c.session.contexts, c.nextContext(0), c.state.party), session: c.session}
	made.state.private = true
	c.session.process.enroll(made.state, privateLanes)
	made.inherit(c)
	return Private{made}, nil
}

// Arrive is the first Agree of a file or a window, in which it waits for all ranks of the parent to make the call.
// Only this step ends with the parent's context or revocation, so that neither can leave the object on some ranks only.
func (p Private) Arrive(parent *Comm, own error, values ...Same) error {
	p.state.record.Follow(parent.state.record, p.Peers())
	defer p.inherit(parent)
	err := Private{p.WithContext(parent.ctx)}.Agree(own, values...)
	if err != nil && parent.ctx != nil && errors.Is(err, parent.ctx.Err()) {
		p.state.engine.Abandon(parent.state.context, parent.Peers(), err) // as for any collective
	}
	return err
}

// Peer returns the engine's number for a rank.
func (p Private) Peer(rank int) int { return p.state.party.Local[rank] }

// ServiceContext is the context for the object's engine.Service.
func (p Private) ServiceContext() uint64 { return p.state.context + laneService }

// ServiceKey is the envelope of a message between a service and its client.
func (p Private) ServiceKey(source int, tag int32) match.Key {
	return match.Key{Context: p.ServiceContext(), Source: int32(source), Tag: tag}
}

// Ints views words as a buffer.
func Ints(words []int64) datatype.Buffer {
	return datatype.Buffer{Base: unsafe.Pointer(unsafe.SliceData(words)), Count: len(words), Type: datatype.Basic(datatype.KindInt64)}
}

func side(b datatype.Buffer) coll.Side { return coll.Side{Buffer: b, Limit: coll.Unlimited} }

// Barrier returns when all ranks have called it.
func (p Private) Barrier() error { return p.Collective("", &coll.Call{Kind: coll.Barrier}) }

// Bcast copies the root's buf to all ranks.
func (p Private) Bcast(buf datatype.Buffer, root int) error {
	return p.Collective("", &coll.Call{Kind: coll.Bcast, Recv: side(buf), Root: root})
}

// Allreduce combines words in place.
func (p Private) Allreduce(words []int64, op reduce.Op) error {
	return p.Collective("", &coll.Call{Kind: coll.Allreduce, Recv: side(Ints(words)), Op: op, InPlace: true})
}

// Allgather returns every rank's words, one after another.
func (p Private) Allgather(words ...int64) ([]int64, error) {
	all := make([]int64, len(words)*p.Size())
	return all, p.Collective("", &coll.Call{Kind: coll.Allgather, Send: side(Ints(words)), Recv: side(Ints(all[:len(words)]))})
}

// Alltoall exchanges one equal block of words with each rank.
func (p Private) Alltoall(send, recv []int64) error {
	n := len(send) / p.Size()
	return p.Collective("", &coll.Call{Kind: coll.Alltoall, Send: side(Ints(send[:n])), Recv: side(Ints(recv[:n]))})
}

// SendBytes is a blocking standard send.
func (p Private) SendBytes(data []byte, dest, tag int) error {
	return p.Send(NewTransfer("", datatype.Bytes(data), dest, tag))
}

// RecvBytes is a blocking receive, and returns the part of into that it filled.
func (p Private) RecvBytes(into []byte, source, tag int) ([]byte, error) {
	var status engine.Status
	p.Recv(NewTransfer("", datatype.Bytes(into), source, tag), &status)
	return into[:status.Bytes], status.Err
}

// SpansJobs reports whether the ranks are of several jobs.
func (p Private) SpansJobs() bool { return p.state.spans }

// OneHost reports whether all ranks can share memory.
func (p Private) OneHost() bool {
	hostOf, peers := p.session.process.HostOf, p.state.party.Local
	return !p.state.spans && (hostOf == nil || !slices.ContainsFunc(peers, func(peer int) bool { return hostOf[peer] != hostOf[peers[0]] }))
}

// Share returns size > 0 zeroed bytes that all ranks see. It is collective, and
// needs OneHost. Each rank calls release once none of them uses the memory.
func (p Private) Share(size int) (mem []byte, release func() error, err error) {
	arena, name := p.session.process.Arena, make([]int64, 1)
	if p.Rank() == 0 {
		var block *shmem.Block
		if block, err = arena.Alloc(size, nil); err == nil {
			mem, release, name[0] = block.Mem, block.Free, int64(block.Name())
		}
	}
	if err := p.Bcast(Ints(name), 0); err != nil {
		return nil, nil, err
	}
	if p.Rank() > 0 && name[0] != 0 {
		mem, release, err = arena.Attach(uint64(name[0]), size)
	}
	if err = p.Agree(err); err != nil && release != nil {
		return nil, nil, errors.Join(err, release())
	}
	return mem, release, err
}

// MessageKey is the envelope of a message from this rank that RecvBytes takes. A handler, which must not wait, sends with it.
func (p Private) MessageKey(tag int) match.Key {
	return match.Key{Context: p.state.context + laneMessages, Source: int32(p.Rank()), Tag: int32(tag)}
}
