package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/match"
)

// sender is what travels ahead of a message.
type sender struct {
	caller
	data   signature
	tag    int // the program's, which the envelope of a partition is not
	ready  bool
	turn   turn   // zero unless the send is a blockingSend
	serial uint64 // 0 unless the send is delayed
	past   past
}

func (o *operation) noteForReceiver() []byte {
	var t turn
	if o.send != nil && !o.event.Comm.Spans() {
		t = o.send.turn
	}
	c, serial := o.checker, uint64(0)
	if e := o.event; e.Mode == comm.Standard && e.Partitions == 0 && c.delay(o) {
		serial = o.serial
	}
	c.mu.Lock()
	before := c.pastLocked()
	c.mu.Unlock()
	return make(writer, 0, 96).caller(o.caller).signature(signatureOf(o.event.Buf)).number(o.event.Tag).flag(o.event.Mode == comm.Ready).turn(t).
		word(serial).past(before)
}

func senderOf(note []byte) sender {
	r := reader{string(note)}
	return sender{r.caller(), r.signature(), r.number(), r.flag(), r.turn(), r.word(), r.past()}
}

func (s *sender) sideTo(rank int) string {
	return s.side(fmt.Sprintf("sends %v to rank %d with tag %d", s.data, rank, s.tag))
}

// Matched implements engine.Follower.
func (o *operation) Matched(envelope match.Key, size int, note []byte, expected bool) {
	o.mu.Lock()
	o.disarmLocked()
	o.mu.Unlock()
	if len(note) == 0 {
		o.checker.blur()
		return
	}
	c, e, s := o.checker, o.event, senderOf(note)
	if e.Comm.Spans() { // the sender's past is unknown, like that of all who have met another job
		s.rank = rankOf(c.process, partners(e.Comm)[envelope.Source])
	}
	c.mu.Lock()
	c.order.merge(s.past)
	c.mu.Unlock()
	if s.serial != 0 && e.Activity != comm.Probing {
		c.sayMet(s.rank, s.serial) // ahead of a chase, whose report would say less
	}
	switch {
	case s.ready && !expected && !e.Claimed && !o.spoiled():
		c.fail(finding{rule: notReady, sides: []string{s.sideTo(c.self), o.side("is posted after the message has arrived")}})
	case e.Activity == comm.Probing:
	case e.Buf.Type != nil && e.Buf.Type.Size() > 0 && !s.data.sameTypes(signatureOfFirst(e.Buf.Type, size)):
		c.fail(finding{rule: typeMismatch, sides: []string{s.sideTo(c.self), o.side(o.action())}})
	case s.turn != turn{} && o.after != nil:
		c.addWait(wait{s.caller, s.turn, o.after, o.caller})
	}
}

// findUnreceived reports the messages that have arrived, and that the program has not received.
func (c *checker) findUnreceived() {
	f, unread := finding{rule: unreceived}, c.engine.Unread()
	slices.SortFunc(unread, func(a, b engine.Unreceived) int {
		return cmp.Or(a.Peer-b.Peer, cmp.Compare(a.Envelope.Tag, b.Envelope.Tag), slices.Compare(a.Note, b.Note))
	})
	for _, m := range unread {
		if note := comm.NoteOf(m.Note, c.index); len(note) > 0 && !c.engine.Spoiled(m.Envelope.Context) {
			s := senderOf(note)
			s.rank = rankOf(c.process, m.Peer)
			f.sides = append(f.sides, s.sideTo(c.self))
		}
	}
	if f.sides != nil {
		c.fail(f)
	}
}
