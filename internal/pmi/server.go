package pmi

import (
	"fmt"
	"slices"
	"strings"
	"time"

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

// bulletinBytes is about how many keys and values go into one bulletin.
const bulletinBytes = 16 << 20

// Launcher is what a Server acts on.
type Launcher interface {
	// Reply sends rank one message, which has no newline yet.
	Reply(rank int, line string)
	// Abort says that rank asks to end the job with code.
	Abort(rank, code int)
	// Lost says that rank saw peer die.
	Lost(rank, peer int)
}

// Server keeps the state of one job, and answers what a [Deputy] cannot. It does
// no I/O, so its ranks may be on any host, and it is not safe for concurrent use.
type Server struct {
	launcher Launcher
	space    string
	mapping  string
	appNums  []int
	members  []member
	deputy   *Deputy  // of the ranks that have no other
	fresh    []string // the keys and values put since the last barrier, in turns
	waiting  int      // ranks in the barrier
	watching bool     // they have entered it through Watch
	meeting  *meeting
	around   Surroundings

	evict func(rank int) // nil unless the job outlives its ranks
	dead  int
	pulse time.Duration // see AskForPulses
}

type member struct {
	phase     Phase
	inBarrier bool
	fate

	otherMPI, fromC  bool
	describes, asked bool
	description      []byte
	spawning         []byte // the pieces of a request so far
	profile          []byte // likewise
}

// NewServer returns the server of a job whose rank i runs program appNums[i].
// The name of its key-value space must be one word.
func NewServer(space string, appNums []int, launcher Launcher) *Server {
	s := &Server{launcher: launcher, space: space, members: make([]member, len(appNums))}
	s.deputy = NewDeputy(Brief{}, func(rank int, line string) { launcher.Reply(rank, line) })
	s.appNums, s.around.Names = appNums, new(Table)
	s.SetHosts(make([]int, len(appNums)))
	return s
}

// Brief returns what a deputy needs. It holds once SetHosts, Surround and Survive have been called.
func (s *Server) Brief() Brief { return s.deputy.brief }

func (s *Server) updateBrief() {
	s.deputy.brief = Brief{
		Greeting: fmt.Sprintf("cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0 %s=1 %s=true %s=%t %s=%t %s=%t",
			extensionField, meetField, surviveField, s.evict != nil, spawnedField, s.around.Parent != "", wideField, s.around.Wide),
		Universe: fmt.Sprint("cmd=universe_size rc=0 size=", max(len(s.members), s.around.Universe)),
		Space:    "cmd=my_kvsname rc=0 kvsname=" + s.space,
		Mapping:  s.mapping,
	}
	if s.pulse > 0 {
		s.deputy.brief.Greeting += fmt.Sprintf(" %s=%d", pulseField, s.pulse.Milliseconds())
	}
	if len(s.around.Profiles) > 0 {
		s.deputy.brief.Greeting += " " + profilesField + "=" + strings.Join(s.around.Profiles, ",")
	}
}

// Phase returns how far rank has come.
func (s *Server) Phase(rank int) Phase { return s.members[rank].phase }

// Greeted reports whether any rank has called Init.
func (s *Server) Greeted() bool {
	return slices.ContainsFunc(s.members, func(m member) bool { return m.phase != Silent })
}

// fromCField is set in get_appnum by a rank that runs on the C library.
const fromCField = "from_c"

// Say puts a text about rank into the words of its program, as far as its Init has shown them.
func (s *Server) Say(rank int, text string) string {
	if s.members[rank].fromC {
		return errs.InC(text)
	}
	return text
}

// RunsOtherMPI reports whether rank has shown, early in its Init, that its client is not ours.
func (s *Server) RunsOtherMPI(rank int) bool { return s.members[rank].otherMPI }

// Awaits reports whether some rank is in a barrier that rank has not entered.
func (s *Server) Awaits(rank int) bool { return s.waiting > 0 && !s.members[rank].inBarrier }

// Handle serves one request of a rank that has no other deputy than the
// server's own. An error means that rank broke the protocol, and gets no reply.
func (s *Server) Handle(rank int, line string) error {
	if s.members[rank].dead {
		return nil
	}
	if s.deputy.charges[rank] == nil {
		s.deputy.Add(rank, s.appNums[rank])
	}
	if urgency, err := s.deputy.Handle(rank, line); err != nil || urgency == Settled {
		return err
	}
	return s.Hear(rank, line)
}

// Hear is Handle for a request that a deputy has passed on.
func (s *Server) Hear(rank int, line string) error {
	request, err := parse(line)
	m := &s.members[rank]
	if err != nil || m.dead {
		return err
	}
	switch request["cmd"] {
	case "init":
		m.phase = Active
	case "state":
		return m.addState(request["piece"])
	case profileCommand:
		return s.hearProfile(rank, request)
	case "get_appnum":
		m.describes = request[describeOffer] != ""
		m.otherMPI = !m.describes
		m.fromC = m.otherMPI || request[fromCField] != ""
	case "put":
		s.fresh = append(s.fresh, request["key"], request["value"])
	case "barrier_in":
		s.enterBarrier(rank)
	case meetCommand:
		return s.meet(rank, request["part"])
	case "meet_whole":
		return s.endMeeting(rank, request["whole"])
	case "finalize":
		m.phase = Finalized
	case "abort":
		s.launcher.Abort(rank, request.number("exitcode", 1))
	case "lost":
		if peer := request.number("rank", -1); peer >= 0 && peer < len(s.members) && peer != rank {
			if s.launcher.Lost(rank, peer); s.accuse(rank, peer) {
				break
			}
		}
		s.launcher.Reply(rank, lostReply)
	case "watch":
		m.watches, s.watching = true, true
		s.enterBarrier(rank)
	case "quiet", "awake":
		m.quiet = line == Quiet
	case "publish_name", "lookup_name", "unpublish_name":
		s.launcher.Reply(rank, serveNames(s.around.Names, request))
	default:
		return s.handleFamily(rank, request)
	}
	return nil
}

func (s *Server) enterBarrier(rank int) {
	s.members[rank].inBarrier = true
	s.waiting++
	s.openBarrier()
}

// openBarrier lets the ranks go if all that live have entered.
func (s *Server) openBarrier() {
	switch {
	case s.waiting == 0 || s.waiting+s.dead < len(s.members):
	case s.meeting != nil:
		s.handOverParts()
	case s.watching:
		s.release("cmd=watch_ack rc=0")
	default:
		s.release("cmd=barrier_out rc=0")
	}
}

// release empties the barrier with a reply, once the deputies have all values.
func (s *Server) release(reply string) {
	for values := range slices.Chunk(s.fresh, 2*(bulletinBytes/(maxKey+maxValue))) {
		s.announce(append(Bulletin{valuesBulletin}, values...))
	}
	s.fresh, s.waiting, s.watching = nil, 0, false
	for rank := range s.members {
		s.members[rank].inBarrier = false
	}
	s.announce(Bulletin{releaseBulletin, reply})
}

func (s *Server) announce(b Bulletin) {
	if s.around.Announce != nil {
		s.around.Announce(b)
	}
	_ = s.deputy.Apply(b) // it is well formed
}
