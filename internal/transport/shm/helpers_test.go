package shm

import (
	"bytes"
	"math/rand/v2"
	"runtime/debug"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// rank is an endpoint and its sink, which checks each frame against frameOf.
type rank struct {
	*Endpoint
	t     *testing.T
	self  int
	woken chan struct{}
	got   map[int]int // frames, by peer
	lost  map[int]int // how many had come by then
	// The frames that are arriving in pieces, by peer.
	heads  map[int]transport.Header
	bodies map[int][]byte
}

// media makes connected endpoints in each way that the system has.
var media = map[string]func(t *testing.T, members []int) []*Endpoint{
	"heap": func(_ *testing.T, members []int) []*Endpoint { return InProcess(members) },
}

// onMedia runs a test on each. The peer number of ranks[i] is 2i+1.
func onMedia(t *testing.T, size int, test func(*testing.T, []*rank)) {
	for name, connect := range media {
		t.Run(name, func(t *testing.T) { test(t, attach(t, connect(t, oddNumbers(size)))) })
	}
}

func oddNumbers(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, 2*i+1)
	}
	return numbers
}

func attach(t *testing.T, endpoints []*Endpoint) (ranks []*rank) {
	watchdog := time.AfterFunc(time.Minute, func() {
		debug.SetTraceback("all")
		panic(t.Name() + " hangs")
	})
	t.Cleanup(func() { watchdog.Stop() })
	for i, e := range endpoints {
		r := &rank{
			Endpoint: e, t: t, self: 2*i + 1, woken: make(chan struct{}, 1),
			got: map[int]int{}, lost: map[int]int{}, heads: map[int]transport.Header{}, bodies: map[int][]byte{},
		}
		e.Attach(r, func() {
			select {
			case r.woken <- struct{}{}:
			default:
			}
		})
		t.Cleanup(r.close)
		ranks = append(ranks, r)
	}
	return ranks
}

func (r *rank) close() {
	if r.Endpoint == nil {
		return
	}
	if err := r.Close(); err != nil {
		r.t.Error(err)
	}
	r.Endpoint = nil
}

var noise = func() []byte {
	data := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}()

// frameOf returns the nth frame that a peer sends another. Its payload starts at its own place in the noise.
func frameOf(from, n, size int) *transport.Frame {
	return &transport.Frame{
		Header: transport.Header{Kind: uint8(n % (transport.MaxKind + 1)), A: ^uint64(n), B: uint64(size)<<32 | uint64(from), Size: size},
		Body:   datatype.Bytes(noise), Offset: (n*131 + from) % 4096,
	}
}

func (r *rank) Deliver(peer int, h *transport.Header, payload []byte) (more bool) {
	n := r.got[peer]
	r.got[peer]++
	want := frameOf(peer, n, len(payload))
	if *h != want.Header || !bytes.Equal(payload, noise[want.Offset:][:want.Size]) {
		r.t.Errorf("frame %d from %d is %+v with %.8x, want %+v with %.8x", n, peer, *h, payload, want.Header, noise[want.Offset:])
	}
	return n%7 != 0
}

func (r *rank) Begin(peer int, h *transport.Header) transport.Landing {
	r.heads[peer], r.bodies[peer] = *h, make([]byte, h.Size)
	return transport.Landing{Buf: datatype.Bytes(r.bodies[peer]), Room: h.Size}
}

func (r *rank) End(peer int) (more bool) { return r.Deliver(peer, new(r.heads[peer]), r.bodies[peer]) }
func (r *rank) Lost(peer int, _ error)   { r.lost[peer] = r.got[peer] }

// sleepUntil polls, and sleeps as soon as the contract allows. So a lost wake-up is a hang.
func (r *rank) sleepUntil(done func() bool) {
	for !done() {
		if r.Poll(100) {
			continue
		}
		r.Arm()
		if done() {
			break
		}
		if !r.Poll(1) {
			<-r.woken
		}
		r.Disarm()
	}
	r.Disarm()
}

func (r *rank) send(to *rank, n, size int) {
	link, f := r.Link(to.self), frameOf(r.self, n, size)
	r.sleepUntil(func() bool { return link.Push(f) })
}

func (r *rank) await(from *rank, frames int) {
	r.sleepUntil(func() bool { return r.got[from.self] >= frames })
}
