package fakenet

import (
	"errors"
	"slices"

	"github.com/tutti-mpi/tutti/internal/transport"
)

type link struct {
	from, to *endpoint
	begun    *transport.Header // of the frame that must be pushed next, or nil
}

func (l *link) EagerLimit() int { return l.from.net.config.EagerLimit }

func (l *link) Push(f *transport.Frame) bool {
	defer l.from.enter("Push")()
	n, p := l.from.net, &l.to.in[l.from.rank]
	if f.Begun != (l.begun != nil) || f.Begun && f.Header != *l.begun {
		n.breach(l.from.rank, "does not push a frame from its start to its end")
	}
	if l.from.promised == l {
		l.from.promised = nil
	}
	for !l.from.dead {
		room := n.config.Room - p.used - 1
		if room < 1 {
			p.starved = true
			break
		}
		size := min(f.Size-f.Sent, room)
		if size > 1 && n.random.IntN(3) == 0 {
			size = 1 + n.random.IntN(size)
		}
		c := piece{header: f.Header, data: make([]byte, size), first: !f.Begun, last: f.Sent+size == f.Size}
		if size > 0 {
			f.Body.Pack(c.data, f.Offset+f.Sent)
		}
		p.pieces = append(p.pieces, c)
		p.used += size + 1
		f.Begun, f.Sent, l.begun = true, f.Sent+size, &c.header
		l.to.ring()
		if c.last {
			if l.begun = nil; f.Followed {
				l.from.promised = l
			}
			return true
		}
	}
	return false
}

type batchingLink struct{ *link }

func (l batchingLink) BatchLimit() int { return l.EagerLimit() / 2 }

type directLink struct{ *link }

var errRefused = errors.New("the copy is refused")

func (l directLink) Expose(mem []byte) transport.Region {
	defer l.from.enter("Expose")()
	n := l.from.net
	n.regions = append(n.regions, mem)
	return transport.Region{Address: uint64(len(n.regions))}
}

func (l directLink) Read(dst []byte, from transport.Region, offset int) error {
	return l.reach(from, func(mem []byte) { copy(dst, mem[offset:][:len(dst)]) })
}

func (l directLink) Write(src []byte, to transport.Region, offset int) error {
	return l.reach(to, func(mem []byte) { copy(mem[offset:][:len(src)], src) })
}

func (l directLink) reach(r transport.Region, use func(mem []byte)) error {
	defer l.from.enter("a copy")()
	n := l.from.net
	if l.from.dead || l.to.dead || n.random.Float64() < n.config.Refusals {
		return errRefused
	}
	use(slices.Clip(n.regions[r.Address-1]))
	return nil
}

func (l directLink) Offer(id uint64) (ticket int) {
	defer l.from.enter("Offer")()
	tickets := l.from.in[l.to.rank].tickets[:]
	free := slices.Index(tickets, 0)
	if free >= 0 {
		tickets[free] = id
	}
	return free + 1
}

func (l directLink) Retract(ticket int, id uint64) bool {
	return l.take(&l.from.in[l.to.rank].tickets[ticket-1], id)
}

func (l directLink) Accept(ticket int, id uint64) bool {
	return l.take(&l.to.in[l.from.rank].tickets[ticket-1], id)
}

func (l directLink) take(ticket *uint64, id uint64) bool {
	defer l.from.enter("for a ticket")()
	if *ticket != id {
		return false
	}
	*ticket = 0
	return true
}
