//go:build linux && (amd64 || arm64)

package ofi

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tutti-mpi/tutti/internal/libfabric"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// recorder is a Sink that keeps the A of each frame.
type recorder struct {
	transport.Sink
	got []uint64
}

func (r *recorder) Deliver(_ int, h *transport.Header, _ []byte) bool {
	r.got = append(r.got, h.A)
	return h.A%3 != 0
}

// lifeline is one whose peer answers at each poll, unless it is stopped.
type lifeline struct {
	transport.Link
	link    *link
	stopped bool
	kinds   []uint8
}

func (l *lifeline) Push(f *transport.Frame) bool {
	l.kinds = append(l.kinds, f.Kind)
	return true
}

func (l *lifeline) poll() {
	if l.link.isAsked && !l.stopped {
		(*lifelineSink)(l.link.transport).Deliver(1, &transport.Header{Kind: answer}, nil)
	}
}

func stop(l *link) { l.lifeline.(*lifeline).stopped = true }

const cookie = 77

// offline returns a link to rank 1 that can only receive.
func offline(t *testing.T) (*link, *recorder) {
	sink := new(recorder)
	tr := &Transport{config: transport.FabricConfig{Size: 2}, endpoint: new(libfabric.Endpoint), cookie: cookie, links: map[int]*link{}, sink: sink, wake: func() {}}
	tr.inspection = time.AfterFunc(time.Hour, func() {})
	t.Cleanup(func() { tr.inspection.Stop() })
	l := tr.link(1)
	l.lifeline = &lifeline{link: l}
	return l, sink
}

func packet(h packetHeader, frames ...uint64) []byte {
	b := make([]byte, packetHeaderSize)
	h.encode(b)
	for _, a := range frames {
		b = transport.AppendHeader(b, &transport.Header{A: a})
	}
	return b
}

func data(number uint64) []byte {
	return packet(packetHeader{cookie, 1, uint16(number), 0, packetData}, 2*number, 2*number+1)
}

func TestPacketsAreDeliveredInOrder(t *testing.T) {
	l, sink := offline(t)
	random := rand.New(rand.NewPCG(1, 2))
	var want []uint64
	for first := 0; first < 70_000; { // past the wrapping of their numbers
		order := random.Perm(1 + random.IntN(window))
		for i, offset := range order {
			l.transport.receive(data(uint64(first + offset)))
			want = append(want, uint64(2*(first+i)), uint64(2*(first+i)+1))
		}
		first += len(order)
	}
	if !slices.Equal(sink.got, want) || l.failure != nil || len(l.early) > 0 {
		t.Errorf("got %d of %d frames, or in another order; failure %v, %d kept", len(sink.got), len(want), l.failure, len(l.early))
	}
}

func TestOvertakingAllocatesNothing(t *testing.T) {
	const rounds, burst = 100, 4
	l, sink := offline(t)
	var packets [][]byte
	for i := range (rounds + 1) * burst {
		packets = append(packets, data(uint64(i^(burst-1)))) // each burst in reverse
	}
	allocs := testing.AllocsPerRun(rounds, func() {
		sink.got = sink.got[:0]
		for _, p := range packets[:burst] {
			l.transport.receive(p)
		}
		packets = packets[burst:]
	})
	if allocs != 0 || len(sink.got) != 2*burst || !slices.IsSorted(sink.got) {
		t.Errorf("%v allocations for a burst, of which the last has delivered %v", allocs, sink.got)
	}
}

func TestStrangePackets(t *testing.T) {
	for name, c := range map[string]struct {
		packet []byte
		fails  bool
	}{
		"short":             {data(0)[:packetHeaderSize-1], false},
		"of another job":    {packet(packetHeader{cookie + 1, 1, 0, 0, packetData}, 5), false},
		"of no rank":        {packet(packetHeader{cookie, 2, 0, 0, packetData}, 5), false},
		"beyond its credit": {data(window), true},
		"part of a header":  {data(0)[:packetHeaderSize+3], true},
	} {
		l, sink := offline(t)
		if l.transport.receive(c.packet); len(sink.got) > 0 || (l.failure != nil) != c.fails {
			t.Errorf("%s: delivered %v, failure %v", name, sink.got, l.failure)
		}
	}
}

func TestAStaleReceiptGivesNoCreditBack(t *testing.T) {
	l, _ := offline(t)
	l.sent, l.confirmed = 5, 65530
	for _, received := range []uint16{3, 65533, 6} {
		if l.transport.receive(packet(packetHeader{cookie, 1, 0, received, packetReceipt})); l.confirmed != 3 {
			t.Errorf("after a receipt for %d, %d are confirmed", received, l.confirmed)
		}
	}
}

func TestInspections(t *testing.T) {
	probe := packet(packetHeader{cookie, 1, 1, 0, packetProbe})
	for name, c := range map[string]struct {
		prepare func(l *link)
		failure string
		again   bool
		owed    packetKind
	}{
		"a later packet shows a loss": {func(l *link) { l.transport.receive(data(1)) }, "lost a message", false, 0},
		"a probe shows a loss":        {func(l *link) { l.transport.receive(probe) }, "lost a message", false, packetReceipt},
		"a probe has overtaken":       {func(l *link) { l.transport.receive(probe); l.transport.receive(data(0)) }, "", false, packetReceipt},
		"no connection":               {func(l *link) { l.isRefused = true }, "not reached it", false, 0},
		"no answer to a greeting":     {func(l *link) { l.acquaintance = greeting }, "not reached it", false, packetProbe},
		"a cut":                       {func(l *link) { l.sent, l.pending = 1, 1 }, "not reached it", false, packetProbe},
		"a stopped peer":              {func(l *link) { l.isRefused, l.sent = true, 1; stop(l) }, "", true, packetProbe},
		"a stopped target":            {func(l *link) { l.isRefused, l.pending = true, 1; stop(l) }, "", true, 0},
	} {
		l, _ := offline(t)
		c.prepare(l)
		again, failure := true, ""
		for i := 0; i < 3*patienceTicks && again; i++ {
			l.lifeline.(*lifeline).poll()
			if again = l.inspect(); l.failure != nil && i < patienceTicks-1 {
				t.Fatalf("%s: failed after %d inspections", name, i+1)
			}
		}
		if l.failure != nil {
			failure = l.failure.Error()
		}
		if again != c.again || l.owed != c.owed || !strings.Contains(failure, c.failure) || (failure == "") != (c.failure == "") {
			t.Errorf("%s: again %v, owes %d, failure %q", name, again, l.owed, failure)
		}
	}
}

func TestALifelineHoldsOneQuestionAndOneAnswer(t *testing.T) {
	l, _ := offline(t)
	l.sent = 1
	for range 3 * patienceTicks {
		l.inspect()
	}
	(*lifelineSink)(l.transport).Deliver(1, &transport.Header{Kind: question}, nil)
	if got := l.lifeline.(*lifeline).kinds; !slices.Equal(got, []uint8{question, answer}) {
		t.Errorf("it has carried %v", got)
	}
}
