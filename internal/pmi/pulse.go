package pmi

import (
	"fmt"
	"strings"
	"time"

	"github.com/tutti-mpi/tutti/internal/shmem"
)

// Where frozen ranks are to be evicted, each sends a pulse from a goroutine of its own, whatever its
// program does. The process that owns the rank keeps those, and tells the server only when they stop or resume.
const (
	pulseField  = "pulse" // of the reply to init: the milliseconds between two
	pulsePrefix = "cmd=pulse "
	pulseFormat = pulsePrefix + "ms=%d pid=%d namespace=%d"

	// Quiet and Awake are the requests that an owner makes in a rank's name.
	Quiet = "cmd=quiet"
	Awake = "cmd=awake"
)

// A Pulse says that a rank's process runs.
type Pulse struct {
	Interval time.Duration // until the next
	PID      int           // of the process, which may be under a wrapper script; 0 if this one cannot tell
}

// ParsePulse reports whether a rank's line is a pulse.
func ParsePulse(line string) (p Pulse, ok bool) {
	if !strings.HasPrefix(line, pulsePrefix) {
		return p, false
	}
	var millis int64
	var namespace uint64
	if _, err := fmt.Sscanf(line, pulseFormat, &millis, &p.PID, &namespace); err != nil || millis < 1 {
		return p, false
	}
	p.Interval = time.Duration(millis) * time.Millisecond
	if _, own := shmem.Identity(); own == 0 || own != namespace || p.PID < 1 {
		p.PID = 0
	}
	return p, true
}

// startPulse sends the first before it returns, and the others until the launcher has gone.
func (c *Client) startPulse() {
	if c.pulse <= 0 {
		return
	}
	pid, namespace := shmem.Identity()
	line := fmt.Sprintf(pulseFormat, c.pulse.Milliseconds(), pid, namespace)
	if c.send(line) != nil {
		return
	}
	go func() {
		for range time.Tick(c.pulse) {
			if c.send(line) != nil {
				return
			}
		}
	}()
}

// AskForPulses has the ranks that watch send one at this interval, of at least a millisecond.
func (s *Server) AskForPulses(interval time.Duration) {
	s.pulse = interval
	s.updateBrief()
}

// Pulse reports whether the job counts on rank and could outlive it, and whether its pulse has stopped.
func (s *Server) Pulse(rank int) (expected, quiet bool) {
	m := &s.members[rank]
	return m.watches && !m.dead && m.phase == Active, m.quiet
}
