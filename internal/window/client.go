package window

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

const (
	// A Put or Get of one range goes as a message of its own from minLong bytes on.
	minLong = 16 << 10
	// An access waits for its target once the requests to it hold maxCost bytes, at requestCost each plus their data.
	maxCost     = 4 << 20
	requestCost = 256
)

func (w *Window) newHead(kind requestKind, flags uint8) head {
	return head{kind: kind, flags: flags, origin: int32(w.comm.Rank()), tag: int32(w.tags.Add(1) & math.MaxInt32)}
}

func (w *Window) message(rank int, h head, buf datatype.Buffer) *engine.Op {
	return &engine.Op{Key: w.comm.ServiceKey(rank, h.tag), Peer: w.comm.Peer(rank), Buf: buf}
}

func (w *Window) ask(rank int, request []byte) {
	w.comm.Engine().Ask(w.comm.Peer(rank), w.comm.ServiceContext(), request)
}

// expectReplyLocked adds the reply to an operation, with room for so many fetched bytes.
// Read, unless nil, gets a reply that is no refusal.
func (w *Window) expectReplyLocked(x *operation, rank int, h head, room int, read func(reply []byte)) {
	reply, done := make([]byte, 1+room), x.expectLocked()
	w.comm.Engine().RecvThen(w.message(rank, h, datatype.Bytes(reply)), func(err error) {
		switch {
		case err != nil:
		case reply[0] == outside:
			err = errOutside(rank)
		case read != nil:
			read(reply)
		}
		done(err)
	})
}

// request sends an access to its target's server. All of it has been asked for
// when this returns, so the accesses of one origin take effect in order.
func (w *Window) request(p *plan, wantRequest bool) (h engine.Handle, err error) {
	x := &operation{line: &w.targets[p.Target].line, left: 1}
	if call := p.Call; wantRequest {
		x.request = &engine.External{Buf: cmp.Or(p.Result, p.Origin), Watch: p.watch}
		x.explain = func(err error) error { return w.Explain(call, err) }
		h = w.comm.Engine().StartExternal(x.request)
	}
	if err = w.issue(x, p); wantRequest {
		x.issued(err)
	} else {
		x.issued(nil)
	}
	return h, err
}

func (w *Window) issue(x *operation, p *plan) error {
	if w.device != nil {
		if started, err := w.issueByDevice(x, p); started || err != nil {
			return err
		}
	}
	if start, oneRange := p.oneRange(); p.Verb <= Get && p.size >= minLong && oneRange {
		w.requestLong(x, p, start)
		return nil
	}
	return w.requestUpdate(x, p)
}

func (p *plan) oneRange() (start int, ok bool) {
	for disp, length := range p.at.Type.Runs(0, p.size) {
		return p.at.Offset + disp, length == p.size
	}
	return 0, false
}

func (w *Window) requestLong(x *operation, p *plan, start int) {
	x.line.mu.Lock()
	defer x.line.mu.Unlock()
	h := w.newHead(askLongPut, 0)
	if p.Verb == Get {
		h.kind = askLongGet
		w.comm.Engine().RecvThen(w.message(p.Target, h, p.Result), x.expectLocked())
	}
	w.expectReplyLocked(x, p.Target, h, 0, nil)
	w.ask(p.Target, appendRange(h.encode(2*binary.MaxVarintLen64), start, p.size))
	if p.Verb == Put {
		data := w.message(p.Target, h, p.Origin)
		data.Key.Source = h.origin | fromOrigin
		w.comm.Engine().SendThen(data, x.expectLocked())
	}
}

func (w *Window) requestUpdate(x *operation, p *plan) error {
	for offset, n := 0, 0; offset < p.size; offset += n {
		n = p.piece(offset, maxPiece)
		h := w.newHead(askUpdate, flagIf(p.fetch, flagFetch)|flagIf(p.compare != nil, flagCompare))
		h.op = p.op
		request := p.encode(h, offset, n)
		x.line.mu.Lock()
		if result, at := p.Result, offset; p.fetch {
			w.expectReplyLocked(x, p.Target, h, n, func(reply []byte) { result.Unpack(reply[1:], at) })
		}
		w.ask(p.Target, request)
		x.line.unconfirmed = x.line.unconfirmed || !p.fetch
		x.line.cost += requestCost + max(n, len(request))
		full := x.line.cost > maxCost
		x.line.mu.Unlock()
		if full {
			if err := w.drain(p.Target); err != nil {
				return err
			}
		}
	}
	return nil
}

// drain returns when the target has answered all that it has been asked.
func (w *Window) drain(rank int) error {
	return w.roundTrip(rank, new(w.newHead(askFlush, 0)), nil).Wait().Err
}

// encode returns the request for n packed bytes from offset on.
func (p *plan) encode(h head, offset, n int) []byte {
	ranges, count, end := make([]byte, 0, 64), 0, 0
	for disp, length := range p.at.Type.Runs(offset, n) {
		start := p.at.Offset + disp
		ranges, count, end = appendRange(ranges, start-end, length), count+1, start+length
	}
	if p.op == reduce.PackedNoOp {
		n = 0
	}
	b := h.encode(binary.MaxVarintLen32 + len(ranges) + n + len(p.compare))
	b = append(binary.AppendVarint(b, int64(count)), ranges...)
	p.Origin.Pack(b[len(b):][:n], offset)
	return append(b[:len(b)+n], p.compare...)
}
