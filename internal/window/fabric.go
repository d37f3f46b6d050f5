package window

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// On a fabric, a served window leaves to the device each Put and Get of one range, and all accumulates of the
// integers for which that has atomics. Those are not atomic towards a processor's, so whether
// an element is the device's depends only on its type and address: never on the op, the layout or the origin.

// device is a served window's way through the fabric.
type device struct {
	reach   *engine.Reach
	parts   []transport.Region // by rank
	atomics int64              // a bit for each kind for which all ranks have them
}

// verbs are the ops that every such device has.
var verbs = map[reduce.Op]transport.Verb{
	reduce.NoOp: transport.Fetch, reduce.Replace: transport.Replace,
	reduce.Sum: transport.Sum, reduce.Min: transport.Min, reduce.Max: transport.Max,
	reduce.Band: transport.And, reduce.Bor: transport.Or, reduce.Bxor: transport.Xor,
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
	d := &device{reach: reach, atomics: abilities}
	for theirs := range slices.Chunk(words, 3) {
		d.atomics &= theirs[0]
		d.parts = append(d.parts, transport.Region{Address: uint64(theirs[1]), Shared: uint64(theirs[2])})
	}
	if err == nil && d.atomics&opened != 0 {
		w.device = d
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

// atomicKind returns the kind of an accumulate's elements, if they are the device's.
func (d *device) atomicKind(p *plan) (kind datatype.Kind, ok bool) {
	if d == nil || p.Verb <= Get {
		return 0, false
	}
	kind, uniform := p.at.Type.Uniform()
	return kind, uniform && p.unit == kind.Size() && kind <= datatype.KindUint64 && d.atomics>>kind&1 != 0
}

// startAccess adds an access to an operation. Then, unless nil, follows its success.
func (w *Window) startAccess(x *operation, rank int, a *transport.Access, then func()) error {
	a.Peer, a.Region = w.comm.Peer(rank), w.device.parts[rank]
	if err := w.trouble(); err != nil {
		return err
	}
	x.line.mu.Lock()
	done := x.expectLocked()
	started := w.device.reach.Start(a, func(err error) {
		if err == nil && then != nil {
			then()
		}
		done(err)
	})
	if !started {
		x.left--
	}
	x.line.cost += requestCost + min(a.Size(), maxPiece)
	full := x.line.cost > maxCost
	x.line.mu.Unlock()
	switch {
	case !started:
		return cmp.Or(w.halted(), w.trouble(), errOutside(rank))
	case full:
		return w.drain(rank)
	}
	return nil
}

// copyByDevice starts a Put or a Get, if it suits the device.
func (w *Window) copyByDevice(x *operation, p *plan, start int) (suits bool, err error) {
	mem, contiguous := p.Own().Contiguous()
	if w.device == nil || !contiguous || p.Target == w.rank {
		return false, nil
	}
	a := &transport.Access{Offset: start, Verb: transport.Write, Data: mem[:p.size]}
	if p.Verb == Get {
		a.Verb, a.Data, a.Result = transport.Read, nil, a.Data
	}
	return true, w.startAccess(x, p.Target, a, nil)
}

// accumulateByDevice starts an atomic for each run. One that is not aligned is the server's.
func (w *Window) accumulateByDevice(x *operation, p *plan, kind datatype.Kind) (err error) {
	for offset, n := 0, 0; offset < p.size; offset += n {
		n = p.piece(offset, maxPiece)
		at := offset
		for disp, length := range p.at.Type.Runs(offset, n) {
			start := p.at.Offset + disp
			if (w.device.parts[p.Target].Address+uint64(start))%uint64(p.unit) != 0 {
				err = w.requestUpdate(x, p, at, at+length)
			} else {
				err = w.accumulateRun(x, p, &transport.Access{Offset: start, Kind: kind}, at, length)
			}
			if at += length; err != nil {
				return err
			}
		}
	}
	return nil
}

// accumulateRun completes and starts a, for the packed bytes from offset on.
func (w *Window) accumulateRun(x *operation, p *plan, a *transport.Access, offset, length int) error {
	if p.writes() {
		a.Data = make([]byte, length)
		p.Origin.Pack(a.Data, offset)
	}
	var deliver func()
	if result := p.Result; p.fetch {
		a.Result = make([]byte, length)
		deliver = func() { result.Unpack(a.Result, offset) }
	}
	verb, native := verbs[p.Op]
	if p.compare != nil {
		verb, native, a.Compare = transport.CompareAndSwap, true, bytes.Clone(p.compare)
	}
	if a.Verb = verb; native {
		return w.startAccess(x, p.Target, a, deliver)
	}
	err := w.swapEach(p, a)
	if err == nil && deliver != nil {
		deliver()
	}
	return err
}

// swapEach carries out any other op, by swapping each element until no other rank has come between.
func (w *Window) swapEach(p *plan, a *transport.Access) error {
	for at := 0; at < len(a.Data); at += p.unit {
		expected, found := []byte(nil), make([]byte, p.unit)
		for !bytes.Equal(expected, found) {
			expected = bytes.Clone(found)
			updated := bytes.Clone(found)
			p.op.Apply(updated, a.Data[at:])
			x := &operation{line: &w.targets[p.Target].line, left: 1, request: new(engine.External)}
			h := w.comm.Engine().StartExternal(x.request)
			x.issued(w.startAccess(x, p.Target, &transport.Access{
				Offset: a.Offset + at, Verb: transport.CompareAndSwap, Kind: a.Kind, Data: updated, Result: found, Compare: expected,
			}, nil))
			if err := h.Wait().Err; err != nil {
				return err
			}
		}
		if a.Result != nil {
			copy(a.Result[at:], found)
		}
	}
	return nil
}
