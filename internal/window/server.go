package window

import (
	"sync"

	"github.com/tutti-mpi/tutti/internal/comm"
	"github.com/tutti-mpi/tutti/internal/datatype"
	"github.com/tutti-mpi/tutti/internal/engine"
	"github.com/tutti-mpi/tutti/internal/reduce"
)

// server answers for this rank's part of a served window. It reaches
// memory only through
// regions.find, so no request can touch what is not in the window.
type server struct {
	comm comm.Private

	mu      sync.Mutex // guards the rest, and makes each request atomic
	regions *regions
	atomics *atomics // nil unless the window has a device
	lock    lock
	refused map[int]bool // the peers that have had an access refused, and have not been told

	runs [][]byte // of the current request
	held []byte
}

func newServer(c comm.Private, all *regions) *server {
	return &server{comm: c, regions: all, lock: lock{new(lockState), make([]claim, c.Size())}, refused: map[int]bool{}}
}

func (s *server) answer(from int, request []byte) {
	h, rest, ok := decodeHead(request)
	if !ok || int(h.origin) >= s.comm.Size() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if h.kind >= askStopAtomics && s.atomics == nil {
		return
	}
	e := s.comm.Engine()
	message := func(data []byte) *engine.Op {
		return &engine.Op{Key: s.comm.ServiceKey(s.comm.Rank(), h.tag), Peer: from, Buf: datatype.Bytes(data)}
	}
	reply := []byte{granted}
	switch h.kind {
	case askUpdate:
		reply = s.update(h, rest)
		if h.flags&flagFetch == 0 {
			if reply[0] != granted {
				s.refused[from] = true
			}
			return
		}
	case askLongPut, askLongGet:
		mem := s.regions.find(rest.next(), rest.next())
		if mem == nil {
			reply[0] = outside
		}
		if h.kind == askLongGet {
			e.SendThen(message(mem), nil)
			break
		}
		data := message(mem)
		data.Key.Source = h.origin | fromOrigin
		e.RecvThen(data, func(error) { e.SendThen(message(reply), nil) })
		return
	case askLock, askHurry, askWithdraw:
		if !s.changeLock(h) {
			reply[0] = busy
		}
	case tellHandedOver:
		s.atomics.noteHandOver()
		return
	case askUnlock:
		s.changeLock(h)
		fallthrough
	default:
		if s.refused[from] {
			reply[0] = outside
			delete(s.refused, from)
		}
	}
	if h.kind == askStopAtomics {
		s.atomics.stop(func() { e.SendThen(message(reply), nil) })
		return
	}
	e.SendThen(message(reply), nil)
}

// changeLock tells the ranks whose turn has come, and reports whether the request has taken the lock at once.
func (s *server) changeLock(h head) (taken bool) {
	e := s.comm.Engine()
	taken = s.lock.change(h.kind, newClaim(int(h.origin), h.flags&flagExclusive != 0))
	for _, c := range s.lock.admit(nil, func(rank int) bool { return e.IsLost(s.comm.Peer(rank)) }) {
		e.SendThen(&engine.Op{Key: s.comm.MessageKey(tagGranted + s.comm.Rank()), Peer: s.comm.Peer(c.rank())}, nil)
	}
	return taken
}

// update changes all of a request's ranges or none, and returns the reply.
func (s *server) update(h head, rest body) (reply []byte) {
	size, found := s.findRuns(&rest)
	u := update{op: h.op, fetch: h.flags&flagFetch != 0}
	operands := 1
	if h.flags&flagCompare != 0 {
		operands, u.compare = 2, rest[len(rest)/2:]
	} else if h.op == reduce.PackedNoOp {
		operands = 0
	}
	if unit := h.op.Unit(); !found || unit == 0 || size%unit != 0 || len(rest) != operands*size {
		return []byte{outside}
	}
	reply = grantedReply
	held := s.runs[0]
	if len(s.runs) > 1 {
		s.held = s.held[:0]
		for _, run := range s.runs {
			s.held = append(s.held, run...)
		}
		held = s.held
	}
	if u.fetch {
		reply = append(append(make([]byte, 0, 1+size), granted), held...)
	}
	if u.change(held, rest) && len(s.runs) > 1 {
		for _, run := range s.runs {
			held = held[copy(run, held):]
		}
	}
	return reply
}

// grantedReply is never written.
var grantedReply = []byte{granted}

// findRuns sets s.runs to the ranges of a request, of which there is at least one.
func (s *server) findRuns(b *body) (size int, found bool) {
	s.runs = s.runs[:0]
	end := 0
	for range b.next() {
		start := end + b.next()
		run := s.regions.find(start, b.next())
		if size += len(run); run == nil || size > maxPiece {
			return 0, false
		}
		s.runs, end = append(s.runs, run), start+len(run)
	}
	return size, size > 0
}
