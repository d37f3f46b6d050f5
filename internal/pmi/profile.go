package pmi

import (
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// Our server's greeting names the profiles that it wants. A rank that can make them says so, and from then on
// sends them at any time. The server may also ask it for the latest, since it is about to end the job.
const (
	profilesField  = "profiles" // of the reply to init
	profileCommand = "profile"
	profileRequest = "cmd=send_profiles"
	profilePiece   = 1500 // bytes; in base64 it just fits a line
	maxProfile     = 256 << 20
)

// ProfilePatience is how long the end of a failed job waits for profiles.
const ProfilePatience = 5 * time.Second

// The kinds of profile.
const (
	CPUProfile  = "cpu"  // covers the time since the rank's last
	HeapProfile = "heap" // replaces the rank's last
)

// Profiler is a launcher that wants profiles.
type Profiler interface {
	// Profiled takes a profile in pprof's format.
	Profiled(rank int, kind string, profile []byte)
	// Ready says that rank listens to [Server.AskForProfiles]: it has begun, or has answered.
	Ready(rank int)
}

// WantsProfile reports whether the launcher wants that kind of profile.
func (c *Client) WantsProfile(kind string) bool {
	return slices.Contains(strings.Split(c.profiles, ","), kind)
}

// OnProfiles has send called when the launcher asks for profiles, and before this rank fails or, as final, finalizes.
func (c *Client) OnProfiles(send func(final bool)) {
	c.profiler.Store(&send)
	_ = c.send("cmd=" + profileCommand) // with no launcher, nobody is left to tell
}

// SendProfile must not run twice at once. It needs no reply, so it works beside any other call.
func (c *Client) SendProfile(kind string, profile []byte) {
	for piece := range slices.Chunk(profile, profilePiece) {
		_ = c.send("cmd=" + profileCommand + " piece=" + base64.RawURLEncoding.EncodeToString(piece))
	}
	_ = c.send("cmd=" + profileCommand + " kind=" + kind)
}

func (c *Client) flushProfiles(final bool) {
	if send := c.profiler.Load(); send != nil {
		(*send)(final)
	}
}

// FlushProfiles returns once the launcher has the rank's latest profiles, so that the rank may exit, or else after a moment.
// It does nothing on a nil client.
func (c *Client) FlushProfiles() {
	if c == nil || c.profiler.Load() == nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.flushProfiles(false)
		_, _ = c.call("profile_ack", "cmd="+profileCommand+" ack=1")
	}()
	select {
	case <-done:
	case <-time.After(ProfilePatience):
	}
}

func (c *Client) answerProfileRequest() {
	c.flushProfiles(false)
	_ = c.send("cmd=" + profileCommand)
}

// AskForProfiles asks a rank that has been [Profiler.Ready].
func (s *Server) AskForProfiles(rank int) { s.launcher.Reply(rank, profileRequest) }

func (s *Server) hearProfile(rank int, request message) (err error) {
	m := &s.members[rank]
	switch {
	case len(s.around.Profiles) == 0 || len(m.profile) > maxProfile:
		return errs.New(errs.Other, "sent more of a profile than was asked for")
	case request["piece"] != "":
		m.profile, err = base64.RawURLEncoding.AppendDecode(m.profile, []byte(request["piece"]))
	case request["kind"] != "":
		s.around.Profiler.Profiled(rank, request["kind"], m.profile)
		m.profile = nil
	case request["ack"] != "":
		s.launcher.Reply(rank, "cmd=profile_ack rc=0")
	default:
		s.around.Profiler.Ready(rank)
	}
	return err
}
