package engine_test

import (
	"context"
	"slices"
	"testing"

	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
)

// model is the matching of rank 0, as two lists. Each step lets its envelope arrive, so
// that it has one right outcome, while the data of earlier ones may still be moving.
type model struct {
	*world
	unexpected, posted []*operation
	matches            [][2]*operation // a send and its receive, not yet checked
	revoked            map[uint64]bool
	buffers            []*engine.SendBuffer
}

type operation struct {
	*engine.Op
	handle      engine.Handle // null if nobody waits for it
	endContext  func()        // nil if it has none
	synchronous bool
	data        []byte // of a send
}

func TestMatchingFollowsTheModel(t *testing.T) {
	for name, budget := range map[string]int{"roomy": 1 << 20, "throttled": 600} {
		t.Run(name, func(t *testing.T) {
			worlds(t, 12, 3, runModel, func(c *engine.Config) { c.Budget = budget })
		})
	}
}

func runModel(w *world) {
	m := &model{world: w, revoked: map[uint64]bool{}}
	for _, r := range w.ranks {
		m.buffers = append(m.buffers, r.NewSendBuffer(engine.Automatic))
	}
	for step := 0; step < 200 && !w.Failed(); step++ {
		pick(w.Rand, m.send, m.send, m.send, m.send, m.receive, m.receive, m.receive, m.receiveInFlight, m.probe, m.claim, m.cancelSend, m.cancelReceive, m.check)()
		if step == 160 {
			m.revoke()
		}
	}
	m.check()
	w.same(len(w.ranks[0].Unreceived()), len(m.unexpected))
}

func (m *model) newOperation(op *engine.Op, data []byte) *operation {
	o := &operation{Op: op, data: data}
	if len(data) < long && m.IntN(3) == 0 {
		op.Buf = withHoles(data)
	}
	if m.IntN(3) == 0 {
		op.Ctx, o.endContext = context.WithCancel(m.Context())
	}
	return o
}

func (m *model) size() int {
	return pick(m.Rand, 0, 1, short, short, 100, eagerLimit, eagerLimit+1, 5000, long)
}

func (m *model) wait(h engine.Handle) engine.Status { return pick(m.Rand, waits...)(h) }

func (m *model) send() {
	r, data := pick(m.Rand, m.ranks...), pattern(m.Int(), m.size())
	s := m.newOperation(r.to(0, pick[uint64](m.Rand, first, second), m.IntN(3), data), data)
	mode := m.IntN(5)
	s.synchronous, s.SharesResult = mode == 0, mode == 1
	switch {
	case m.revoked[s.Key.Context]:
		m.is(r.Send(s.Op, s.synchronous), errs.Revoked)
		return
	case mode == 2:
		s.Ctx, s.endContext = nil, nil
		m.is(m.buffers[r.Self()].Send(s.Op), nil)
		s.data = slices.Clone(data)
		s.Buf.Unpack(make([]byte, len(data)), 0)
	case mode == 3:
		s.Ctx, s.endContext = nil, nil
		r.Isend(s.Op, false).Free()
	default:
		s.handle = r.Isend(s.Op, s.synchronous)
	}
	r.Echo()
	m.arrive(s)
}

func (m *model) arrive(s *operation) {
	i := slices.IndexFunc(m.posted, func(o *operation) bool { return o.Key.Accepts(s.Key) })
	if i < 0 {
		m.unexpected = append(m.unexpected, s)
		return
	}
	m.matches = append(m.matches, [2]*operation{s, m.posted[i]})
	m.posted = slices.Delete(m.posted, i, i+1)
}

func (m *model) newReceive() *operation {
	room := make([]byte, pick(m.Rand, m.size(), long))
	source, tag := pick(m.Rand, 0, 1, 2, match.AnySource, match.AnySource), pick(m.Rand, 0, 1, 2, match.AnyTag)
	return m.newOperation(m.ranks[0].from(source, pick[uint64](m.Rand, first, second), tag, room), room)
}

// find returns the place of the oldest message that a pattern accepts, or -1.
func (m *model) find(pattern match.Key) int {
	return slices.IndexFunc(m.unexpected, func(s *operation) bool { return pattern.Accepts(s.Key) })
}

// found returns the place of the message that has been found. Any source may have its turn, but only with its oldest.
func (m *model) found(pattern match.Key, status engine.Status) int {
	if pattern.Source == match.AnySource {
		pattern.Source = int32(status.Source)
	}
	i := m.find(pattern)
	if i < 0 {
		m.Fatalf("%+v has found %+v, which nobody has sent", pattern, status)
	}
	return i
}

func (m *model) take(i int) *operation {
	s := m.unexpected[i]
	m.unexpected = slices.Delete(m.unexpected, i, i+1)
	return s
}

func (m *model) receive() {
	o, r := m.newReceive(), m.ranks[0]
	switch {
	case m.revoked[o.Key.Context]:
		m.is(r.recv(o.Op).Err, errs.Revoked)
	case m.find(o.Key) < 0:
		o.handle = r.Irecv(o.Op)
		m.posted = append(m.posted, o)
	case o.Peer != engine.NoPeer:
		o.handle = r.Irecv(o.Op)
		m.matches = append(m.matches, [2]*operation{m.take(m.find(o.Key)), o})
	default:
		status := r.recv(o.Op)
		m.checkMatch(m.take(m.found(o.Key, status)), o, status)
	}
}

// receiveInFlight blocks while messages are on their way, which earlier receives must get first.
func (m *model) receiveInFlight() {
	o, r := m.newReceive(), m.ranks[1+m.IntN(2)]
	if o.Peer > 0 {
		r = m.ranks[o.Peer]
	}
	if o.Peer == 0 || m.revoked[o.Key.Context] || m.find(o.Key) >= 0 {
		return
	}
	resume := m.net.Hold(r.Self(), 0)
	for m.find(o.Key) < 0 {
		data := pattern(m.Int(), pick(m.Rand, short, short, m.size()))
		s := m.newOperation(r.to(0, o.Key.Context, m.IntN(3), data), data)
		s.handle = r.Isend(s.Op, false)
		m.arrive(s)
	}
	resume()
	m.checkMatch(m.take(m.find(o.Key)), o, m.ranks[0].recv(o.Op))
}

func (m *model) probe() {
	o := m.newReceive()
	there := m.find(o.Key) >= 0
	var status engine.Status
	m.same(m.ranks[0].Probe(o.Op, there && m.IntN(2) == 0, &status), there)
	m.same(status.Err != nil, m.revoked[o.Key.Context])
	if there {
		s := m.unexpected[m.found(o.Key, status)]
		m.same(status, s.statusFor(len(s.data)))
	}
}

func (m *model) claim() {
	o := m.newReceive()
	there := m.find(o.Key) >= 0
	message, status := m.ranks[0].Claim(o.Op, there && m.IntN(2) == 0)
	m.same(message != nil, there)
	m.same(status.Err != nil, m.revoked[o.Key.Context])
	if message == nil {
		return
	}
	s := m.take(m.found(o.Key, status))
	m.same(status, s.statusFor(len(s.data)))
	m.is(s.handle.Cancel(), nil) // too late
	o.handle = message.Receive(o.Op)
	m.is(message.Receive(o.Op).Wait().Err, errs.Request)
	m.matches = append(m.matches, [2]*operation{s, o})
}

// withdraw asks for an operation back, and reports whether it came.
func (m *model) withdraw(o *operation) bool {
	var want error
	if o.endContext != nil {
		o.endContext()
		want = context.Canceled
	} else {
		m.is(o.handle.Cancel(), nil)
	}
	status := m.wait(o.handle)
	if !status.Cancelled {
		want = nil
	}
	m.is(status.Err, want)
	o.handle = engine.Handle{}
	return status.Cancelled
}

func (m *model) cancelSend() {
	if len(m.unexpected) == 0 {
		return
	}
	i := m.IntN(len(m.unexpected))
	s := m.unexpected[i]
	waited := s.handle.Pending()
	m.same(m.withdraw(s), waited)
	if waited {
		m.take(i)
	}
}

func (m *model) cancelReceive() {
	if len(m.posted) > 0 {
		i := m.IntN(len(m.posted))
		m.same(m.withdraw(m.posted[i]), true)
		m.posted = slices.Delete(m.posted, i, i+1)
	}
}

// revoke fails what has not matched on one context, and nothing else.
func (m *model) revoke() {
	waiting := slices.DeleteFunc(slices.Concat(m.posted, m.unexpected), func(o *operation) bool {
		return o.Key.Context != second || !o.handle.Pending()
	})
	r := pick(m.Rand, m.ranks...)
	r.Revoke(second, m.everyone)
	r.Echo()
	for _, o := range waiting {
		m.is(m.wait(o.handle).Err, errs.Revoked)
	}
	onSecond := func(o *operation) bool { return o.Key.Context == second }
	m.posted, m.unexpected = slices.DeleteFunc(m.posted, onSecond), slices.DeleteFunc(m.unexpected, onSecond)
	m.revoked[second] = true
	m.each(func(r *rank) { m.same([2]bool{r.Revoked(first), r.Revoked(second)}, [2]bool{false, true}) })
}

func (m *model) check() {
	for _, pair := range m.matches {
		if m.IntN(4) == 0 { // too late
			m.is(pair[1].handle.Cancel(), nil)
		}
		m.checkMatch(pair[0], pair[1], m.wait(pair[1].handle))
	}
	m.matches = nil
	for _, o := range m.posted {
		m.isPending(o.handle)
	}
	for _, s := range m.unexpected {
		if s.synchronous {
			m.isPending(s.handle)
		}
	}
}

func (m *model) checkMatch(send, receive *operation, status engine.Status) {
	n := min(len(send.data), receive.Buf.Size())
	if n < len(send.data) {
		m.is(status.Err, errs.Truncate)
		status.Err = nil
	}
	m.same(status, send.statusFor(n))
	want := make([]byte, receive.Buf.Size())
	copy(want, send.data)
	m.sameBytes(packed(receive.Buf), want)
	if send.handle != (engine.Handle{}) {
		m.same(m.wait(send.handle), engine.Empty())
	}
}

func (o *operation) statusFor(bytes int) engine.Status {
	return engine.Status{Source: int(o.Key.Source), Tag: int(o.Key.Tag), Count: bytes, Bytes: bytes}
}
