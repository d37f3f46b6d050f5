package pmi

import (
	"bytes"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// A rank asks our server for a further job in lines of "spawn", of which the
// last has no piece. The answer may take long, so it comes as a notice, and
// other requests go on meanwhile. Rank 0 of the new job asks for "parent" once
// all its ranks have joined, which is what makes the spawn a success.
const (
	spawnNotice = "cmd=spawned error="
	maxSpawn    = 8 << 20 // the bytes of a request
	maxReason   = 1400    // and of the answer
	// Fields of the reply to init.
	spawnedField = "spawned"
	wideField    = "wide"
)

// ErrNoRoom is why a spawn fails that might succeed with fewer ranks. The reason that the launcher sends begins with its text.
var ErrNoRoom = errors.New("there is no room")

// Program is one part of a job to spawn.
type Program struct {
	Ranks      int
	Path       string
	Args       []string
	Env        []string // NAME=VALUE, on top of the launcher's
	Dir        string
	Host       string // empty leaves it to the launcher
	SameAsRank bool   // Path is the asking rank's own executable, which may be a copy
}

// Spawning is a request for a further job.
type Spawning struct {
	Programs []Program
	Port     string // where the parents wait
}

// Family is the part of a launcher that has to do with several jobs.
type Family interface {
	// Spawn starts a job for rank, and later calls the server's Spawned.
	Spawn(rank int, request Spawning)
	// Joined says that the job is about to connect to its parents.
	Joined()
	// LostInOtherJob says that rank saw a rank of another job die.
	LostInOtherJob(rank int, job uint64, peer int)
}

// Surroundings is what a server knows beyond its own job.
type Surroundings struct {
	Family   Family // nil refuses to spawn
	Names    Names
	Universe int      // how many ranks the hosts have room for
	Wide     bool     // a related job may run on another host
	Parent   string   // the port of the ranks that spawned the job, if any did
	Profiles []string // the kinds that Profiler wants
	Profiler Profiler
	// Announce sends a bulletin to all deputies, in order with the launcher's replies. It may be nil if there are none.
	Announce func(Bulletin)
}

// Surround is called before the first request.
func (s *Server) Surround(around Surroundings) {
	s.around = around
	s.updateBrief()
}

// Job returns the number by which other jobs know this one.
func (s *Server) Job() uint64 { return jobOf(s.space) }

// Job is Server.Job, or 0 under another launcher, whose names need not be unique.
func (c *Client) Job() uint64 {
	if !c.extended {
		return 0
	}
	return jobOf(c.space)
}

func jobOf(space string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(space)) // never fails
	return h.Sum64()
}

// Spawns reports whether the launcher starts further jobs.
func (c *Client) Spawns() bool { return c.extended }

// Spawned reports whether ranks of another job have started this one.
func (c *Client) Spawned() bool { return c.spawned }

// Wide reports whether a related job may run on another host.
func (c *Client) Wide() bool { return c.wide }

// Parent returns the port of the ranks that spawned this job.
func (c *Client) Parent() (port string, err error) {
	reply, err := c.call("parent", "cmd=get_parent")
	return reply["port"], err
}

// Universe returns how many ranks the launcher has room for, or 0 if it does not say.
func (c *Client) Universe() int {
	reply, _ := c.call("universe_size", "cmd=get_universe_size")
	return max(reply.number("size", 0), 0)
}

// LostInOtherJob is Lost for a rank of another job.
func (c *Client) LostInOtherJob(job uint64, peer int) {
	if c.extended {
		_, _ = c.call("lost_ack", fmt.Sprintf("cmd=lost_foreign job=%d rank=%d", job, peer))
	}
}

// Spawn returns when the new job's ranks have all joined it, or with the reason why they will not.
func (c *Client) Spawn(request Spawning) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(request); err != nil || encoded.Len() > maxSpawn {
		return fmt.Errorf("the commands and their arguments have more than %d bytes", maxSpawn)
	}
	c.spawning.Lock()
	defer c.spawning.Unlock()
	// A failed write shows as the hangup.
	for piece := range slices.Chunk(encoded.Bytes(), pieceBytes) {
		_ = c.send("cmd=spawn piece=" + base64.RawURLEncoding.EncodeToString(piece))
	}
	_ = c.send("cmd=spawn")
	select {
	case <-c.gone:
		return errors.New("the launcher is gone")
	case text := <-c.spawnAnswers:
		if text == "" {
			return nil
		}
		raw, _ := base64.RawURLEncoding.DecodeString(text)
		reason := strings.ToValidUTF8(string(raw), "")
		if rest, full := strings.CutPrefix(reason, ErrNoRoom.Error()); full {
			return fmt.Errorf("%w%s", ErrNoRoom, rest)
		}
		return errors.New(reason)
	}
}

// hearSpawned reports whether the line is the answer to Spawn.
func (c *Client) hearSpawned(line string) bool {
	text, isNotice := strings.CutPrefix(line, spawnNotice)
	if isNotice {
		select {
		case c.spawnAnswers <- text:
		default: // nobody asked
		}
	}
	return isNotice
}

// Spawned answers rank's request for a job.
func (s *Server) Spawned(rank int, failure error) {
	var reason string
	if failure != nil {
		reason = failure.Error()
	}
	s.launcher.Reply(rank, spawnNotice+base64.RawURLEncoding.EncodeToString([]byte(reason[:min(len(reason), maxReason)])))
}

// handleFamily serves the requests that need a Family, and refuses all others.
func (s *Server) handleFamily(rank int, request message) (err error) {
	m, family := &s.members[rank], s.around.Family
	switch command := request["cmd"]; {
	case family == nil:
	case command == "spawn" && request["piece"] != "":
		if m.spawning, err = base64.RawURLEncoding.AppendDecode(m.spawning, []byte(request["piece"])); len(m.spawning) > maxSpawn {
			return errs.New(errs.Other, "asked to spawn in more than %d bytes", maxSpawn)
		}
		return err
	case command == "spawn":
		var spawning Spawning
		err = gob.NewDecoder(bytes.NewReader(m.spawning)).Decode(&spawning)
		if m.spawning = nil; err == nil {
			family.Spawn(rank, spawning)
		}
		return err
	case command == "get_parent" && s.around.Parent != "":
		family.Joined()
		s.launcher.Reply(rank, "cmd=parent rc=0 port="+s.around.Parent)
		return nil
	case command == "lost_foreign":
		job, _ := strconv.ParseUint(request["job"], 10, 64)
		family.LostInOtherJob(rank, job, request.number("rank", -1))
		s.launcher.Reply(rank, lostReply)
		return nil
	}
	return errs.New(errs.Other, "unknown PMI command %.80q", request["cmd"])
}
