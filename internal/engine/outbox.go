package engine

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/transport"
)

const (
	// maxDataFrame bounds how long other frames wait behind a long message.
	maxDataFrame    = 1 << 20
	maxSpareParcels = 1 << 12
)

type parcelKind uint8

const (
	parcelControl parcelKind = iota // its frame is ready
	parcelSend                      // eager or rendezvous is decided when its turn comes
	parcelEager                     // a parcelSend that has begun as eager
	parcelStream                    // the bytes from frame.Offset to end, in data frames
	parcelBudget                    // says whether this rank is over its budget
)

// parcel is something that waits to go to a peer.
type parcel struct {
	kind    parcelKind
	frame   transport.Frame
	send    Handle
	end     int
	payload [controlSize]byte
}

func (e *Engine) newParcel(kind parcelKind) *parcel {
	item := takeLast(&e.parcels)
	if item == nil {
		item = new(parcel)
	}
	item.kind = kind
	return item
}

// signal sends a frame with no payload.
func (e *Engine) signal(p *peer, kind uint8, a, b uint64) {
	item := e.newParcel(parcelControl)
	item.frame = transport.Frame{Header: transport.Header{Kind: kind, A: a, B: b}}
	e.post(p, item)
}

func (e *Engine) sendControl(p *peer, h transport.Header, c control) {
	item := e.newParcel(parcelControl)
	item.setControl(h, c)
	e.post(p, item)
}

func (item *parcel) setControl(h transport.Header, c control) {
	c.encode(&item.payload)
	h.Size = controlSize
	item.kind, item.frame = parcelControl, transport.Frame{Header: h, Body: datatype.Bytes(item.payload[:])}
}

// post sends item now, or after those before it. After a halt the link may be closed.
func (e *Engine) post(p *peer, item *parcel) {
	if p.lost != nil || e.halted != nil {
		return
	}
	p.outbox.push(item)
	if p.inBacklog {
		return
	}
	p.inBacklog = true // also keeps a completion's own posts from entering flush again
	e.flush(p)
	if p.inBacklog = p.outbox.size > 0; p.inBacklog {
		e.backlog = append(e.backlog, p)
		e.mu.Need()
	}
}

func (e *Engine) flushBacklog() (worked bool) {
	for _, p := range e.backlog {
		worked = e.flush(p) || worked
	}
	e.backlog = slices.DeleteFunc(e.backlog, func(p *peer) bool {
		p.inBacklog = p.outbox.size > 0
		return !p.inBacklog
	})
	return worked
}

// flush pushes parcels until the link is full, a send waits for an answer to a mark, or a data frame has gone.
func (e *Engine) flush(p *peer) (worked bool) {
	for p.outbox.size > 0 {
		item := *p.outbox.at(0)
		if item.kind == parcelSend && p.room <= 0 {
			if p.unanswered {
				return worked
			}
			e.mark(p)
			continue
		}
		if item.kind == parcelSend && !e.chooseProtocol(p, item) {
			e.recycle(p.outbox.pop())
			continue
		}
		f := &item.frame
		if item.kind == parcelBudget {
			item.kind, *f = parcelControl, transport.Frame{Header: transport.Header{Kind: frameThrottle, A: uint64(p.throttled), B: p.theirs}}
		}
		f.Followed = p.batchLimit > 0 && p.outbox.size > 1 && (*p.outbox.at(1)).goesNext(p.room-flightCost(f.Size)) && item.kind != parcelStream
		if sent := f.Sent; !p.link.Push(f) {
			if item.kind == parcelEager && !f.Begun {
				item.kind, item.send.request.stage = parcelSend, queued
			}
			return worked || f.Sent != sent
		}
		worked = true
		e.chores++
		p.outbox.pop()
		switch item.kind {
		case parcelEager:
			p.room -= flightCost(f.Size)
			e.finishUnlessDelayed(item.send.request)
		case parcelStream:
			size := f.Size
			if item.aimAt(f.Offset + size) {
				p.outbox.push(item)
				item.send.request.left -= size
				return true
			}
			e.moved(item.send.request, size)
		}
		e.recycle(item)
	}
	return worked
}

// goesNext reports whether the parcel is sure to be pushed when its turn comes, with so much left of the stride.
func (item *parcel) goesNext(room int) bool {
	return item.kind != parcelSend || room > 0 && item.send.pending()
}

// aimAt readies a stream's frame that starts at offset, if any bytes are left.
func (item *parcel) aimAt(offset int) bool {
	f := &item.frame
	f.B, f.Offset, f.Size = uint64(offset), offset, min(item.end-offset, maxDataFrame)
	f.Begun, f.Sent = false, 0
	return f.Size > 0
}

func (e *Engine) recycle(item *parcel) {
	if len(e.parcels) < maxSpareParcels {
		item.frame.Body.Base, item.send = nil, Handle{}
		e.parcels = append(e.parcels, item)
	}
}
