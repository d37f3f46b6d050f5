package abi

import (
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
)

// fortranCallbacks is what the bindings' own callbacks need to call the program's. Only they know the words.
type fortranCallbacks [3]uintptr

func (*Call) createFortranKeyval(k kind, copier, eraser, callbacks address, result ints) {
	key := &keyval{kind: k, copier: copier, eraser: eraser, fortran: new(*at[fortranCallbacks](callbacks))}
	result.set(int(keyvals.share(&key.handle, key)))
	key.data = address(addressOf(key.fortran))
}

func (*Call) setIntegerAttr(on holder, number, value int) {
	on.base().setAttribute(number, integerValue(value))
}

// peerCounts is struct peers. It says how much of an array counts, and so may be read.
type peerCounts struct{ rank, ranks, sources, destinations int32 }

// countPeers stores nothing for a bad communicator, which the call that follows refuses.
func (*Call) countPeers(h handle, result address) {
	on := comms.find(h)
	if on == nil {
		return
	}
	counts := peerCounts{rank: int32(on.core.Rank()), ranks: int32(on.peers())}
	if neighbors := on.core.Shape().Neighbors; neighbors != nil {
		counts.sources, counts.destinations = int32(len(neighbors.In)), int32(len(neighbors.Out))
	}
	*at[peerCounts](result) = counts
}

// watcher is a function of the bindings that keeps a copy of a request's buffers in step, in whichever language it is completed.
type watcher struct{ function, data address }

// As enum event.
const (
	requestStarts = iota
	requestIsComplete
	requestReleased
)

func (w *watcher) tell(event uintptr) { w.function.call(uintptr(w.data), event, 0, 0, 0, 0) }

// watch takes the request of a collective.
func (*Call) watch(r *request, function, data address) {
	w := &watcher{function, data}
	r.watcher, r.after = w, func(*engine.Status) { w.tell(requestIsComplete) }
}

// refuseBuffer fails a call on a communicator or a window, in that call's name.
func (*Call) refuseBuffer(number int, call, why string) {
	f := failure{err: errs.In(call, ownRank(), errs.New(errs.Buffer, "%s", why))}
	if on := comms.find(handle(number)); on != nil {
		f.on = &on.object
	} else if w := windows.find(handle(number)); w != nil {
		f.on = &w.object
	}
	panic(f)
}
