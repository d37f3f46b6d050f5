package shm

import (
	"slices"

	"github.com/tutti-mpi/tutti/internal/shmem"
	"github.com/tutti-mpi/tutti/internal/transport"
)

// A notice is a frame with no payload that two Bypasses exchange over the network. Each direction changes its way
// at a notice, which stands between two frames, so the frames stay in order. The leader starts each step, and the other answers:
//
//	leader          other
//	offer      ->
//	           <-   enter, or refuse
//	enter      ->
//	leave      ->
//	           <-   leave
type notice uint8

const (
	noNotice     notice = iota
	noticeOffer         // here is memory for our rings
	noticeRefuse        // I cannot map it
	noticeEnter         // my next frames are in the ring
	noticeLeave         // the ring has my last
	noticeBell          // you were asleep
)

const noticeFrame = transport.MaxKind

// A notice is the low byte of A. An offer also has there the count that shapes the rings,
// and the ticket's descriptor and process in 24 bits each. B is the ticket's token.
const (
	maxCrowd  = 1<<8 - 1
	maxNumber = 1<<24 - 1
)

func offerHeader(crowd int, t shmem.Ticket) transport.Header {
	a := uint64(noticeOffer) | uint64(crowd)<<8 | uint64(t.FD&maxNumber)<<16 | uint64(t.PID&maxNumber)<<40
	return transport.Header{Kind: noticeFrame, A: a, B: t.Token}
}

func parseOffer(h *transport.Header) (crowd int, t shmem.Ticket) {
	return int(h.A >> 8 & maxCrowd), shmem.Ticket{FD: int(h.A >> 16 & maxNumber), PID: int(h.A >> 40), Token: h.B}
}

type networkLink interface {
	transport.Batching
	transport.Mortal
}

// route is a Bypass's link. The network's limits hold on the rings too, so a program sees no change.
type route struct {
	networkLink
	bypass *Bypass
	peer   int

	tied, lost bool
	used       bool // a frame has gone, so a notice makes no new connection
	refused    bool // memory cannot be had

	loan          *shmem.Loan // the leader's, while it has rings
	rings         *Endpoint   // nil without memory
	ring          *link       // its one link
	reads, writes bool        // the peer's frames, and ours, take the rings

	inFrame bool             // the engine has begun a frame, so the way cannot change
	due     transport.Header // the next notice other than a bell, or zero; the steps allow only one
	bellDue bool
	owes    bool            // it is among the bypass's owing
	sending transport.Frame // the notice that the network has not yet taken whole, or zero
}

// Push implements transport.Link.
func (r *route) Push(f *transport.Frame) (done bool) {
	if r.owes && !r.inFrame && !r.flush() {
		return false
	}
	r.inFrame = true
	if r.writes {
		done = r.ring.Push(f)
	} else {
		done = r.networkLink.Push(f)
	}
	r.inFrame = !done && f.Begun
	if done && !r.used {
		r.used = true
		r.review()
	}
	if r.owes {
		r.flush()
	}
	return done
}

// review takes the leader's next step, if one is called for.
func (r *route) review() {
	switch {
	case r.loan != nil && r.writes && !r.tied && r.due.Kind == 0 && notice(r.sending.A) != noticeLeave:
		r.tell(noticeLeave)
	case r.rings == nil && r.tied && r.used && !r.refused && r.bypass.leads(r.peer):
		crowd := min(r.bypass.ties, maxCrowd)
		loan, err := shmem.Lend(pairSize(crowd))
		if r.refused = err != nil; r.refused {
			return
		}
		r.loan = loan
		r.adopt(loan.Mem, crowd, 0)
		r.due = offerHeader(crowd, loan.Ticket)
		r.flush()
	}
}

// hear acts on a notice, and reports whether that could come now.
func (r *route) hear(h *transport.Header) (valid bool) {
	leads := r.loan != nil
	switch n := notice(h.A); {
	case n == noticeBell:
	case n == noticeOffer && r.rings == nil:
		crowd, ticket := parseOffer(h)
		mem, err := shmem.Borrow(ticket, pairSize(crowd))
		if err != nil {
			r.tell(noticeRefuse)
			break
		}
		r.adopt(mem, crowd, 1)
		r.tell(noticeEnter)
	case n == noticeRefuse && leads && !r.reads:
		r.refused = true
		r.release()
	case n == noticeEnter && r.rings != nil && !r.reads:
		r.setReads(true)
		if leads {
			r.loan.Withdraw()
			r.tell(noticeEnter)
		}
	case n == noticeLeave && r.reads && leads != r.writes:
		r.stopReading()
		if leads {
			r.release()
			r.review()
		} else {
			r.tell(noticeLeave)
		}
	default:
		return false
	}
	return true
}

func (r *route) tell(n notice) {
	r.due = transport.Header{Kind: noticeFrame, A: uint64(n)}
	r.flush()
}

func (r *route) ringBell() {
	r.bellDue = true
	r.flush()
}

// flush reports whether it has sent all notices. The rest go when the network has room, or at the end of the frame.
func (r *route) flush() (done bool) {
	for !r.lost && r.nextNotice() && r.networkLink.Push(&r.sending) {
		sent := notice(r.sending.A)
		r.sending = transport.Frame{}
		r.told(sent)
	}
	done = r.sending.Kind == 0 && r.due.Kind == 0 && !r.bellDue
	if owes := !done && !r.lost; owes != r.owes {
		if r.owes = owes; owes {
			r.bypass.owing[r] = true
		} else {
			delete(r.bypass.owing, r)
		}
	}
	return done
}

// nextNotice reports whether sending holds one. A bell may go during a frame in the ring, which may need the peer to make room.
func (r *route) nextNotice() bool {
	switch {
	case r.sending.Kind != 0:
	case r.due.Kind != 0 && !r.inFrame:
		r.sending.Header, r.due, r.bellDue = r.due, transport.Header{}, false
	case r.bellDue && (r.writes || !r.inFrame):
		r.sending.Header, r.bellDue = transport.Header{Kind: noticeFrame, A: uint64(noticeBell)}, false
	default:
		return false
	}
	return true
}

// told follows a notice that has gone whole.
func (r *route) told(n notice) {
	switch n {
	case noticeEnter:
		r.writes = true
		r.review() // the tie may have ended meanwhile
	case noticeLeave:
		r.writes = false
		if r.loan == nil {
			r.release()
		}
	}
}

func (r *route) adopt(mem []byte, crowd, me int) {
	geometry := geometryFor(crowd)
	// An endpoint uses only the other member's number.
	r.rings = newEndpoint(&pair{mem: mem, geometry: geometry, bell: r.ringBell}, []int{r.peer, r.peer}, me)
	r.rings.geometry, r.rings.sink = geometry, r.bypass.sink
	r.ring = r.rings.link(1 - me)
	r.rings.watch(r.ring)
	r.rings.Arm() // as the engine may take it to be
	r.bypass.mapped = append(r.bypass.mapped, r)
}

// stopReading delivers what the peer has left in the ring.
func (r *route) stopReading() {
	for r.ring.ready() {
		r.rings.drain(r.ring)
	}
	r.setReads(false)
}

func (r *route) lose() {
	if r.reads {
		r.stopReading()
	}
	r.lost = true
	r.setTied(false)
	r.release()
	r.flush()
}

func (r *route) release() {
	if r.loan != nil {
		r.loan.Withdraw()
	}
	if r.rings != nil {
		_ = r.rings.Close() // it fails only for what is not mapped
		r.bypass.mapped = r.outOf(r.bypass.mapped)
	}
	r.loan, r.rings, r.ring, r.writes = nil, nil, nil, false
}

func (r *route) setTied(tied bool) {
	r.count(-1)
	r.tied = tied
	r.count(1)
}

func (r *route) setReads(reads bool) {
	r.count(-1)
	r.reads = reads
	r.count(1)
	if b := r.bypass; reads {
		b.reading = append(b.reading, r)
	} else {
		b.reading = r.outOf(b.reading)
	}
}

func (r *route) outOf(routes []*route) []*route {
	return slices.DeleteFunc(routes, func(other *route) bool { return other == r })
}

// count adds the route to the bypass's totals, or takes it out.
func (r *route) count(sign int) {
	if r.tied {
		r.bypass.ties += sign
	}
	if r.tied && !r.reads {
		r.bypass.slow += sign
	}
}
