package pmi

import (
	"fmt"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Phase is how far a rank has come in the protocol.
type Phase int

// The phases, in the order that a rank goes through them.
const (
	Silent    Phase = iota // has not called Init, and may be no MPI program at all
	Active                 // must not exit
	Finalized              // may exit, or call Init again
)

// maxStoredBytes bounds the keys and values of one rank.
const maxStoredBytes = 16 << 20

// Launcher is what a Server acts on.
type Launcher interface {
	// Reply sends rank one message, which has no newline yet.
	Reply(rank int, line string)
	// Abort says that rank asks to end the job with code.
	Abort(rank, code int)
	// Lost says that rank saw peer die.
	Lost(rank, peer int)
}

// Server answers the requests of one job. It does no I/O, so its ranks may be
// on any host, and it is not safe for concurrent use.
type Server struct {
	launcher Launcher
	space    string
	members  []member
	values   map[string]string
	waiting  int // ranks in the barrier
	around   Surroundings

	evict func(rank int) // nil unless the job outlives its ranks
	dead  []int
}

type member struct {
	appNum      int
	phase       Phase
	inBarrier   bool
	storedBytes int
	fate

	otherMPI         bool
	describes, asked bool
	description      []byte
	spawning         []byte // the pieces of a request so far
}

// NewServer returns the server of a job whose rank i runs program appNums[i].
// The name of its key-value space must be one word.
func NewServer(space string, appNums []int, launcher Launcher) *Server {
	s := &Server{launcher: launcher, space: space, members: make([]member, len(appNums))}
	for rank, appNum := range appNums {
		s.members[rank].appNum = appNum
	}
	s.values, s.around.Names = map[string]string{}, new(Table)
	s.SetHosts(make([]int, len(appNums)))
	return s
}

// Phase returns how far rank has come.
func (s *Server) Phase(rank int) Phase { return s.members[rank].phase }

// Greeted reports whether any rank has called Init.
func (s *Server) Greeted() bool {
	return slices.ContainsFunc(s.members, func(m member) bool { return m.phase != Silent })
}

// RunsOtherMPI reports whether rank has shown, early in its Init, that its client is not ours.
func (s *Server) RunsOtherMPI(rank int) bool { return s.members[rank].otherMPI }

// Awaits reports whether some rank is in a barrier that rank has not entered.
func (s *Server) Awaits(rank int) bool { return s.waiting > 0 && !s.members[rank].inBarrier }

// Handle serves one request. An error means that rank broke the protocol, and gets no reply.
func (s *Server) Handle(rank int, line string) error {
	request, err := parse(line)
	if err != nil || s.members[rank].dead {
		return err
	}
	reply := func(format string, args ...any) { s.launcher.Reply(rank, fmt.Sprintf(format, args...)) }
	switch request["cmd"] {
	case "init":
		if request["pmi_version"] != "1" {
			return errs.New(errs.Other, "PMI version %.20q is not served, only version 1", request["pmi_version"])
		}
		s.members[rank].phase = Active
		reply("cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0 %s=1 %s=%t %s=%t %s=%t",
			extensionField, surviveField, s.evict != nil, spawnedField, s.around.Parent != "", wideField, s.around.Wide)
	case "get_maxes":
		reply("cmd=maxes rc=0 kvsname_max=%d keylen_max=%d vallen_max=%d", maxName, maxKey, maxValue)
	case "state":
		return s.members[rank].addState(request["piece"])
	case "get_appnum":
		s.members[rank].describes = request[describeOffer] != ""
		s.members[rank].otherMPI = !s.members[rank].describes
		reply("cmd=appnum rc=0 appnum=%d", s.members[rank].appNum)
	case "get_universe_size":
		reply("cmd=universe_size rc=0 size=%d", max(len(s.members), s.around.Universe))
	case "get_my_kvsname":
		reply("cmd=my_kvsname rc=0 kvsname=%s", s.space)
	case "put":
		reply("cmd=put_result %s", s.put(rank, request["key"], request["value"]))
	case "get":
		reply("cmd=get_result %s", s.get(request["key"]))
	case "barrier_in":
		return s.enterBarrier(rank)
	case "finalize":
		s.members[rank].phase = Finalized
		reply("cmd=finalize_ack rc=0")
	case "abort":
		s.launcher.Abort(rank, request.number("exitcode", 1))
	case "lost":
		if peer := request.number("rank", -1); peer >= 0 && peer < len(s.members) && peer != rank {
			if s.launcher.Lost(rank, peer); s.accuse(rank, peer) {
				break
			}
		}
		reply(lostReply)
	case "watch":
		s.watch(rank)
	case "publish_name", "lookup_name", "unpublish_name":
		reply("%s", serveNames(s.around.Names, request))
	default:
		return s.handleFamily(rank, request)
	}
	return nil
}

func (s *Server) put(rank int, key, value string) (result string) {
	m := &s.members[rank]
	switch {
	case key == "" || len(key) > maxKey:
		return "rc=-1 msg=bad_key_length"
	case len(value) > maxValue:
		return "rc=-1 msg=value_too_long"
	case m.storedBytes+len(key)+len(value) > maxStoredBytes:
		return "rc=-1 msg=too_much_stored"
	}
	m.storedBytes += len(key) + len(value)
	s.values[key] = value
	return "rc=0"
}

func (s *Server) get(key string) (result string) {
	value, ok := s.values[key]
	if !ok {
		return "rc=-1 msg=key_not_found"
	}
	return "rc=0 value=" + value
}

func (s *Server) enterBarrier(rank int) error {
	if s.members[rank].inBarrier {
		return errs.New(errs.Other, "entered the PMI barrier twice")
	}
	s.members[rank].inBarrier = true
	s.waiting++
	s.openBarrier()
	return nil
}

// openBarrier lets the ranks go if all that live have entered.
func (s *Server) openBarrier() {
	if s.waiting+len(s.dead) < len(s.members) {
		return
	}
	s.waiting = 0
	for rank := range s.members {
		if m := &s.members[rank]; m.inBarrier {
			m.inBarrier = false
			s.launcher.Reply(rank, "cmd=barrier_out rc=0")
		}
	}
}
