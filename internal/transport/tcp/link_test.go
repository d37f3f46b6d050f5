package tcp

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// pipe is a stream that reads what it has written, in pieces, with a "later" after each.
type pipe struct {
	data     []byte
	first    int // bytes before the first pause
	piece    int // and between the others
	paused   bool
	discards bool
	full     bool
	writeErr error
}

// allow returns how many of n bytes may pass now.
func (p *pipe) allow(n int) int {
	switch {
	case p.first > 0:
		n = min(n, p.first)
		p.first -= n
		return n
	case !p.paused:
		p.paused = true
		return 0
	}
	p.paused = false
	return min(n, p.piece)
}

func (p *pipe) read(into []byte) (int, bool, error) {
	n := copy(into, p.data[:p.allow(min(len(p.data), len(into)))])
	p.data = p.data[n:]
	return n, n == 0, nil
}

func (p *pipe) write(head, body []byte) (int, error) {
	if p.full {
		return 0, nil
	}
	if p.discards {
		return len(head) + len(body), p.writeErr
	}
	n := p.allow(len(head) + len(body))
	p.data = append(append(p.data, head[:min(n, len(head))]...), body[:max(n-len(head), 0)]...)
	return n, nil
}

func (*pipe) flush() (bool, error) { return true, nil }
func (*pipe) socket() *socket      { return new(socket) }
func (*pipe) close()               {}

// offline returns a transport with no network, whose peers from 1 on are the pipes.
func offline(pipes ...*pipe) *Transport {
	t := &Transport{config: Config{Size: 1 + len(pipes)}, links: map[int]*link{}, poller: must(newPoller()), wake: func() {}, open: len(pipes)}
	for i, p := range pipes {
		l := t.link(1 + i)
		l.stream, l.in = p, make([]byte, 0, bufferSize)
	}
	return t
}

func release(t *Transport) { _ = errors.Join(t.poller.stop(), t.poller.close()) }

// recorder is a sink that writes the frames down again, less what is past its room.
type recorder struct {
	room    int
	pauses  bool
	frames  []byte
	landing []byte
	lost    []int
	onFrame func()
}

func (r *recorder) Deliver(peer int, h *transport.Header, payload []byte) bool {
	landing := r.Begin(peer, h)
	landing.Fill(payload)
	return r.End(peer)
}

func (r *recorder) Begin(_ int, h *transport.Header) transport.Landing {
	r.frames, r.landing = transport.AppendHeader(r.frames, h), make([]byte, min(h.Size, r.room))
	return transport.Landing{Buf: datatype.Bytes(r.landing), Room: len(r.landing)}
}

func (r *recorder) End(int) bool {
	if r.frames = append(r.frames, r.landing...); r.onFrame != nil {
		r.onFrame()
	}
	return !r.pauses
}

func (r *recorder) Lost(peer int, _ error) { r.lost = append(r.lost, peer) }

// roundTrip pushes frames of these sizes through a pipe.
func roundTrip(t *testing.T, payload []byte, sizes []int, sink *recorder, first, piece int) {
	p := &pipe{first: first, piece: piece}
	tr := offline(p)
	defer release(tr)
	tr.sink = sink
	var want []byte
	for i, size := range sizes {
		f := transport.Frame{Header: transport.Header{Kind: uint8(i), A: ^uint64(i), B: 1 << 63, Size: size}, Body: datatype.Bytes(payload), Offset: i}
		want = append(transport.AppendHeader(want, &f.Header), payload[i:][:min(size, sink.room)]...)
		for done := false; !done; {
			done = tr.link(1).Push(&f)
		}
	}
	p.first, p.paused = first, false
	for more := true; more || len(p.data) > 0; {
		_, more = tr.link(1).receive()
	}
	if !bytes.Equal(sink.frames, want) {
		t.Fatalf("frames of %v bytes, with room for %d, arrived changed", sizes, sink.room)
	}
}

func TestFramesSurviveEveryCut(t *testing.T) {
	payload := noise(2*minVectored, 1)
	sizes := []int{0, 1, 40, minVectored + 40, 0, 3}
	for cut := 1; cut < 6*transport.HeaderSize+minVectored+84; cut++ {
		roundTrip(t, payload, sizes, &recorder{room: transport.MaxFrame, pauses: cut%2 == 0}, cut, transport.MaxFrame)
	}
}

func TestFramesSurviveAnyPace(t *testing.T) {
	payload := noise(3*bufferSize, 1)
	sizes := []int{0, minVectored - 1, minVectored, bufferSize - transport.HeaderSize, 1, bufferSize, 2*bufferSize + 1, 0}
	for _, piece := range []int{1, 2, transport.HeaderSize - 1, transport.HeaderSize, transport.HeaderSize + 1, 1000, minVectored, bufferSize - 1, bufferSize, 1 << 20} {
		for i, room := range []int{0, 5, minVectored + 1, transport.MaxFrame} {
			roundTrip(t, payload, sizes, &recorder{room: room, pauses: i%2 == 0}, piece, piece)
		}
	}
}

func TestSocketsTakePieces(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, secure bool) {
		for piece, size := range map[int]int{1: 300, 509: 2*eagerLimit + 1, 64 << 10: 9<<20 + 1} {
			nodes := newJob(2, secure)
			nodes[0].routes[1] = []netip.AddrPort{relay(t, nodes[1].address, piece, func([]byte) {})}
			start(t, nodes...)
			data := noise(size, 1)
			pass(t, nodes[0], nodes[1], data)
			pass(t, nodes[1], nodes[0], data)
		}
	})
}

func TestAPushThatFailsDuringPollIsReported(t *testing.T) {
	tr := offline(&pipe{data: frame(0, 0, 0, nil), first: transport.HeaderSize}, &pipe{discards: true, writeErr: errOver})
	defer release(tr)
	sink := &recorder{onFrame: func() { tr.link(2).Push(new(transport.Frame)) }}
	tr.sink = sink
	tr.markReady(tr.link(1))
	tr.Poll(1)
	if tr.Poll(1); !slices.Equal(sink.lost, []int{2}) {
		t.Errorf("lost %v, want peer 2", sink.lost)
	}
}

// replay gives an engine the frames of an offline transport's first pipe, once it is open.
type replay struct {
	*Transport
	pipe       *pipe
	stalls     bool // the peer reads nothing until it has said everything
	open, done chan struct{}
}

func (r *replay) Attach(sink transport.Sink, wake func()) { r.sink, r.wake = sink, wake }
func (*replay) Arm()                                      {}
func (*replay) Close() error                              { return nil }

func (r *replay) Poll(int) bool {
	select {
	case <-r.open:
	default:
		return false
	}
	l := r.link(1)
	r.pipe.full = r.stalls
	if _, more := l.receive(); !more && (l.stream == nil || len(r.pipe.data) == 0) {
		r.open, r.pipe.full = nil, false
		close(r.done)
	}
	return true
}

func words(values ...uint64) []byte { return must(binary.Append(nil, binary.LittleEndian, values)) }

// FuzzFrames lets a peer that knows the secret say anything to an engine with operations pending.
func FuzzFrames(f *testing.F) {
	const (
		eager, offer, pull, data, moved, withdraw, withdrawn, throttle, revoke, echo, request = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10

		fromPeer = 1 << 32
		margin   = 64
	)
	sizes := []int{0, 16, minVectored + 16}
	for index := range uint64(5) {
		for _, id := range []uint64{index, index | 1<<28} { // a stale id, and a pending request's
			tag := fromPeer | index
			f.Add(frame(eager, 0, tag, noise(20, 1)), uint16(index))
			f.Add(slices.Concat(frame(offer, 0, tag, words(9, 0, 16, 0, 0)), frame(data, id, 0, noise(8, 1)), frame(data, id, 9, noise(8, 2))), uint16(7))
			f.Add(slices.Concat(frame(pull, id, 0, words(9, 0, 8, 0, 0)), frame(moved, id, 8, nil), frame(withdrawn, id, 1, nil)), uint16(99))
		}
	}
	f.Add(append(transport.AppendHeader(nil, &transport.Header{B: fromPeer | 2, Size: 2 * minVectored}), make([]byte, 2*minVectored)...), uint16(999))
	f.Add(slices.Concat(frame(offer, 0, fromPeer|9, words(9, 0, 1<<40, 0, 0)), frame(withdraw, 0, fromPeer|9, words(9, 0, 0, 0, 0))), uint16(0))
	f.Add(slices.Concat(frame(throttle, 1, 0, nil), frame(echo, 5, 0, nil), frame(request, 64, 0, noise(50, 1)), frame(revoke, 0, 0, nil)), uint16(30))
	f.Add(transport.AppendHeader(nil, &transport.Header{Size: transport.MaxFrame + 1}), uint16(0))
	f.Add(slices.Concat(frame(eager, 0, 1<<64-1, nil), frame(eager, 0, 1<<33-1, nil), frame(offer, 0, 1<<64-1, words(9, 0, 8, 0, 0))), uint16(0))
	f.Add(slices.Concat(frame(pull, 1<<28|3, 0, words(9, 0, 16, 0, 0)), frame(moved, 1<<28|3, 16, nil)), uint16(99))
	f.Fuzz(func(t *testing.T, input []byte, piece uint16) {
		open := make(chan struct{})
		p := &pipe{data: input, piece: 1 + int(piece), discards: true}
		r := &replay{offline(p), p, piece%2 == 1, open, make(chan struct{})}
		defer release(r.Transport)
		e := newEngine(0, r)
		// The receives lie between margins, and the sends after them. Only the first may change.
		memory := bytes.Repeat([]byte{0xa5}, 4*minVectored)
		want, at := slices.Clone(memory), margin
		var receives [][2]int
		var handles []engine.Handle
		for tag, size := range sizes {
			handles = append(handles, e.Irecv(operation(1, 1, tag, memory[at:at+size])))
			receives, at = append(receives, [2]int{at, at + size}), at+size+margin
		}
		for _, size := range sizes[1:] {
			handles = append(handles, e.Isend(operation(0, 1, 0, memory[at:at+size]), true))
		}
		close(open)
		r.wake()
		<-r.done
		if err := e.Close(errOver); err != nil {
			t.Fatal(err)
		}
		for _, h := range handles {
			_ = wait(t, h)
		}
		for _, span := range receives {
			copy(want[span[0]:span[1]], memory[span[0]:])
		}
		if !bytes.Equal(memory, want) {
			t.Fatal("memory outside the receives was written")
		}
	})
}
