package window

import (
	"bytes"
	"sync"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// A device's atomics are not atomic towards a processor's. So a window's integers are either all the
// device's or all the servers'. They start as the device's, and the first accumulate that does not suit it
// hands them over for good: it has every rank stop, and end what it has started, before any asks a server.

// verbs are the ops that every device with atomics has.
var verbs = map[reduce.Op]transport.Verb{
	reduce.NoOp: transport.Fetch, reduce.Replace: transport.Replace,
	reduce.Sum: transport.Sum, reduce.Min: transport.Min, reduce.Max: transport.Max,
	reduce.Band: transport.And, reduce.Bor: transport.Or, reduce.Bxor: transport.Xor,
}

// atomics is this rank's use of the device's.
type atomics struct {
	kinds int64 // a bit for each for which all ranks have them; set once

	mu         sync.Mutex // a leaf
	pending    int
	stopped    bool     // this rank starts no more
	handedOver bool     // nor does any other, and all have ended
	waiting    []func() // for pending to be 0
}

// cover reports whether an access is an accumulate of elements that may be the device's.
func (a *atomics) cover(p *plan) (kind datatype.Kind, ok bool) {
	kind, uniform := p.at.Type.Uniform()
	return kind, p.Verb > Get && uniform && p.unit == kind.Size() && kind <= datatype.KindUint64 && a.kinds>>kind&1 != 0
}

// begin counts one more, if the access suits the device and this rank may use that.
func (a *atomics) begin(suits bool) (begun, handedOver bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if begun = suits && !a.stopped; begun {
		a.pending++
	}
	return begun, a.handedOver
}

func (a *atomics) end() {
	a.mu.Lock()
	var due []func()
	if a.pending--; a.pending == 0 {
		due, a.waiting = a.waiting, nil
	}
	a.mu.Unlock()
	for _, f := range due {
		f()
	}
}

// stop calls then once this rank's atomics have ended.
func (a *atomics) stop(then func()) {
	a.mu.Lock()
	a.stopped, a.waiting = true, append(a.waiting, then)
	a.pending++
	a.mu.Unlock()
	a.end()
}

func (a *atomics) noteHandOver() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stopped, a.handedOver = true, true
}

// handOver returns when the servers may change the window's integers. Several ranks may call it at once.
func (w *Window) handOver() error {
	stops := make([]engine.Handle, len(w.ranks))
	for rank := range stops {
		stops[rank] = w.roundTrip(rank, new(w.newHead(askStopAtomics, 0)), nil)
	}
	if err := waitAll(stops); err != nil {
		return err
	}
	w.device.atomics.noteHandOver()
	for rank := range stops { // which spares them the round
		w.ask(rank, w.newHead(tellHandedOver, 0).encode(0))
	}
	return nil
}

// accumulateByDevice starts an accumulate of a kind that the atomics cover, or else readies the window for a server to.
func (w *Window) accumulateByDevice(x *operation, p *plan, kind datatype.Kind) (started bool, err error) {
	start, oneRange := p.oneRange()
	verb, native := verbs[p.Op]
	if p.compare != nil {
		verb, native = transport.CompareAndSwap, true
	}
	aligned := (w.device.parts[p.Target].Address+uint64(start))%uint64(p.unit) == 0
	switch begun, handedOver := w.device.atomics.begin(native && oneRange && aligned && p.size <= maxPiece); {
	case handedOver:
		return false, nil
	case !begun:
		return false, w.handOver()
	}
	a, result := &transport.Access{Offset: start, Verb: verb, Kind: kind, Compare: bytes.Clone(p.compare)}, p.Result
	if p.writes() {
		a.Data = make([]byte, p.size)
		p.Origin.Pack(a.Data, 0)
	}
	if p.fetch {
		a.Result = make([]byte, p.size)
	}
	return true, w.startAccess(x, p.Target, a, func(err error) {
		if err == nil && a.Result != nil {
			result.Unpack(a.Result, 0)
		}
		w.device.atomics.end()
	})
}
