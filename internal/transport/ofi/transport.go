//go:build linux && (amd64 || arm64)

package ofi

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// Transport is one rank's endpoint. All but the atomic fields belong to the engine's lock.
type Transport struct {
	config    transport.FabricConfig
	endpoint  *libfabric.Endpoint
	name      []byte
	names     [][]byte // by rank
	cookie    uint64   // starts each of this job's packets
	maxAtomic [datatype.KindUint64 + 1]int
	sink      transport.Sink

	links  map[int]*link
	latest *link   // the last to have had a packet
	busy   []*link // those with something to do that no Push will: a receipt, an access or a loss
	reads  uint64  // counts the operations that have completed

	buffers    pool
	operations []operation  // the receives, and then the others
	spent      []*operation // receives to offer again
	idle       []*operation // others that are not pending
	cache      cache
	exposed    int // the exposures that have not been withdrawn

	spareRegistrations spares[registration]
	spareAccesses      spares[access]
	copies             copies

	watch
	pace

	wake    func()
	alerted atomic.Bool // the lifelines have news, or an inspection is due
	waker   sync.WaitGroup
}

// operation is something that is pending with the provider.
type operation struct {
	context libfabric.Context // first, so that it has the operation's address
	buffer  buffer
	link    *link // nil in a receive
	mayFail bool  // it is a greeting
	piece         // of an access, or zero
}

// Name implements transport.Transport.
func (*Transport) Name() string { return "ofi" }

// Attach implements transport.Transport.
func (t *Transport) Attach(sink transport.Sink, wake func()) {
	t.sink, t.wake = sink, wake
	alert := func() {
		t.alerted.Store(true)
		wake()
	}
	t.nap = time.AfterFunc(time.Hour, func() {
		t.napped.Store(true)
		wake()
	})
	t.inspection = time.AfterFunc(time.Hour, func() {
		t.inspectionDue.Store(true)
		alert()
	})
	t.lifelines.Attach((*lifelineSink)(t), alert)
	t.alerted.Store(true) // which arms them
	if t.alarm != nil {
		t.waker.Go(func() { t.alarm.Run(wake) })
	}
}

// Link implements transport.Transport.
func (t *Transport) Link(peer int) transport.Link {
	if peer >= t.config.Size {
		return nil
	}
	return t.link(peer)
}

func (t *Transport) link(peer int) *link {
	l := t.links[peer]
	if l == nil {
		l = &link{transport: t, peer: peer}
		t.links[peer] = l
	}
	return l
}

// retired reports whether the library is about to go.
func (t *Transport) retired() bool {
	return libfabric.Exiting() && t.config.Finalized != nil && t.config.Finalized()
}

// Poll implements transport.Transport.
func (t *Transport) Poll(int) (worked bool) {
	if t.retired() {
		return false
	}
	if t.alerted.Load() {
		t.attend()
	}
	before := t.reads
	if t.exposed > 0 || len(t.busy) > 0 {
		worked = t.completeTimed()
	} else {
		t.complete()
	}
	if len(t.busy) > 0 {
		worked = t.serveLinks() || worked
	}
	if worked = worked || t.reads != before; worked {
		t.napTime = 0
	}
	return worked
}

// complete deals with the operations that have ended. It offers the receives of
// the call before again only now, so that a reply to their messages has left first.
func (t *Transport) complete() {
	for len(t.spent) > 0 {
		op := t.spent[len(t.spent)-1]
		if status := t.endpoint.Receive(op.buffer.mem, op.buffer.descriptor, &op.context); status != libfabric.OK {
			if status != libfabric.Again && len(t.spent) == t.endpoint.Receives {
				t.breakDown(status)
			}
			t.refuse()
			break
		}
		t.spent = t.spent[:len(t.spent)-1]
	}
	completions, status := t.endpoint.Completions()
	if status != libfabric.OK && len(completions) == 0 {
		t.breakDown(status)
	}
	for _, c := range completions {
		index := (c.Context - uintptr(unsafe.Pointer(&t.operations[0]))) / unsafe.Sizeof(operation{})
		if index >= uintptr(len(t.operations)) { // an injection has failed, which the inspections find out
			continue
		}
		t.reads++
		if op := &t.operations[index]; int(index) >= t.endpoint.Receives {
			op.link.finish(op, status)
		} else if t.spent = append(t.spent, op); status == libfabric.OK && c.Size >= t.endpoint.Prefix {
			t.receive(op.buffer.mem[t.endpoint.Prefix:c.Size])
		}
	}
}

// breakDown is for an endpoint that can no longer hear any peer. It may be called again, for those that are new.
func (t *Transport) breakDown(status libfabric.Status) {
	for _, l := range t.links {
		if l.failure == nil {
			l.fail(fmt.Errorf("libfabric's provider %s cannot receive: %w", t.endpoint.Provider, status))
		}
	}
}

// drain takes in what has arrived. A provider can need several calls to get anywhere.
func (t *Transport) drain() {
	const quietCalls, maxCalls = 8, 8 * window
	for calls, quiet := 0, 0; quiet < quietCalls && calls < maxCalls; calls++ {
		before := t.reads
		t.complete()
		if quiet++; t.reads != before {
			quiet = 0
		}
	}
}

func (t *Transport) markBusy(l *link) {
	if !l.isBusy {
		l.isBusy, t.busy = true, append(t.busy, l)
	}
}

func (t *Transport) serveLinks() (worked bool) {
	for i := 0; i < len(t.busy); i++ { // the sink may add some
		worked = t.busy[i].serve() || worked
	}
	t.busy = slices.DeleteFunc(t.busy, func(l *link) bool {
		l.isBusy = l.owed != 0 || len(l.accesses) > 0 || l.failure != nil && !l.lost
		return !l.isBusy
	})
	return worked
}

// serve does what makes a link busy.
func (l *link) serve() (worked bool) {
	if l.failure != nil && !l.lost {
		l.lose()
		worked = true
	}
	if l.owed != 0 {
		l.sendReceipt()
	}
	return l.advanceAccesses() || worked
}
