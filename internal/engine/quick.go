package engine

import (
	"unsafe"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/match"
)

// The quick paths move a short contiguous message with no request, when
// nothing else could claim or precede it. Each may decline, having done
// nothing, and the caller then takes the general path. They exist because a
// function call costs about as much as a tenth of the message's flight.

const (
	// quickLooks at a ring take a microsecond or two, during which the lock is held.
	quickLooks = 3000
	// After quickRun quick receives in a row, one polls the other peers.
	quickRun = 64
)

// SendQuick tries a standard send.
func (e *Engine) SendQuick(peer int, key match.Key, data []byte) bool {
	e.mu.Lock()
	sent := e.Held().Send(peer, key, data)
	e.mu.Unlock()
	return sent
}

// IsendQuick is SendQuick that returns a complete request, or the null one if it declines.
func (e *Engine) IsendQuick(peer int, key match.Key, data []byte) (h Handle) {
	e.mu.Lock()
	if e.Held().Send(peer, key, data) {
		r := e.newRequest()
		r.stage = complete
		h = r.handle()
	}
	e.mu.Unlock()
	return h
}

// IrecvQuick is Irecv with no wildcards, or returns the null request if it declines.
func (e *Engine) IrecvQuick(call string, rank, peer int, key match.Key, into []byte, unit int) (h Handle) {
	e.mu.Lock()
	if p, c := e.Held().quickPeer(peer, key.Context); p != nil && p.quick != nil && c.unexpected.Empty() && len(e.dead) == 0 {
		r := e.newRequest()
		r.origin.Call, r.origin.Rank, r.entry.Key, r.peer, r.unit, r.stage = call, rank, key, peer, unit, posted
		r.buf.Base, r.buf.Offset, r.buf.Count, r.buf.Type = unsafe.Pointer(unsafe.SliceData(into)), 0, len(into), datatype.Byte
		e.track(r, c)
		c.posted.Post(&r.entry)
		h = r.handle()
	}
	e.mu.Unlock()
	return h
}

// RecvQuick tries a receive with no wildcards, and waits a moment for its message.
func (e *Engine) RecvQuick(peer int, key match.Key, into []byte) (n int, received bool) {
	e.mu.Lock()
	n, received = e.Held().Recv(peer, key, into)
	e.mu.Unlock()
	return n, received
}

// Held is an engine whose lock the caller holds.
type Held Engine

// Held returns e as seen by the holder of its lock.
func (e *Engine) Held() *Held { return (*Held)(e) }

// Lock lets the caller make several quick transfers at once.
func (e *Engine) Lock() *Held {
	e.mu.Lock()
	return e.Held()
}

// Unlock undoes Lock.
func (e *Held) Unlock() { e.mu.Unlock() }

// Refuses reports whether no operation may start on the context.
func (e *Held) Refuses(context uint64) bool {
	return e.halted != nil || (*Engine)(e).isRevoked(context)
}

func (e *Held) quickPeer(number int, context uint64) (*peer, *Context) {
	c := *e.cache.slot(context)
	if number >= len(e.peers) || e.halted != nil || c == nil || c.id != baseContext(context) || c.troubled {
		return nil, nil
	}
	return e.peers[number], c
}

// Send is SendQuick.
func (e *Held) Send(peer int, key match.Key, data []byte) bool {
	p, _ := e.quickPeer(peer, key.Context)
	if p == nil || p.quick == nil || len(data) > p.eagerLimit || p.inBacklog || p.throttlesUs != 0 ||
		!p.quick.PushBytes(frameEager, key.Context, sourceAndTag(key), data) {
		return false
	}
	(*Engine)(e).sentEager(len(data))
	return true
}

// Recv is RecvQuick.
func (e *Held) Recv(peer int, key match.Key, into []byte) (n int, received bool) {
	p, c := e.quickPeer(peer, key.Context)
	if p == nil || p.quick == nil || e.armed || !c.posted.Empty() || !c.unexpected.Empty() {
		return 0, false
	}
	if e.polls++; e.polls%quickRun == 0 {
		return 0, false
	}
	looks := 1
	if e.config.Crowding == Alone && len(e.backlog) == 0 && e.spinning == 0 {
		looks = quickLooks
	}
	return p.quick.TakeBytes(frameEager, key.Context, sourceAndTag(key), into, looks)
}
