package window

import (
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// device is a served window's way through the fabric. That carries out each Put and Get of one range, and some accumulates.
type device struct {
	reach   *engine.Reach
	parts   []transport.Region // by rank
	atomics atomics
}

// openDevice is collective. It leaves w.device nil unless all ranks can expose their parts.
func (w *Window) openDevice() error {
	e := w.comm.Engine()
	if w.flavor == Dynamic || w.comm.SpansJobs() || !e.HasFabric() {
		return nil
	}
	reach, part := e.OpenReach(w.comm.Context(), w.local)
	var abilities int64
	const opened = 1 << 62
	if reach != nil {
		abilities = opened
		for kind := datatype.KindInt8; kind <= datatype.KindUint64; kind++ {
			if e.HasAtomics(kind) {
				abilities |= 1 << kind
			}
		}
	}
	words, err := w.comm.Allgather(abilities, int64(part.Address), int64(part.Shared))
	d := &device{reach: reach}
	for theirs := range slices.Chunk(words, 3) {
		abilities &= theirs[0]
		d.parts = append(d.parts, transport.Region{Address: uint64(theirs[1]), Shared: uint64(theirs[2])})
	}
	if err == nil && abilities&opened != 0 {
		d.atomics.kinds = abilities
		w.server.mu.Lock()
		w.device, w.server.atomics = d, &d.atomics
		w.server.mu.Unlock()
	} else if reach != nil {
		reach.Close()
	}
	return err
}

// closeDevice follows an agreement that no access is left.
func (w *Window) closeDevice() {
	if w.device != nil {
		w.device.reach.Close()
	}
}

// retireDevice is closeDevice while other ranks may go on.
func (w *Window) retireDevice() {
	if w.device == nil {
		return
	}
	_ = w.completeAll(locally) // Free has its error already
	peers := make([]int, len(w.ranks))
	for rank := range peers {
		peers[rank] = w.comm.Peer(rank)
	}
	w.device.reach.Retire(peers)
	w.closeDevice()
}

// issueByDevice reports whether the device has taken an access. If not, and there is no error, the server may.
func (w *Window) issueByDevice(x *operation, p *plan) (started bool, err error) {
	if kind, covered := w.device.atomics.cover(p); covered {
		return w.accumulateByDevice(x, p, kind)
	}
	start, oneRange := p.oneRange()
	mem, contiguous := p.Own().Contiguous()
	if p.Verb > Get || !oneRange || !contiguous || p.Target == w.rank {
		return false, nil
	}
	a := &transport.Access{Offset: start, Verb: transport.Write, Data: mem[:p.size]}
	if p.Verb == Get {
		a.Verb, a.Data, a.Result = transport.Read, nil, a.Data
	}
	return true, w.startAccess(x, p.Target, a, func(error) {})
}

// startAccess adds an access to an operation. Ended is called once, ahead of the operation's end.
func (w *Window) startAccess(x *operation, rank int, a *transport.Access, ended func(error)) error {
	a.Peer, a.Region = w.comm.Peer(rank), w.device.parts[rank]
	x.line.mu.Lock()
	done := x.expectLocked()
	x.line.cost += requestCost + min(a.Size(), maxPiece)
	full := x.line.cost > maxCost
	x.line.mu.Unlock()
	end := func(err error) {
		ended(err)
		done(err)
	}
	err := cmp.Or(w.comm.Record().Revocation(), w.loss(rank))
	if err != nil || !w.device.reach.Start(a, end) {
		end(cmp.Or(err, w.halted(), errOutside(rank)))
	}
	if full {
		return w.drain(rank)
	}
	return nil
}
