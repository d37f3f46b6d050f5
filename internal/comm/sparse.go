package comm

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/tutti-mpi/tutti/internal/coll"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/errs"
	"github.com/tutti-mpi/tutti/internal/match"
	"github.com/tutti-mpi/tutti/internal/option"
	"github.com/tutti-mpi/tutti/internal/sched"
)

// A sparse exchange is a nonblocking consensus (Hoefler, Siebert and Lumsdaine,
// 2010). Each entry is announced by a synchronous send of its size. A rank whose
// announcements have all matched enters a barrier, and listens until that ends:
// by then every announcement of every rank has matched.
// Cost: two messages an entry, and one barrier.

// The tags of one exchange, counted from its first.
const (
	sparseHeader = iota
	sparsePayload
	sparseBarrier
	sparseTags
)

// sparseHeaderSize holds a count of elements and one of bytes.
const sparseHeaderSize = 16

// SparseExchangeOf sends each slice of out to the rank that is its key, and returns those sent here, by sender.
func SparseExchangeOf[T any](c *Comm, call string, out map[int][]T) (map[int][]T, error) {
	elem, err := datatype.Of[T]()
	if err := cmp.Or(c.Check(), err); err != nil {
		return nil, c.Explain(call, err)
	}
	entries := make([]sparseEntry, 0, len(out))
	for dest, data := range out {
		if uint(dest) < uint(len(c.state.targets)) {
			buf, _ := option.Whole(data, elem)
			entries = append(entries, sparseEntry{dest, buf})
		} else if dest != ProcNull {
			return nil, c.Explain(call, c.badRank("destination", dest))
		}
	}
	in := map[int][]T{}
	x := &sparseExchange{comm: c, origin: c.Origin(call), elem: elem, place: func(source, count int) datatype.Buffer {
		in[source] = make([]T, count)
		buf, _ := option.Whole(in[source], elem)
		return buf
	}}
	if err := x.run(entries); err != nil {
		return nil, err
	}
	return in, nil
}

type sparseEntry struct {
	dest int
	buf  datatype.Buffer
}

type sparseExchange struct {
	comm     *Comm
	origin   engine.Origin
	gauges   Gauges
	firstTag uint64
	elem     *datatype.Type
	place    func(source, count int) datatype.Buffer // makes room for an entry

	header   [sparseHeaderSize]byte
	listener engine.Handle // receives into header
	payloads []engine.Handle
	failure  error // the first; it has revoked the communicator
	mismatch error // of element types, which does not stop the exchange
}

func (x *sparseExchange) run(entries []sparseEntry) error {
	s := x.comm.state
	barrier := sched.Once()
	if err := coll.Build(&barrier.Builder, &s.group, &coll.Call{Kind: coll.Barrier}); err != nil {
		barrier.Discard()
		return x.origin.Explain(err)
	}
	x.gauges = x.comm.Measure(x.origin.Call)
	defer x.gauges.End()
	x.firstTag = x.comm.takePlace() * sparseTags
	x.comm.address(barrier, laneSparse, x.firstTag+sparseBarrier)

	x.listen()
	for _, announcement := range x.send(entries) {
		x.listenUntil(announcement)
	}
	x.listenUntil(s.engine.Start(x.comm.operation(x.origin.Call, barrier), barrier))

	// The last announcement may have matched without having been read yet.
	_ = x.listener.Cancel() // only a task refuses
	if status := x.listener.Wait(); !status.Cancelled {
		x.accept(status)
	}
	for _, payload := range x.payloads {
		x.note(payload.Wait().Err)
	}
	return cmp.Or(x.failure, x.mismatch)
}

// op describes a message with one of the exchange's tags. Source is the sender's rank.
func (x *sparseExchange) op(tag uint64, source, peer int, buf datatype.Buffer) *engine.Op {
	key := match.Key{Context: x.comm.state.context + laneSparse, Source: int32(source), Tag: int32((x.firstTag + tag) & math.MaxInt32)}
	return &engine.Op{Origin: x.origin, Key: key, Peer: peer, Buf: buf}
}

// send starts all entries, and returns their announcements.
func (x *sparseExchange) send(entries []sparseEntry) []engine.Handle {
	s := x.comm.state
	headers := make([]byte, len(entries)*sparseHeaderSize)
	announcements := make([]engine.Handle, len(entries))
	for i, entry := range entries {
		header, peer := headers[i*sparseHeaderSize:][:sparseHeaderSize], s.targets[entry.dest]
		binary.LittleEndian.PutUint64(header, uint64(entry.buf.Count))
		binary.LittleEndian.PutUint64(header[8:], uint64(entry.buf.Size()))
		x.gauges.Moved(peer, entry.buf.Size(), true)
		announcements[i] = s.engine.Isend(x.op(sparseHeader, s.party.Rank, peer, datatype.Bytes(header)), true)
		if entry.buf.Size() > 0 {
			x.payloads = append(x.payloads, s.engine.Isend(x.op(sparsePayload, s.party.Rank, peer, entry.buf), false))
		}
	}
	return announcements
}

func (x *sparseExchange) listen() {
	x.listener = x.comm.state.engine.Irecv(x.op(sparseHeader, AnySource, engine.NoPeer, datatype.Bytes(x.header[:])))
}

// listenUntil accepts announcements until h completes, and sleeps between them.
func (x *sparseExchange) listenUntil(h engine.Handle) {
	for {
		var which int
		var status engine.Status
		engine.Collect([]engine.Handle{h, x.listener}, engine.Some{Block: true, Take: true, Limit: 1},
			func(i int, s engine.Status) { which, status = i, s })
		if which == 0 {
			x.note(status.Err)
			return
		}
		x.listener = engine.Handle{}
		x.accept(status)
		if x.failure == nil {
			x.listen()
		}
	}
}

// accept starts receiving the entry that the listener has heard of.
func (x *sparseExchange) accept(heard engine.Status) {
	x.note(heard.Err)
	if x.failure != nil {
		return
	}
	count, bytes := int(binary.LittleEndian.Uint64(x.header[:])), int(binary.LittleEndian.Uint64(x.header[8:]))
	x.gauges.Moved(x.comm.state.targets[heard.Source], bytes, false)
	var buf datatype.Buffer
	if count*x.elem.Size() == bytes {
		buf = x.place(heard.Source, count)
	} else {
		buf = datatype.Bytes(make([]byte, bytes))
		x.mismatch = x.origin.Explain(errs.New(errs.Type, "rank %d sent %d elements in %d bytes, and a %v has %d",
			heard.Source, count, bytes, x.elem, x.elem.Size()))
	}
	if s := x.comm.state; bytes > 0 {
		x.payloads = append(x.payloads, s.engine.Irecv(x.op(sparsePayload, heard.Source, s.targets[heard.Source], buf)))
	}
}

// note revokes the communicator at the first error. No rank knows who waits
// for it, so nothing less would release them all, or this rank's own operations.
func (x *sparseExchange) note(err error) {
	if err != nil && x.failure == nil {
		x.failure = err
		s := x.comm.state
		s.engine.Abandon(s.context, s.party.Peers(), err)
	}
}
