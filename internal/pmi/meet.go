package pmi

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/tutti-mpi/tutti/internal/errs"
)

// In a meeting each rank gives a part, rank 0 makes a whole of them, and all get that. With our server
// it is one barrier: rank 0 is answered first, with all the parts, and its reply releases everybody.
// These lines may be long, so their number does not grow with the job.
const (
	meetField   = "meets" // of the reply to init
	meetCommand = "meet"
	// longPrefix starts every line of a meeting, and no other.
	longPrefix  = "cmd=" + meetCommand
	maxLongLine = 192 << 20
)

// Meet is called by all ranks at once, and returns what condense makes on rank 0 of their parts.
// The topic is a key of up to 40 characters, and is used once. If rank 0 fails, the others wait for the job's end.
func (c *Client) Meet(topic string, part []byte, condense func(parts [][]byte) ([]byte, error)) ([]byte, error) {
	if !c.meets {
		return c.meetThroughValues(topic, part, condense)
	}
	encoding := base64.RawURLEncoding
	request := longPrefix + " part=" + encoding.EncodeToString(part)
	if c.rank == 0 {
		reply, err := c.call("meet_parts", request)
		if err != nil {
			return nil, err
		}
		var parts [][]byte
		for text := range strings.SplitSeq(reply["parts"], ",") {
			part, err := encoding.DecodeString(text)
			if err != nil {
				return nil, fmt.Errorf("hearing from rank %d: %w", len(parts), err)
			}
			parts = append(parts, part)
		}
		whole, err := condense(parts)
		if err != nil {
			return nil, err
		}
		request = "cmd=meet_whole whole=" + encoding.EncodeToString(whole)
	}
	reply, err := c.call("meet_over", request)
	if err != nil {
		return nil, err
	}
	return encoding.DecodeString(reply["whole"])
}

// meetThroughValues costs the launcher a few questions a rank, not one a pair.
func (c *Client) meetThroughValues(topic string, part []byte, condense func([][]byte) ([]byte, error)) ([]byte, error) {
	key := func(rank int) string { return topic + "-" + strconv.Itoa(rank) }
	if err := c.Put(key(c.rank), part); err != nil {
		return nil, err
	}
	if err := c.Barrier(); err != nil {
		return nil, err
	}
	if c.rank == 0 {
		parts := make([][]byte, c.size)
		for rank := range parts {
			var err error
			if parts[rank], err = c.Get(rank, key(rank)); err != nil {
				return nil, fmt.Errorf("hearing from rank %d: %w", rank, err)
			}
		}
		whole, err := condense(parts)
		if err == nil {
			err = c.Put(topic, whole)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := c.Barrier(); err != nil {
		return nil, err
	}
	return c.Get(0, topic)
}

// meeting is the state of one that has begun.
type meeting struct {
	parts      []string // by rank; empty for one that has entered a plain barrier
	bytes      int
	condensing bool // rank 0 has the parts
}

func (s *Server) meet(rank int, part string) error {
	if s.meeting == nil {
		s.meeting = &meeting{parts: make([]string, len(s.members))}
	}
	if s.meeting.bytes += len(part) + 1; s.meeting.bytes > maxLongLine-maxLine {
		return errs.New(errs.Other, "the ranks have said more than %d bytes of themselves", maxLongLine)
	}
	s.meeting.parts[rank] = part
	s.enterBarrier(rank)
	return nil
}

// handOverParts follows the last rank's entry.
func (s *Server) handOverParts() {
	if !s.meeting.condensing {
		s.meeting.condensing = true
		s.launcher.Reply(0, "cmd=meet_parts rc=0 parts="+strings.Join(s.meeting.parts, ","))
	}
}

func (s *Server) endMeeting(rank int, whole string) error {
	if rank != 0 || s.meeting == nil || !s.meeting.condensing {
		return errs.New(errs.Other, "ended a meeting out of turn")
	}
	s.meeting = nil
	s.release("cmd=meet_over rc=0 whole=" + whole)
	return nil
}
