package pmi

import (
	"strconv"
	"strings"
)

// In a job that outlives its ranks, our server is the judge of who is dead. It
// tells each rank that watches of every death. And it answers a rank that has
// lost a peer only once that peer is gone, so nobody takes a live rank for dead.
const (
	surviveField = "survive" // of the reply to init
	deathNotice  = "cmd=dead rank="
	lostReply    = "cmd=lost_ack rc=0"
)

// EvictedCode is the exit code of a rank on which the server has hung up. A rank that fails by itself is
// evicted too, if a peer sees it go before the launcher does. So only the code tells the two apart.
const EvictedCode = 75

// Survives reports whether the job goes on after the death of a rank that has called Watch.
func (c *Client) Survives() bool { return c.survives }

// Watch has died called, on a goroutine of its own, for each rank that is dead or dies.
// It returns when all ranks have called it, so the job outlives any rank from then on.
func (c *Client) Watch(died func(rank int)) error {
	c.mu.Lock()
	c.died = died
	c.mu.Unlock()
	c.startPulse()
	_, err := c.call("watch_ack", "cmd=watch")
	return err
}

// hearDeath reports whether the line is a notice of one.
func (c *Client) hearDeath(line string) bool {
	text, isNotice := strings.CutPrefix(line, deathNotice)
	c.mu.Lock()
	defer c.mu.Unlock()
	if rank, err := strconv.Atoi(text); isNotice && err == nil && c.died != nil {
		go c.died(rank)
	}
	return isNotice
}

// fate is what the server knows of a member's life.
type fate struct {
	watches, condemned, dead bool
	quiet                    bool  // its pulse has stopped
	accusers                 []int // the ranks that have lost it, and wait for its end
}

// Survive lets the job outlive its ranks. Evict must end a rank that another has lost.
func (s *Server) Survive(evict func(rank int)) {
	s.evict = evict
	s.updateBrief()
}

// accuse reports whether rank's answer must wait. Of two ranks that have lost each other, the first to say so lives.
func (s *Server) accuse(rank, peer int) bool {
	accused := &s.members[peer]
	if s.evict == nil || accused.dead || accused.phase != Active {
		return false
	}
	if !s.members[rank].condemned {
		accused.condemned, accused.accusers = true, append(accused.accusers, rank)
		s.evict(peer)
	}
	return true
}

// Evicted reports whether rank was told to end, since another had lost it.
func (s *Server) Evicted(rank int) bool { return s.members[rank].condemned }

// Buried reports whether the job has gone on without rank.
func (s *Server) Buried(rank int) bool { return s.members[rank].dead }

// Bury tells the job that a rank has died, and reports whether it can go on: the rank had joined, and another lives or it has parents.
func (s *Server) Bury(rank int) bool {
	m := &s.members[rank]
	if m.dead {
		return true
	}
	if s.evict == nil || !m.watches || s.dead+1 == len(s.members) && s.around.Parent == "" {
		return false
	}
	m.dead, s.dead = true, s.dead+1
	for _, accuser := range m.accusers {
		s.launcher.Reply(accuser, lostReply)
	}
	s.announce(Bulletin{deathBulletin, strconv.Itoa(rank)})
	if m.inBarrier {
		m.inBarrier = false
		s.waiting--
	}
	s.openBarrier()
	return true
}
