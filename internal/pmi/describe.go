package pmi

import (
	"encoding/base64"
	"slices"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Our server can ask a rank at any time to describe itself, and gets no more
// than lines of "state" for it. It asks only those that have offered to, since
// the client of another library would take the question for a reply.
const (
	describeOffer   = "describes" // a field of get_appnum
	describeRequest = "cmd=describe"
	maxDescription  = 1 << 20
)

// OnDescribe has f answer the launcher's questions, on a goroutine of its own. Until then the answer is empty.
func (c *Client) OnDescribe(f func() []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.describer = f
}

// describe ignores errors: with no launcher, nobody is left to tell.
func (c *Client) describe() {
	c.describing.Lock()
	defer c.describing.Unlock()
	c.mu.Lock()
	f := c.describer
	c.mu.Unlock()
	if f != nil {
		for piece := range slices.Chunk(f(), pieceBytes) {
			_ = c.send("cmd=state piece=" + base64.RawURLEncoding.EncodeToString(piece))
		}
	}
	_ = c.send("cmd=state")
}

// AskToDescribe reports whether it has asked rank, which must be alive, in the
// phase Active, and have offered to answer. Description then gives the answer.
func (s *Server) AskToDescribe(rank int) bool {
	m := &s.members[rank]
	if !m.describes || m.phase != Active || m.dead {
		return false
	}
	if !m.asked {
		m.asked, m.description = true, nil
		s.launcher.Reply(rank, describeRequest)
	}
	return true
}

// Description returns rank's answer to AskToDescribe, and whether that has come.
func (s *Server) Description(rank int) (text []byte, answered bool) {
	m := &s.members[rank]
	return m.description, !m.asked
}

func (m *member) addState(piece string) (err error) {
	if !m.asked || len(m.description) > maxDescription {
		return errs.New(errs.Other, "sent more of its state than was asked for")
	}
	m.asked = piece != ""
	m.description, err = base64.RawURLEncoding.AppendDecode(m.description, []byte(piece))
	return err
}
